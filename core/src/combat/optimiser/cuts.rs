//! Lagrangian relaxation: bounds for shops whose totals are too many to tabulate.
//!
//! Put a price on each stat, and each slot can be shopped for alone. At 3 gold for a point of
//! damage, let the best buys of two slots cost 4 and 1 less than they are worth. Then no loadout has
//! `cost - 3 * damage` below -5, so none with 10 damage costs under 25. Such an inequality is a *cut*.
//!
//! The [simplex method](super::simplex) finds the weights that are best for the whole shop. Once
//! some items are picked others are better, so the search also tries a fan of cuts around those.

use super::{
    catalogue::{Catalogue, Rest},
    heap::{Heap, join, split},
    simplex::multipliers,
    window::{Totals, Window, dot, minus, plus, times},
};
use crate::combat::Shop;

/// Cuts that bound one total alone.
const AXES: [Totals; 4] = [[0, -1, 0], [0, 0, -1], [-1, 0, 0], [1, 0, 0]];
/// The other cuts scale the best weights of cost, damage and armor by these sixteenths. The most
/// useful come first, since a small scratch has room for only some.
#[rustfmt::skip]
const FAN: [Totals; 16] = [
    [16, 20, 0], [16, 0, 20], [16, 17, 0], [16, 0, 17], [16, 32, 0], [16, 0, 32],
    [0, 16, 16], [16, 20, 20], [16, 17, 12], [16, 12, 17], [16, 20, 12], [16, 12, 20],
    [16, 12, 12], [16, 14, 0], [16, 0, 14], [16, 17, 17],
];
pub(super) const MAX_CUTS: usize = 1 + AXES.len() + FAN.len();

/// The numbers of `count` cuts: three weights each, and then rows with a number for each cut.
///
/// An item's *weight* is its totals times the cut's weights. A slot's *threshold* is the weight of
/// the last item that the lightest loadout takes from it, so the picks still to come weigh at least
/// the threshold each, less the amounts by which the lighter items fall short of it. A slot has a
/// row for its threshold, and then one for each point in it: the least weight of the earlier slots,
/// less those amounts for the items before the point.
pub(super) struct Cuts<'a> {
    pub numbers: &'a mut [[u32; 2]],
    pub count: usize,
}

impl Cuts<'_> {
    pub fn words_for_each(shop: &Shop) -> usize {
        2 * (3 + shop.items.len() + 2 * (shop.slots.len() + 1))
    }

    /// The first cut that keeps the totals of `rest` out of the window.
    pub fn refute(&self, &Rest { slot, end, taken }: &Rest, window: &Window) -> Option<usize> {
        let read = |number: &[u32; 2]| join(number).cast_signed();
        let row = |item| self.numbers.iter().skip(self.row(slot.index, item)).map(read);
        let most = (slot.max - taken).min(end - slot.start);
        let weights = self.numbers.as_chunks::<3>().0.iter().take(self.count);
        let rows = row(slot.start).zip(row(1 + if most == 0 { slot.start } else { end }));
        weights.zip(rows).position(|(weights, (threshold, sum))| {
            let weights = weights.each_ref().map(read);
            let picks = if threshold < 0 { most } else { slot.min.saturating_sub(taken) };
            sum + threshold * i64::from(picks) > dot(&weights, &window.corner(&weights))
        })
    }

    /// Makes the cuts that suit a window, unless the first shows that it is empty, and tells how
    /// many passes over the shop that took. `signs` has 1 for each total that the goal wants low,
    /// and -1 for each that it wants high.
    pub fn aim(
        &mut self,
        shop: Catalogue,
        reach: &Totals,
        signs: &Totals,
        window: &Window,
        queue: &mut Heap,
    ) -> u64 {
        let mut passes = 0;
        let best = multipliers(reach, |weights| {
            passes += 1;
            let totals = self.write(0, &times(weights, signs), shop, queue);
            let excess = times(&minus(&totals, &window.corner(signs)), signs);
            (dot(weights, &excess) <= 0).then_some(excess)
        });
        let Some(best) = best.map(|best| times(&best, signs)) else { return passes };
        let others = AXES.into_iter().chain(FAN.iter().map(|fan| times(fan, &best)));
        for (cut, weights) in (1..self.count).zip(others) {
            self.write(cut, &weights, shop, queue);
        }
        passes + self.count as u64
    }

    /// Makes one cut, and gives the totals of the loadout that weighs least.
    fn write(&mut self, cut: usize, weights: &Totals, shop: Catalogue, queue: &mut Heap) -> Totals {
        (3 * cut..).zip(weights).for_each(|(place, &weight)| self.set(place, weight));
        // A record holds a weight plus 2^63, so that it sorts as words do.
        let heaviest = |queue: &Heap| i64::MIN.wrapping_add_unsigned(join(queue.get(0)));
        let mut totals = [0; 3];
        for slot in shop.slots() {
            let items = (slot.start..slot.end).filter(|_| slot.max > 0);
            let items = items.map(|item| (item, dot(weights, &shop.item(item))));
            let (mut picks, max) = (0, slot.max as usize);
            for (item, weight) in items.clone() {
                if picks < max || weight < heaviest(queue) {
                    let [high, low] = split(weight.abs_diff(i64::MIN));
                    queue.push(&mut picks, max, &[high, low, item]);
                }
            }
            while picks > slot.min as usize && heaviest(queue) > 0 {
                queue.pop(&mut picks);
            }
            // It is the weight of the last pick, if the slot's rule forced that or stopped the next.
            let last = if picks == 0 { 0 } else { heaviest(queue) };
            let threshold = if picks == max { last } else { last.max(0) };
            let mut sum = dot(weights, &totals);
            self.set(self.row(slot.index, slot.start) + cut, threshold);
            self.set(self.row(slot.index, slot.start + 1) + cut, sum);
            for (item, weight) in items {
                sum += (weight - threshold).min(0);
                self.set(self.row(slot.index, item + 2) + cut, sum);
            }
            let picked = (0..picks).filter_map(|pick| queue.get(pick).last());
            totals = picked.fold(totals, |totals, &item| plus(&totals, &shop.item(item)));
        }
        totals
    }

    fn row(&self, slot: u32, item: u32) -> usize {
        (3 + 2 * slot as usize + item as usize) * self.count
    }

    fn set(&mut self, place: usize, value: i64) {
        if let Some(number) = self.numbers.get_mut(place) {
            *number = split(value.cast_unsigned());
        }
    }
}
