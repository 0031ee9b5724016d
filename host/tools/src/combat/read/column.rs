//! What a table's columns hold, and the headings that they go by.

use std::{fmt, str::FromStr};

use day21_core::combat::Stat;

use crate::{
    combat::spelling::{key, stem},
    text::Failure,
};

/// Longer text is not a heading, and is not worth normalising.
const MAX_HEADING_BYTES: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Slot,
    Name,
    Cost,
    Stat(Stat),
}

impl Field {
    /// The field that this word names.
    pub fn named(word: &str) -> Option<Self> {
        Some(match word.to_ascii_lowercase().as_str() {
            "slot" | "category" | "type" => Self::Slot,
            "name" | "item" | "item name" => Self::Name,
            "cost" | "price" | "gold" => Self::Cost,
            _ => Self::Stat(Stat::named(word)?),
        })
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Slot => f.write_str("slot"),
            Self::Name => f.write_str("name"),
            Self::Cost => f.write_str("cost"),
            Self::Stat(stat) => f.write_str(&stat.to_string().to_lowercase()),
        }
    }
}

/// The heading under which a game's own table has a field, parsed from `FIELD=HEADING`.
#[derive(Clone, Debug, PartialEq)]
pub struct ColumnRule {
    field: Field,
    heading: String,
}

impl FromStr for ColumnRule {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('=').filter(|(_, heading)| !heading.trim().is_empty());
        let (field, heading) = parts.ok_or("expected FIELD=HEADING, such as cost=buy_price")?;
        let field = Field::named(field.trim())
            .ok_or("expected the field slot, name, cost, hp, damage or armor before the `=`")?;
        Ok(Self { field, heading: key(heading) })
    }
}

impl ColumnRule {
    /// Says why no table used this rule.
    pub(in crate::combat) fn refusal(&self, has_shop: bool, has_bosses: bool) -> Failure {
        let Self { field, heading } = self;
        Failure::usage(match field {
            Field::Stat(Stat::HitPoints) if !has_bosses => {
                format!("`{heading}` cannot give hit points: only a table of bosses has those")
            }
            Field::Slot | Field::Cost if !has_shop => {
                format!("`{heading}` cannot give the {field}: only a shop's table has one")
            }
            _ => format!("no table has the heading `{heading}`, which is to give the {field}"),
        })
    }
}

/// A column's heading, as it is compared.
#[derive(Default)]
pub struct Heading {
    whole: String,
    /// Without marks, or a note such as "(gold)".
    pub name: String,
    has_note: bool,
}

impl Heading {
    pub fn new(text: &str) -> Self {
        if text.len() > MAX_HEADING_BYTES {
            return Self::default();
        }
        let (name, note) = text.split_once(['(', ':']).unwrap_or((text, ""));
        let name = key(name.trim_matches(['#', '*']));
        Self { whole: key(text), name, has_note: !note.is_empty() }
    }
}

/// The columns of one kind of table: a name, three numbers, and for a shop a slot.
pub struct Schema<'a> {
    pub has_slots: bool,
    pub numbers: [Field; 3],
    pub rules: &'a [ColumnRule],
    /// What a row describes, such as "item".
    pub noun: &'static str,
    /// A heading of a text table, for messages.
    pub example: &'static str,
}

impl Schema<'_> {
    pub fn fields(&self) -> impl Iterator<Item = Field> {
        self.has_slots.then_some(Field::Slot).into_iter().chain([Field::Name]).chain(self.numbers)
    }

    /// The indexes of the headings that name a field best.
    pub fn claims(&self, field: Field, headings: &[Heading]) -> Vec<usize> {
        let distance = |heading| self.distance(field, heading);
        let Some(best) = headings.iter().filter_map(distance).min() else { return Vec::new() };
        (0..headings.len()).filter(|&at| distance(&headings[at]) == Some(best)).collect()
    }

    /// The user's own rules that give this heading to a field.
    pub fn rules_for(&self, heading: &Heading) -> impl Iterator<Item = &ColumnRule> {
        let is_ours = |rule: &ColumnRule| self.fields().any(|field| field == rule.field);
        self.rules.iter().filter(move |rule| rule.heading == heading.whole && is_ours(rule))
    }

    /// The user's rule comes first. After that, a synonym and a note each count against a heading.
    fn distance(&self, field: Field, heading: &Heading) -> Option<usize> {
        if self.rules_for(heading).next().is_some() {
            return self.rules_for(heading).any(|rule| rule.field == field).then_some(0);
        }
        (Field::named(&heading.name) == Some(field)).then(|| {
            let is_synonym =
                heading.name != "hp" && stem(&heading.name) != stem(&field.to_string());
            1 + usize::from(is_synonym) + usize::from(heading.has_note)
        })
    }

    /// How such a table is written.
    pub fn help(&self) -> String {
        let fields: Vec<_> = self.fields().map(|field| field.to_string()).collect();
        format!(
            "expected the columns {}, separated by commas, semicolons, tabs or `|`,\n\
             or text tables under headings such as `{}`",
            fields.join(", "),
            self.example
        )
    }
}
