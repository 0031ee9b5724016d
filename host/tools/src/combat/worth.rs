//! What each item of a shop is worth, and the part of that which needs no boss.
//!
//! A ring of 5 gold and 3 armor *outdoes* one of 6 gold and 1 armor. The worse ring is still worth
//! buying as the second of two, so it is redundant only once two rings outdo it.

use std::sync::Arc;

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
        for (&at, &item) in category.members.iter().zip(&rivals) {
            let Item { cost, damage, armor } = item;
            let count = rivals.iter().filter(|&&rival| outdoes(rival, item)).count();
            let betters =
                category.members.iter().zip(&rivals).filter(|(_, rival)| outdoes(**rival, item));
            let betters = betters.map(|(&at, _)| at).take(count);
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
                redundant: on_sale.nth(picks.max.saturating_sub(1)).is_some()
                    && stock.choices[at] != Choice::Pinned,
                needed: false,
            };
            worths.push((at, worth));
        }
    }
    worths.sort_by_key(|&(at, _)| at);
    Ok(worths.into_iter().map(|(_, worth)| worth).collect())
}

fn outdoes(one: Item, other: Item) -> bool {
    one != other && one.cost <= other.cost && one.damage >= other.damage && one.armor >= other.armor
}
