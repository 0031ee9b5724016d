//! Dynamic programming, as for a knapsack: what the first few slots can cost.
//!
//! A table has a layer for each point in the shop, and a layer has a cell for each total of damage
//! and armor. Two swords make damage 4 cost 8 gold, and 5 cost 10. With a ring of 1 damage for 1
//! gold as well, the least costs are 8 for 4, 9 for 5, and 11 for 6.
//!
//! Under a budget the costliest loss is a subset sum, which the least and the greatest cost do not
//! decide. So a cell may hold a bit for every sum instead: 9 and 10, for damage 5. If that is too
//! many, it holds their residues, which still rule out an odd sum of round prices.

use core::num::{NonZeroU32, NonZeroU64};

use super::window::{ARMOR, COST, DAMAGE, Totals, Window};
use crate::combat::duel::saturate;

/// A table's costs have at most this many bits.
pub(super) const COST_BITS: u32 = 29;
/// The cost of a cell that nothing reaches. It stays positive when any cost is taken from it.
pub(super) const UNREACHED: i32 = 2 << COST_BITS;

/// What a table knows about the costs of each cell.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fact {
    /// The least, rounded down by this many bits.
    Least(u32),
    /// The greatest, rounded up by this many bits, and negated so that it too is a minimum.
    Greatest(u32),
    /// All of them below this bound, which is a multiple of 32.
    Sums(NonZeroU32),
    /// All of their residues. The modulus is below 32, or a multiple of it.
    Residues(NonZeroU32),
}

/// Its cells are numbered row by row of damage. With no columns, one cell stands for all.
#[derive(Clone, Copy, Debug)]
pub(super) struct Table {
    pub fact: Fact,
    pub cells: u32,
    pub columns: u32,
}

impl Table {
    pub fn is_set(&self) -> bool {
        matches!(self.fact, Fact::Sums(_) | Fact::Residues(_))
    }

    pub fn cell_words(&self) -> usize {
        let (Fact::Sums(bits) | Fact::Residues(bits)) = self.fact else { return 1 };
        bits.get().div_ceil(32) as usize
    }

    pub fn layer_words(&self) -> usize {
        self.cell_words().saturating_mul(self.cells as usize)
    }

    pub fn cell(&self, totals: &Totals) -> u32 {
        let cell = totals[DAMAGE] * i64::from(self.columns) + totals[ARMOR];
        if self.columns == 0 { 0 } else { saturate(cell.unsigned_abs()) }
    }

    /// What an item does to a cell. Unless that holds a set, less is better.
    pub fn weight(&self, item: &Totals) -> i32 {
        let cost = saturate(item[COST].unsigned_abs());
        match self.fact {
            Fact::Least(shift) => (cost >> shift).cast_signed(),
            Fact::Greatest(shift) => i32::try_from(-i64::from(cost) >> shift).unwrap_or(0),
            Fact::Sums(bound) => cost.min(bound.get()).cast_signed(),
            Fact::Residues(modulus) => (cost % modulus).cast_signed(),
        }
    }

    /// Offers each cell of `from`, with one more item, to its counterpart in `to`.
    pub fn relax(&self, mut to: &mut [u32], mut from: &[u32], weight: i32) {
        let (by, pairs) = (weight.cast_unsigned(), to.iter_mut().zip(from));
        match self.fact {
            Fact::Least(_) | Fact::Greatest(_) => pairs.for_each(|(to, from)| {
                *to = to.cast_signed().min(from.wrapping_add(by).cast_signed()).cast_unsigned();
            }),
            Fact::Residues(modulus) if modulus.get() < 32 => {
                let (back, mask) = (modulus.get() - by, (1 << modulus.get()) - 1);
                pairs.for_each(|(to, from)| *to |= (from << by | from >> back) & mask);
            }
            Fact::Sums(_) | Fact::Residues(_) => {
                while let Some(to) = to.split_off_mut(..self.cell_words())
                    && let Some(from) = from.split_off(..self.cell_words())
                {
                    let (below, to) = to.split_at_mut_checked(by as usize / 32).unwrap_or_default();
                    let (staying, leaving) = from.split_at_checked(to.len()).unwrap_or_default();
                    let wraps = matches!(self.fact, Fact::Residues(_));
                    add_shifted(to, staying, from.last().filter(|_| wraps), by % 32);
                    add_shifted(below, if wraps { leaving } else { &[] }, staying.last(), by % 32);
                }
            }
        }
    }

    /// How many cells in a row, from this one on and short of the last, have a least cost over `most`.
    pub fn count_dearer(&self, words: &[u32], layer: usize, from: &Totals, most: i64) -> u32 {
        let Fact::Least(shift) = self.fact else { return 0 };
        let most = saturate((most.max(0) >> shift).unsigned_abs());
        let start = layer * self.cells as usize + self.cell(from) as usize;
        let ahead = self.columns.saturating_sub(saturate(from[ARMOR].unsigned_abs() + 1));
        let row = words.iter().skip(start).take(ahead as usize);
        saturate(row.take_while(|&&cost| cost > most).count() as u64)
    }

    /// Cuts off costs from the window that a layer cannot have, and tells how many words it read.
    pub fn narrow(&self, words: &[u32], layer: u32, window: &mut Window) -> u64 {
        let cell = layer as usize * self.cells as usize + self.cell(&window.high) as usize;
        let words = words.get(cell * self.cell_words()..).unwrap_or_default();
        let cost = i64::from(words.first().map_or(UNREACHED, |word| word.cast_signed()));
        let (low, high, mut read) = (&mut window.low[COST], &mut window.high[COST], 1);
        match self.fact {
            Fact::Least(shift) if cost < UNREACHED.into() => *low = (cost << shift).max(*low),
            Fact::Greatest(shift) if cost <= 0 => *high = (-cost << shift).min(*high),
            Fact::Least(_) | Fact::Greatest(_) => *high = -1,
            Fact::Sums(bits) | Fact::Residues(bits) => loop {
                let place = saturate(high.unsigned_abs() % NonZeroU64::from(bits));
                let word = words.get(place as usize / 32).unwrap_or(&0) << (31 - place % 32);
                *high -= i64::from(word.leading_zeros().min(place % 32 + 1));
                // Once round is enough to see that a set is empty.
                *high = if read > u64::from(bits.get() / 32 + 2) { -1 } else { *high };
                if word != 0 || *high < *low {
                    break;
                }
                read += 1;
            },
        }
        read
    }
}

/// Sets each bit of `to` that is `by` places above a bit of `from`, or of the word `before` it.
fn add_shifted(to: &mut [u32], from: &[u32], before: Option<&u32>, by: u32) {
    let shifted = |low: &u32, high: &u32| high << by | low >> 1 >> (31 - by);
    if let ([first, to @ ..], [lowest, higher @ ..]) = (to, from) {
        *first |= shifted(before.unwrap_or(&0), lowest);
        let pairs = from.iter().zip(higher);
        to.iter_mut().zip(pairs).for_each(|(to, (low, high))| *to |= shifted(low, high));
    }
}
