//! Bestiaries: tables of bosses.

use day21_core::combat::{Boss, Stat};

use super::{
    column::{ColumnRule, Field, Schema},
    document::{self, Remainder},
    table::Record,
};
use crate::{
    combat::spelling::key,
    text::{Failure, Source},
};

/// Each boss with its name.
pub type Bestiary = Vec<(String, Boss)>;

pub fn parse<'a>(
    source: &'a Source,
    rules: &[ColumnRule],
) -> Result<(Bestiary, Remainder<'a>), Failure> {
    let schema = Schema {
        has_slots: false,
        numbers: [Stat::HitPoints, Stat::Damage, Stat::Armor].map(Field::Stat),
        rules,
        noun: "boss",
        example: "Name  Hit Points  Damage  Armor",
    };
    let mut bosses = Vec::new();
    let mut remainder = document::read(source, &schema, |Record { name, numbers, .. }| {
        if ["total", "player"].contains(&key(&name.text).trim_end_matches(':')) {
            let message = format!("{} would be read as a boss", name.shown());
            let help = "remove the row, or rename it if it is a boss";
            return Err(source.error_at(name.span, message).with_help(help));
        }
        let [hit_points, damage, armor] = numbers;
        bosses.try_reserve(1)?;
        bosses.push((name.text.into_owned(), Boss { hit_points, damage, armor }));
        Ok(())
    })?;
    remainder.absence.take().map_or(Ok((bosses, remainder)), Err)
}
