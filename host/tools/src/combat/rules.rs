//! How much of each slot to buy, and which items to pin or ban.

use std::{fmt, str::FromStr};

use rustc_hash::FxHashMap;

use super::{
    catalogue::Catalogue,
    spelling::{key, stem},
};
use crate::text::{Cure, Failure};

/// What narrows the choice, for wins and losses alike.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// A slot not named here takes 1 item if it is weapons, up to 2 if rings, and else up to 1.
    pub slots: Vec<SlotRule>,
    /// The items that are always bought.
    pub with: Vec<String>,
    /// The items that are never bought.
    pub without: Vec<String>,
    /// The most gold to spend.
    pub budget: Option<u64>,
}

/// How many items of a slot to buy, parsed from `NAME=MIN..MAX`.
#[derive(Clone, Debug)]
pub struct SlotRule {
    name: String,
    picks: Picks,
}

#[derive(Clone, Copy, Debug)]
pub struct Picks {
    pub min: usize,
    pub max: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Pinned,
    Open,
    Banned,
}

impl FromStr for SlotRule {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected NAME=MIN..MAX, such as rings=0..2";
        let text = text.replace("..=", "..");
        let (name, range) = text.rsplit_once('=').ok_or(EXPECTED)?;
        let number = |text: &str, default: Option<usize>| match text.trim() {
            "" => default.ok_or(EXPECTED),
            digits => digits.parse().map_err(|_| EXPECTED),
        };
        let (min, max) = match range.split_once("..") {
            Some((min, max)) => (number(min, Some(0))?, number(max, Some(usize::MAX))?),
            None => (number(range, None)?, number(range, None)?),
        };
        if min > max {
            return Err("MIN is more than MAX");
        }
        Ok(Self { name: name.into(), picks: Picks { min, max } })
    }
}

impl Picks {
    /// Whether a slot of this name must be filled, unless a rule says otherwise.
    pub fn is_compulsory(slot: &str) -> bool {
        Self::default_for(slot).min > 0
    }

    fn default_for(slot: &str) -> Self {
        match stem(slot).as_str() {
            "weapon" => Self { min: 1, max: 1 },
            "ring" => Self { min: 0, max: 2 },
            _ => Self { min: 0, max: 1 },
        }
    }
}

impl fmt::Display for Picks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self { min, max } if min == max => write!(f, "{min}"),
            Self { min: 0, max } => write!(f, "up to {max}"),
            Self { min, max } => write!(f, "{min} to {max}"),
        }
    }
}

impl Rules {
    /// The rule of each category.
    pub(super) fn picks(&self, catalogue: &Catalogue) -> Result<Vec<Picks>, Failure> {
        let mut given = vec![None; catalogue.categories.len()];
        for SlotRule { name, picks } in &self.slots {
            if given[catalogue.find_slot(name)?].replace(*picks).is_some() {
                return Err(Failure::usage(format!("a rule is given twice for the slot `{name}`")));
            }
        }
        if let Some(rings) = doubtful_rings(catalogue).filter(|&at| given[at].is_none()) {
            let slot = &catalogue.categories[rings];
            let message = format!("it is unclear how many items the slot `{}` takes", slot.name);
            let failure = Failure::usage(message).with_help("call it `Rings` for up to two");
            return Err(catalogue.locate(slot, failure.with_cure(Cure::ChangeSlotRule)));
        }
        let rules = given.into_iter().zip(&catalogue.categories);
        Ok(rules.map(|(rule, it)| rule.unwrap_or_else(|| Picks::default_for(&it.name))).collect())
    }

    /// What is to become of each item.
    pub(super) fn choices(&self, catalogue: &Catalogue) -> Result<Vec<Choice>, Failure> {
        let mut choices = vec![Choice::Open; catalogue.items.len()];
        if self.with.is_empty() && self.without.is_empty() {
            return Ok(choices);
        }
        let mut index = FxHashMap::<_, Vec<_>>::default();
        for (at, item) in catalogue.items.iter().enumerate() {
            index.entry(key(&item.name)).or_default().push(at);
        }
        for (names, choice) in [(&self.with, Choice::Pinned), (&self.without, Choice::Banned)] {
            for name in names {
                for &at in index.get(&key(name)).ok_or_else(|| catalogue.unknown_item(name))? {
                    if choices[at] != Choice::Open && choices[at] != choice {
                        let message = format!("`{name}` is both pinned and banned");
                        return Err(Failure::usage(message));
                    }
                    choices[at] = choice;
                }
            }
        }
        Ok(choices)
    }
}

/// The shop's one slot of rings, if a name such as `Magic rings` or `Ring (0-2)` suggests that it
/// takes several. Only a slot that is called ring and no more does so by default.
fn doubtful_rings(catalogue: &Catalogue) -> Option<usize> {
    let has_word =
        |name: &str, word| name.split([' ', '(']).any(|it| it.eq_ignore_ascii_case(word));
    let slots = catalogue.categories.iter().map(|slot| slot.name.as_str()).enumerate();
    let mut rings = slots.filter(|(_, name)| has_word(name, "ring") || has_word(name, "rings"));
    let (at, name) = rings.next().filter(|_| rings.next().is_none())?;
    (stem(name) != "ring" && (has_word(name, "rings") || name.contains('('))).then_some(at)
}
