//! Everything that a shop has for sale, by name.

use std::{ops::Range, sync::Arc};

use day21_core::combat::{Item, puzzle};

use super::spelling::{key, look_alikes, stem};
use crate::text::{
    Failure, Place, Source, Warning,
    words::{did_you_mean, nearest},
};

const MAX_NAMES_LISTED: usize = 20;

/// Categories and items keep the order of the file.
#[derive(Debug, Default)]
pub struct Catalogue {
    pub categories: Vec<Category>,
    pub items: Vec<NamedItem>,
    /// The file, unless this is the puzzle's shop.
    pub source: Option<Source>,
}

/// The items that compete for one slot.
#[derive(Debug)]
pub struct Category {
    pub name: String,
    /// Where the file first names it.
    pub span: Range<usize>,
    /// Indexes into [`Catalogue::items`].
    pub members: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct NamedItem {
    pub name: Arc<str>,
    pub item: Item,
}

impl Catalogue {
    pub fn puzzle() -> Self {
        let items = puzzle::ITEM_NAMES.into_iter().zip(puzzle::SHOP.items());
        let categories =
            [("Weapons", 0..5), ("Armor", 5..10), ("Rings", 10..16)].map(|(name, members)| {
                Category { name: name.into(), span: 0..0, members: members.collect() }
            });
        Self {
            categories: categories.into(),
            items: items.map(|(name, &item)| NamedItem { name: name.into(), item }).collect(),
            source: None,
        }
    }

    /// Whether it differs from the puzzle's shop in nothing but the names of its items.
    pub fn is_the_puzzles(&self) -> bool {
        let layout = |shop: &Self| -> Vec<_> {
            shop.categories.iter().map(|it| (stem(&it.name), it.members.clone())).collect()
        };
        self.items.iter().map(|named| &named.item).eq(puzzle::SHOP.items())
            && layout(self) == layout(&Self::puzzle())
    }

    /// Points a failure at a slot, where the shop is from a file.
    pub fn locate(&self, category: &Category, failure: Failure) -> Failure {
        self.place(category).into_iter().fold(failure, Failure::at)
    }

    fn place(&self, category: &Category) -> Option<Place> {
        self.source.as_ref().map(|source| source.place(category.span.clone()))
    }

    /// The index of the category with this name, in the singular or the plural.
    pub fn find_slot(&self, name: &str) -> Result<usize, Failure> {
        let (names, wanted) = (self.slot_names(), stem(name));
        let found = names.iter().position(|known| stem(known) == wanted);
        found.ok_or_else(|| unknown("slot", name, &names))
    }

    pub fn unknown_item(&self, name: &str) -> Failure {
        unknown("item", name, &self.items.iter().map(|item| &*item.name).collect::<Vec<_>>())
    }

    /// Warns of slots that are probably one slot spelt two ways.
    pub fn look_alike_slots(&self) -> impl Iterator<Item = Warning> {
        look_alikes(&self.slot_names()).into_iter().map(|pair| {
            let [first, second] = pair.map(|at| &self.categories[at]);
            Warning::new(format!("`{}` and `{}` count as two slots", first.name, second.name))
                .at(self.place(second))
                .with_help("if they are one slot, spell them alike")
        })
    }

    pub fn slot_names(&self) -> Vec<&str> {
        self.categories.iter().map(|category| category.name.as_str()).collect()
    }
}

fn unknown(what: &str, name: &str, known: &[&str]) -> Failure {
    let failure = Failure::usage(format!("the shop has no {what} `{name}`"));
    let typed = key(name);
    let shortened = || known.iter().find(|known| !typed.is_empty() && key(known).contains(&typed));
    match nearest(&typed, known).or_else(shortened) {
        Some(meant) => failure.with_help(did_you_mean(meant)),
        None if known.len() <= MAX_NAMES_LISTED => {
            failure.with_help(format!("it has {}", known.join(", ")))
        }
        None => failure,
    }
}
