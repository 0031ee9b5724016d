//! What it costs to reach each cell of the grid.
//!
//! The cheapest cost of each cell bounds a search for wins, and the costliest a search for losses.
//! Under a budget the costliest loss is a subset sum, which neither decides. The search then uses
//! both, and also the residues that a cell's costs can have, so that it does not hunt among round
//! prices for an odd sum. If it still hunts for long, it turns to a table of every cost.

use core::num::{NonZeroU32, NonZeroU64, NonZeroUsize};

use super::{grid::Scale, plan::Plan};
use crate::combat::duel::saturate;

/// The cost of a cell that cannot be reached. Adding any loadout's cost to it, or taking that away,
/// leaves it positive.
pub(super) const UNREACHED: i32 = 1 << 30;
pub(super) const MAX_COST_STEPS: u64 = 1 << 29;
/// A step's worth of a table's words, which are handled in vectors.
pub(super) const TABLE_WORDS_PER_STEP: usize = 64;

/// One fact about every cell of every layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Plane {
    /// The least cost in steps, rounded down.
    Cheapest,
    /// The greatest cost in steps, rounded up and negated, so that it too is a minimum.
    Costliest,
    /// A bit for each residue of the cost in units, to this modulus.
    Residues(NonZeroU32),
    /// A bit for each cost in units, up to the budget. Only this takes several words for a cell.
    Sums,
}

impl Plane {
    pub const RANGE: &[Self] = &[Self::Cheapest, Self::Costliest];
    /// Between them, these moduli know the multiples of 2, 3, 5, 7, 10, 25, 100 and more.
    pub const RANGE_AND_RESIDUES: &[Self] =
        &[Self::Cheapest, Self::Costliest, Self::modulo(30), Self::modulo(25), Self::modulo(28)];

    const fn modulo(modulus: u32) -> Self {
        Self::Residues(NonZeroU32::MIN.saturating_add(modulus - 1))
    }

    /// The value of a cell that nothing reaches, and of one that is reached for free.
    pub fn unreached_and_free(self) -> (u32, u32) {
        match self {
            Self::Cheapest | Self::Costliest => (UNREACHED.cast_unsigned(), 0),
            Self::Residues(_) | Self::Sums => (0, 1),
        }
    }

    /// What an item of this cost does to a cell.
    pub fn weight(self, scale: &Scale, cost: u32) -> i32 {
        let steps = scale.steps(cost).cast_signed();
        match self {
            Self::Cheapest => steps,
            Self::Costliest => {
                steps.wrapping_add((scale.remainder(cost) > 0).into()).wrapping_neg()
            }
            Self::Residues(modulus) => (scale.units(cost) % modulus).cast_signed(),
            Self::Sums => scale.units(cost).min(saturate(MAX_COST_STEPS)).cast_signed(),
        }
    }

    /// Offers each cell of `from`, with one more item, to its counterpart in `to`.
    pub fn relax(self, to: &mut [u32], from: &[u32], weight: i32, width: NonZeroUsize) {
        let pairs = to.iter_mut().zip(from);
        match self {
            Self::Cheapest | Self::Costliest => pairs.for_each(|(to, from)| {
                *to = to.cast_signed().min(from.cast_signed().wrapping_add(weight)).cast_unsigned();
            }),
            Self::Residues(modulus) => {
                pairs.for_each(|(to, &from)| *to |= rotate(from, weight.cast_unsigned(), modulus));
            }
            Self::Sums => {
                let (mut to, mut from) = (to, from);
                while let Some(to) = to.split_off_mut(..width.get())
                    && let Some(from) = from.split_off(..width.get())
                {
                    add_shifted(to, from, weight.cast_unsigned());
                }
            }
        }
    }
}

/// Sets each bit of `to` that is `by` places above a bit of `from`.
fn add_shifted(to: &mut [u32], from: &[u32], by: u32) {
    let (words, bits) = ((by / 32) as usize, by % 32);
    let Some(([first, to @ ..], [lowest, higher @ ..])) = to.get_mut(words..).zip(Some(from))
    else {
        return;
    };
    *first |= lowest << bits;
    for (to, (low, high)) in to.iter_mut().zip(from.iter().zip(higher)) {
        *to |= high << bits | low >> 1 >> (31 - bits);
    }
}

/// The place of the highest bit that is set, up to `most`.
fn highest_bit(words: &[u32], most: u64) -> Option<u64> {
    let (last, mut mask) = (usize::try_from(most / 32).ok()?, u32::MAX >> (31 - most % 32));
    words.get(..=last)?.iter().enumerate().rev().find_map(|(index, word)| {
        let bit = (word & core::mem::replace(&mut mask, u32::MAX)).checked_ilog2()?;
        Some(32 * index as u64 + u64::from(bit))
    })
}

/// Rotates the low `width` bits to the left, by less than `width`.
fn rotate(bits: u32, by: u32, width: NonZeroU32) -> u32 {
    let turned = bits.wrapping_shl(by) | bits.wrapping_shr(width.get() - by);
    turned & u32::MAX.wrapping_shr(32 - width.get())
}

/// The best cost, in units and no more than `allowance`, at which a layer might reach a cell: the
/// greatest if the plan has that plane, or else the least. `None` if there is no such cost. Each cost
/// that is tried against the residues adds one to `probes`, as there may be hundreds.
#[inline]
pub(super) fn best_cost(
    plan: &Plan,
    tables: &[u32],
    layer: u32,
    cell: usize,
    allowance: u64,
    probes: &mut usize,
) -> Option<u64> {
    let value =
        |plane: usize| tables.get((plane * plan.layers + layer as usize) * plan.cells + cell);
    let units = |steps: i32| plan.cost.steps_to_units(steps.unsigned_abs().into());
    let cost = |plane| value(plane).map(|value| value.cast_signed());
    let least = || cost(0).filter(|&cost| cost < UNREACHED).map(units);
    let greatest = |plane| cost(plane).filter(|&cost| cost <= 0).map(|c| units(c).min(allowance));
    match plan.planes {
        [Plane::Cheapest] => least().filter(|&least| least <= allowance),
        [Plane::Costliest] => greatest(0),
        [Plane::Sums] => {
            let start = (layer as usize * plan.cells + cell) * plan.width.get();
            highest_bit(tables.get(start..)?, allowance)
        }
        planes => {
            let (least, mut best) = (least()?, greatest(1)?);
            while best >= least {
                *probes += 1;
                let mut gap = 0;
                for (index, plane) in planes.iter().enumerate() {
                    if let Plane::Residues(modulus) = *plane {
                        gap = gap.max(gap_below(best, *value(index)?, modulus));
                    }
                }
                if gap == 0 {
                    return Some(best);
                }
                best = best.checked_sub(gap.into())?;
            }
            None
        }
    }
}

/// How far below `cost` the nearest number with one of these residues is.
fn gap_below(cost: u64, residues: u32, modulus: NonZeroU32) -> u32 {
    // With the residue of `cost` in the top bit, the zeros below it count down from it.
    let residue = saturate(cost % NonZeroU64::from(modulus));
    rotate(residues, modulus.get() - 1 - residue, modulus).leading_zeros() + modulus.get() - 32
}
