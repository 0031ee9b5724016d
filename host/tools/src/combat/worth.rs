//! What each item of a shop is worth, and the part of that which needs no boss.
//!
//! A ring of 5 gold and 3 armor *outdoes* one of 6 gold and 1 armor. The worse ring is still worth
//! buying as the second of two, so it is redundant only once two rings outdo it.

use std::{iter, num::NonZeroU64, sync::Arc};

use day21_core::combat::Item;
use serde::Serialize;

use super::{rules::Choice, stock::Stock};
use crate::text::Failure;

/// Each item takes a search.
const MAX_ITEMS: usize = 5_000;
/// Naming every better item would make a report grow with the square of the shop.
const MAX_BETTERS_NAMED: usize = 100;

/// An item, and what buying it comes to.
#[derive(Clone, Debug, Serialize)]
pub struct ItemWorth {
    /// The item's name.
    pub name: Arc<str>,
    /// Its slot's name.
    pub slot: Arc<str>,
    /// Its price in gold.
    pub cost: u32,
    /// What it adds to the player's damage.
    pub damage: u32,
    /// What it adds to the player's armor.
    pub armor: u32,
    /// The cost of the cheapest win that includes it.
    pub cheapest_win: Option<u64>,
    /// The items of its slot that cost no more, are no weaker, and are better in something: the first
    /// hundred, in the shop's order.
    pub outdone_by: Arc<[Arc<str>]>,
    /// How many more there are.
    #[serde(skip_serializing_if = "is_zero")]
    pub outdone_by_more: usize,
    /// Whether enough of those are on sale to fill the slot, so that nobody should buy it.
    pub redundant: bool,
    /// Whether every cheapest win has it.
    pub needed: bool,
}

impl ItemWorth {
    /// The names of up to this many of the items that outdo it, and a count of the rest.
    pub fn betters(&self, most: usize) -> String {
        let named = &self.outdone_by[..self.outdone_by.len().min(most)];
        match self.outdone_by.len() - named.len() + self.outdone_by_more {
            0 => named.join(", "),
            more => format!("{} and {more} more", named.join(", ")),
        }
    }
}

fn is_zero<T: Default + PartialEq>(count: &T) -> bool {
    *count == T::default()
}

/// Every item in the shop's order, with what holds of it against any boss.
pub fn compare(stock: &Stock) -> Result<Vec<ItemWorth>, Failure> {
    let items = &stock.catalogue.items;
    if items.len() > MAX_ITEMS {
        return Err(Failure::too_large(format!(
            "the worth of each item is past its limit of {MAX_ITEMS} items"
        )));
    }
    let mut worths = Vec::new();
    for (category, picks) in stock.catalogue.categories.iter().zip(&stock.picks) {
        let rivals: Vec<_> = category.members.iter().map(|&at| items[at].item).collect();
        for (&at, set) in category.members.iter().zip(outdoers(&rivals)) {
            let Item { cost, damage, armor } = items[at].item;
            let count = set.iter().map(|word| word.count_ones() as usize).sum::<usize>();
            let betters = members(&set).map(|rival| category.members[rival]);
            let mut on_sale = betters.clone().filter(|&it| stock.choices[it] != Choice::Banned);
            let worth = ItemWorth {
                name: items[at].name.clone(),
                slot: category.name.as_str().into(),
                cost,
                damage,
                armor,
                cheapest_win: None,
                outdone_by: betters
                    .take(MAX_BETTERS_NAMED)
                    .map(|it| items[it].name.clone())
                    .collect(),
                outdone_by_more: count.saturating_sub(MAX_BETTERS_NAMED),
                redundant: count >= picks.max
                    && on_sale.nth(picks.max.saturating_sub(1)).is_some()
                    && stock.choices[at] != Choice::Pinned,
                needed: false,
            };
            worths.push((at, worth));
        }
    }
    worths.sort_by_key(|&(at, _)| at);
    Ok(worths.into_iter().map(|(_, worth)| worth).collect())
}

/// For each item, a bit for each one that outdoes it. Those are the items that come before it
/// whether the order is by cost, by damage or by armor, with the other two to break ties.
fn outdoers(items: &[Item]) -> Vec<Vec<u64>> {
    let words = items.len().div_ceil(64);
    let mut sets = vec![vec![u64::MAX; words]; items.len()];
    for first in 0..3 {
        let ranks = items.iter().map(|item| [item.cost, !item.damage, !item.armor]);
        let mut order: Vec<_> = ranks.zip(0..items.len()).collect();
        order.sort_unstable_by_key(|&(ranks, _)| (ranks[first], ranks));
        let mut before = vec![0; words];
        for twins in order.chunk_by(|one, other| one.0 == other.0) {
            for &(_, at) in twins {
                sets[at].iter_mut().zip(&before).for_each(|(set, before)| *set &= before);
            }
            for (_, at) in twins {
                before[at / 64] |= 1 << (at % 64);
            }
        }
    }
    sets
}

fn members(set: &[u64]) -> impl Iterator<Item = usize> + Clone {
    set.iter().enumerate().flat_map(|(at, &word)| {
        // Each step clears the lowest bit.
        let rests = iter::successors(NonZeroU64::new(word), |it| {
            NonZeroU64::new(it.get() & (it.get() - 1))
        });
        rests.map(move |rest| 64 * at + rest.trailing_zeros() as usize)
    })
}
