//! What each item of a shop is worth against one boss.
//!
//! An item's cheapest win is found by pinning it and asking the optimiser again. *Dominance* needs
//! no boss: a ring of 5 gold and 3 armor outdoes one of 6 gold and 1 armor. The worse ring is still
//! worth buying as the second of two, so it is redundant only once two rings outdo it.

use std::sync::Arc;

use day21_core::combat::Item;
use serde::Serialize;

use super::{rules::Choice, stock::Stock};
use crate::text::Failure;

/// Each item is compared with every other in its slot, and searched for.
const MAX_ITEMS: usize = 5_000;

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
    /// The items of its slot that cost no more, are no weaker, and are better in something.
    pub outdone_by: Arc<[Arc<str>]>,
    /// Whether enough of those are on sale to fill the slot, so that nobody should buy it.
    pub redundant: bool,
    /// Whether every cheapest win has it.
    pub needed: bool,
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
        for &at in &category.members {
            let item @ Item { cost, damage, armor } = items[at].item;
            let betters = category.members.iter().filter(|&&it| outdoes(items[it].item, item));
            let on_sale =
                betters.clone().filter(|&&it| stock.choices[it] != Choice::Banned).count();
            let worth = ItemWorth {
                name: items[at].name.clone(),
                slot: category.name.as_str().into(),
                cost,
                damage,
                armor,
                cheapest_win: None,
                outdone_by: betters.map(|&it| items[it].name.clone()).collect(),
                redundant: on_sale >= picks.max.max(1) && stock.choices[at] != Choice::Pinned,
                needed: false,
            };
            worths.push((at, worth));
        }
    }
    worths.sort_by_key(|&(at, _)| at);
    Ok(worths.into_iter().map(|(_, worth)| worth).collect())
}

/// Adds what depends on the boss, against whom the cheapest win of all costs `least`.
pub fn appraise(
    worths: &mut [ItemWorth],
    stock: &Stock,
    least: u64,
    mut cheapest_win: impl FnMut(&Stock) -> Result<Option<u64>, Failure>,
) -> Result<(), Failure> {
    let mut cheapest_if = |at: usize, choice| {
        let mut choices = stock.choices.clone();
        choices[at] = choice;
        // Where the choice breaks a slot's rule, there is no loadout at all.
        let stock = Stock::new(stock.catalogue, stock.picks.clone(), choices);
        stock.map_or(Ok(None), |stock| cheapest_win(&stock))
    };
    for (at, worth) in worths.iter_mut().enumerate() {
        (worth.cheapest_win, worth.needed) = match stock.choices[at] {
            Choice::Banned => (None, false),
            Choice::Pinned => (Some(least), true),
            Choice::Open => {
                let with = cheapest_if(at, Choice::Pinned)?;
                (with, with == Some(least) && cheapest_if(at, Choice::Banned)? != with)
            }
        };
    }
    Ok(())
}

fn outdoes(one: Item, other: Item) -> bool {
    one != other && one.cost <= other.cost && one.damage >= other.damage && one.armor >= other.armor
}
