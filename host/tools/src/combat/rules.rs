//! How much of each slot to buy, and which items to pin or ban.

use std::{fmt, str::FromStr};

use rustc_hash::FxHashMap;

use super::{
    catalogue::{Catalogue, Category},
    spelling::{is_slip_for, key, stem},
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
        for (usual, rule) in [("Weapons", "exactly one"), ("Rings", "up to two")] {
            let doubtful = doubtful_slot(catalogue, usual).filter(|&at| given[at].is_none());
            let Some(slot) = doubtful.map(|at| &catalogue.categories[at]) else { continue };
            let message = format!("it is unclear how many items the slot `{}` takes", slot.name);
            let failure =
                Failure::usage(message).with_help(format!("call it `{usual}` for {rule}"));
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
        let named = self.with.iter().chain(&self.without);
        let mut index: FxHashMap<_, _> = named.map(|name| (key(name), Vec::new())).collect();
        for (at, item) in catalogue.items.iter().enumerate() {
            index.entry(key(&item.name)).and_modify(|items| items.push(at));
        }
        for (names, choice) in [(&self.with, Choice::Pinned), (&self.without, Choice::Banned)] {
            for name in names {
                let items = index.get(&key(name)).filter(|items| !items.is_empty());
                for &at in items.ok_or_else(|| catalogue.unknown_item(name))? {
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

/// A slot that may be meant to have the rule of this usual one, which its name does not give it:
/// a misspelt `Wepaon`, or a shop's only `Melee weapon`, `Magic rings` or `Ring (0-2)`.
fn doubtful_slot(catalogue: &Catalogue, usual: &str) -> Option<usize> {
    let (usual, is_compulsory) = (stem(usual), Picks::is_compulsory(usual));
    let mut slots = catalogue.categories.iter().zip(0..);
    // `Wing` is a word of its own, but no word is one letter from "weapon".
    if is_compulsory
        && let Some((_, at)) = slots.clone().find(|(it, _)| is_slip_for(&it.name, &usual))
    {
        return Some(at);
    }
    let is_like =
        |(it, _): &(&Category, usize)| it.name.split([' ', '(']).any(|word| stem(word) == usual);
    let (slot, at) = slots.find(is_like).filter(|_| slots.find(is_like).is_none())?;
    // A `Nose ring` is one ring, and so is a slot with one on sale.
    let may_be_several = key(&slot.name).contains("rings") || slot.name.contains('(');
    let is_doubtful = is_compulsory || may_be_several && slot.members.len() > 1;
    (is_doubtful && stem(&slot.name) != usual).then_some(at)
}
