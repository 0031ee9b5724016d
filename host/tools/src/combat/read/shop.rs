//! Shops: tables of items, each in a slot.

use day21_core::combat::{Item, Stat};
use rustc_hash::FxHashMap;

use super::{
    column::{ColumnRule, Field, Schema},
    document::{self, Remainder},
    table::Record,
};
use crate::{
    combat::{
        catalogue::{Catalogue, Category, NamedItem},
        spelling::{key, stem},
    },
    text::{Failure, Source},
};

/// A row that stands for buying nothing. It may be in every slot, under the same name.
const PLACEHOLDER: Item = Item { cost: 0, damage: 0, armor: 0 };

/// The shop in a text, which is empty if the remainder has an `absence`.
pub fn parse<'a>(
    source: &'a Source,
    rules: &[ColumnRule],
) -> Result<(Catalogue, Remainder<'a>), Failure> {
    let schema = Schema {
        has_slots: true,
        numbers: [Field::Cost, Field::Stat(Stat::Damage), Field::Stat(Stat::Armor)],
        rules,
        noun: "item",
        example: "Weapons: Cost Damage Armor",
    };
    let mut builder = Builder::default();
    let remainder = document::read(source, &schema, |record| builder.add(source, &record))?;
    Ok((builder.catalogue, remainder))
}

#[derive(Default)]
struct Builder {
    catalogue: Catalogue,
    /// The index of each slot's category.
    categories: FxHashMap<String, usize>,
    /// Each item, and where it is named.
    items: FxHashMap<String, (Item, usize)>,
}

impl Builder {
    fn add(&mut self, source: &Source, record: &Record) -> Result<(), Failure> {
        let Record { slot, name, numbers: [cost, damage, armor] } = record;
        let (slot, name_key) = (slot.as_ref().unwrap_or(name), key(&name.text));
        let item = Item { cost: *cost, damage: *damage, armor: *armor };
        let error = |message: String| source.error_at(name.span.clone(), message);
        let has_own_slot =
            !source.text[slot.span.end.min(name.span.start)..name.span.start].contains('\n');
        if !has_own_slot && ["total", "boss", "player"].contains(&name_key.trim_end_matches(':')) {
            let message = format!("{} would be read as an item of the slot above", name.shown());
            return Err(error(message).with_help("remove the row, or rename it if it is an item"));
        }
        let Catalogue { categories, items, .. } = &mut self.catalogue;
        self.items.try_reserve(1)?;
        self.categories.try_reserve(1)?;
        items.try_reserve(1)?;
        categories.try_reserve(1)?;
        if let Some((twin, start)) = self.items.insert(name_key, (item, name.span.start))
            && [item, twin] != [PLACEHOLDER; 2]
        {
            let line = source.place(start..start).line;
            let message = format!("{} is listed twice, first on line {line}", name.shown());
            return Err(error(message).with_help("give each item a name of its own"));
        }
        let category = *self.categories.entry(stem(&slot.text)).or_insert_with(|| {
            let (name, span) = (slot.text.to_string(), slot.span.clone());
            categories.push(Category { name, span, members: Vec::new() });
            categories.len() - 1
        });
        categories[category].members.try_reserve(1)?;
        categories[category].members.push(items.len());
        items.push(NamedItem { name: (*name.text).into(), item });
        Ok(())
    }
}
