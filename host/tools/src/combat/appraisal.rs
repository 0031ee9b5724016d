//! The cheapest win that includes each item of a shop.
//!
//! To buy an item is to start with its stats, and with one pick fewer in its slot. So one optimiser
//! on a shop with that pick taken out answers for every item of the slot, and prepares its bounds
//! once. Where the slot has room to spare, the shop as it stands answers, for all such slots at
//! once. An answer is checked, since it may overfill the slot or buy the item a second time; the few
//! items that this leaves get a shop of their own.

use day21_core::combat::Item;

use super::{
    adviser::{Adviser, Effort},
    loadout::Matchup,
    rules::Choice,
    stock::{Origin, Stock},
    worth::ItemWorth,
};
use crate::text::Failure;

/// The effort of one question is allowed for each this many items.
const ITEMS_PER_EFFORT: usize = 100;
const NOTHING: Item = Item { cost: 0, damage: 0, armor: 0 };

pub struct Appraisal<'a, 'e> {
    /// In the catalogue's order, as [`compare`](super::worth::compare) gave them.
    pub worths: &'a mut [ItemWorth],
    pub stock: &'a Stock<'a>,
    pub matchup: Matchup,
    pub budget: Option<u64>,
    pub scratch: &'a mut [u32],
    pub effort: &'a mut Effort<'e>,
}

impl Appraisal<'_, '_> {
    /// Gives each item its `cheapest_win` and `needed`.
    pub fn run(mut self) -> Result<(), Failure> {
        self.effort.begin("each item's worth").questions =
            self.worths.len().div_ceil(ITEMS_PER_EFFORT) as u64;
        // Whatever else is bought, a redundant item can be swapped for one that outdoes it.
        let redundant = self.worths.iter().zip(0..).filter(|(worth, _)| worth.redundant);
        let lean = self.stock.without(redundant.map(|(_, item)| item))?;
        let Some((least, best)) = self.cheapest_win(&lean)? else { return Ok(()) };
        for &Origin { item, .. } in &best {
            self.worths[item].cheapest_win = Some(least);
            self.worths[item].needed = match self.stock.without([item]) {
                Ok(rest) if self.stock.choices[item] == Choice::Open => {
                    self.cheapest_win(&rest)?.is_none_or(|(cost, _)| cost > least)
                }
                _ => true,
            };
        }

        let is_open = |it: &Origin| self.stock.choices[it.item] == Choice::Open;
        let rest = self
            .stock
            .origins
            .iter()
            .copied()
            .filter(|it| is_open(it) && self.worths[it.item].cheapest_win.is_none());
        let (roomy, mut pending): (Vec<_>, Vec<_>) = rest
            .partition(|&it| self.stock.picks[it.slot].min == 0 && self.stock.has_room(it, &best));
        pending.extend(self.settle(&lean, roomy)?);
        pending.sort_unstable();
        for items in pending.chunk_by(|one, other| one.slot == other.slot) {
            // Where a rule cannot be kept, no loadout has the item.
            let Some(others) = lean.with_a_pick_fewer(items[0].slot) else { continue };
            for twice in self.settle(&others, items.to_vec())? {
                if let Ok(others) = others.without([twice.item]) {
                    self.settle(&others, vec![twice])?;
                }
            }
        }
        Ok(())
    }

    fn cheapest_win(&mut self, stock: &Stock) -> Result<Option<(u64, Vec<Origin>)>, Failure> {
        Adviser::new(stock, self.matchup, self.budget, self.scratch)?.complete(NOTHING, self.effort)
    }

    /// Completes each item to a win from `others`, and returns those that did not fit their answer.
    fn settle(&mut self, others: &Stock, mut items: Vec<Origin>) -> Result<Vec<Origin>, Failure> {
        let stock = self.stock;
        let item = |it: &Origin| stock.catalogue.items[it.item].item;
        let stats = |it: &Origin| (item(it).damage, item(it).armor);
        let mut adviser = Adviser::new(others, self.matchup, self.budget, self.scratch)?;
        let mut unsettled = Vec::new();
        items.sort_unstable_by_key(stats);
        for alike in items.chunk_by(|one, other| stats(one) == stats(other)) {
            let Some((cost, bought)) = adviser.complete(item(&alike[0]), self.effort)? else {
                continue;
            };
            for it in alike {
                let total = cost + u64::from(item(it).cost);
                if stock.has_room(*it, &bought) {
                    let is_affordable = self.budget.is_none_or(|budget| total <= budget);
                    self.worths[it.item].cheapest_win = is_affordable.then_some(total);
                } else {
                    unsettled.push(*it);
                }
            }
        }
        Ok(unsettled)
    }
}
