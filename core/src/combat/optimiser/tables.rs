//! What it costs to reach each cell of the grid: a knapsack, one item at a time.
//!
//! The cheapest cost of each cell bounds a search for wins, and the costliest a search for losses.
//! Under a budget the costliest loss is a subset sum, which neither decides. The search then uses
//! both, and also the residues that a cell's costs can have, so that it does not hunt among round
//! prices for an odd sum.

use core::num::{NonZeroU32, NonZeroU64};

use super::{
    grid::Scale,
    plan::{Plan, Shelf, Space},
};
use crate::combat::{Shop, duel::saturate};

/// The cost of a cell that cannot be reached. Adding any loadout's cost to it, or taking that away,
/// leaves it positive.
const UNREACHED: i32 = 1 << 30;
pub(super) const MAX_COST_STEPS: u64 = 1 << 29;
/// A step's worth of cell updates, which are vectorised.
const CELLS_PER_STEP: usize = 32;

/// One fact about every cell of every layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Plane {
    /// The least cost in steps, rounded down.
    Cheapest,
    /// The greatest cost in steps, rounded up and negated, so that it too is a minimum.
    Costliest,
    /// A bit for each residue of the cost in units, to this modulus.
    Residues(NonZeroU32),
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
    fn unreached_and_free(self) -> (u32, u32) {
        match self {
            Self::Cheapest | Self::Costliest => (UNREACHED.cast_unsigned(), 0),
            Self::Residues(_) => (0, 1),
        }
    }

    /// What an item of this cost does to a cell.
    fn weight(self, scale: &Scale, cost: u32) -> i32 {
        let steps = scale.steps(cost).cast_signed();
        match self {
            Self::Cheapest => steps,
            Self::Costliest => {
                steps.wrapping_add((scale.remainder(cost) > 0).into()).wrapping_neg()
            }
            Self::Residues(modulus) => (scale.units(cost) % modulus).cast_signed(),
        }
    }

    /// Offers each cell of `from`, with one more item, to its counterpart in `to`.
    fn relax(self, to: &mut [u32], from: &[u32], weight: i32) {
        let pairs = to.iter_mut().zip(from);
        match self {
            Self::Cheapest | Self::Costliest => pairs.for_each(|(to, from)| {
                *to = to.cast_signed().min(from.cast_signed().wrapping_add(weight)).cast_unsigned();
            }),
            Self::Residues(modulus) => {
                pairs.for_each(|(to, &from)| *to |= rotate(from, weight.cast_unsigned(), modulus));
            }
        }
    }
}

/// Rotates the low `width` bits to the left, by less than `width`.
fn rotate(bits: u32, by: u32, width: NonZeroU32) -> u32 {
    let turned = bits.wrapping_shl(by) | bits.wrapping_shr(width.get() - by);
    turned & u32::MAX.wrapping_shr(32 - width.get())
}

/// The best cost, in units and no more than `allowance`, at which a layer might reach a cell: the
/// greatest if the plan has that plane, or else the least. `None` if there is no such cost.
#[inline]
pub(super) fn best_cost(
    plan: &Plan,
    tables: &[u32],
    layer: u32,
    cell: usize,
    allowance: u64,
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
        planes => {
            let (least, mut best) = (least()?, greatest(1)?);
            while best >= least {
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

/// How far the filling of the tables has come.
#[derive(Clone, Debug, Default)]
pub(super) struct Filling {
    plane: usize,
    /// The end of the block whose items are in the queue.
    end: u32,
    queued: usize,
    /// The last item taken from the queue, and how many like it came before.
    previous: Option<(u32, i32)>,
    twins: u32,
    /// The highest cell that the slots before this one reach.
    reach: usize,
}

impl Filling {
    /// Does a little more, and tells how many steps that took. `None` when the tables are full.
    #[inline]
    pub fn step(&mut self, shop: &Shop, plan: &Plan, space: &mut Space) -> Option<usize> {
        let plane = *plan.planes.get(self.plane)?;
        let layers = Layers { plan, first: self.plane * plan.layers };
        Some(match space.queue.pop(&mut self.queued) {
            Some(&[cell, merit]) => {
                let shelf = space.shelf_of(self.end - 1);
                self.add_item(
                    plane,
                    &shelf,
                    (cell, UNREACHED.wrapping_sub_unsigned(merit)),
                    &layers,
                    space,
                )
            }
            _ => self.next_block(shop, plane, &layers, space),
        })
    }

    fn next_block(
        &mut self,
        shop: &Shop,
        plane: Plane,
        layers: &Layers,
        space: &mut Space,
    ) -> usize {
        let (plan, shelf) = (layers.plan, space.shelf_of(self.end));
        let (unreached, free) = plane.unreached_and_free();
        if self.end == 0 {
            let base = space.tables.get_mut(layers.range(0)).unwrap_or_default();
            base.fill(unreached);
            base.iter_mut().take(1).for_each(|cell| *cell = free);
        } else if self.end == shelf.start {
            let done = space.shelf_of(self.end - 1);
            self.reach = done.reach(self.reach, done.max);
        }
        if shelf.start == shelf.end {
            *self = Self { plane: self.plane + 1, ..Self::default() };
            return 0;
        }
        let block = shelf.block(self.end);
        for taken in 0..shelf.max {
            let layer = shelf.layer(block.start, taken);
            let source =
                if block.start > shelf.start { layer - shelf.max } else { shelf.layer_below };
            if let Some((to, from)) = layers.pair(space.tables, layer, source) {
                if block.start == shelf.start && taken < shelf.min {
                    to.fill(unreached);
                } else {
                    to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
                }
            }
        }
        // The queue brings items of the same cell together, the best first.
        for (index, item) in block.clone().zip(shop.items.iter().skip(block.start as usize)) {
            let cell = space.entry(index).map_or(0, |entry| entry.cell);
            let merit = UNREACHED.wrapping_sub(plane.weight(&plan.cost, item.cost));
            space.queue.push(&mut self.queued, &[cell, merit.cast_unsigned()]);
        }
        (self.end, self.previous) = (block.end, None);
        block.len() + shelf.max as usize * plan.cells / CELLS_PER_STEP
    }

    fn add_item(
        &mut self,
        plane: Plane,
        shelf: &Shelf,
        (cell, weight): (u32, i32),
        layers: &Layers,
        space: &mut Space,
    ) -> usize {
        // An item is only ever wanted together with all of its betters in the same cell.
        let kind = (cell, if matches!(plane, Plane::Residues(_)) { weight } else { 0 });
        self.twins = if self.previous.replace(kind) == Some(kind) { self.twins + 1 } else { 0 };
        let mut updates = 0;
        // Rising, so that each layer is read before this item is added to it.
        for taken in 0..shelf.max.saturating_sub(self.twins) {
            let (layer, picks_after) = (shelf.layer(self.end - 1, taken), shelf.max - taken - 1);
            let source = if picks_after == 0 { shelf.layer_below } else { layer + 1 };
            if let Some((to, from)) = layers.pair(space.tables, layer, source) {
                let from = from.get(..=shelf.reach(self.reach, picks_after)).unwrap_or(from);
                plane.relax(to.get_mut(cell as usize..).unwrap_or_default(), from, weight);
                updates += from.len();
            }
        }
        updates / CELLS_PER_STEP
    }
}

/// The layers of one plane.
struct Layers<'a> {
    plan: &'a Plan,
    first: usize,
}

impl Layers<'_> {
    fn range(&self, layer: u32) -> core::ops::Range<usize> {
        let start = (self.first + layer as usize) * self.plan.cells;
        start..start + self.plan.cells
    }

    fn pair<'t>(
        &self,
        tables: &'t mut [u32],
        to: u32,
        from: u32,
    ) -> Option<(&'t mut [u32], &'t [u32])> {
        let [to, from] = tables.get_disjoint_mut([self.range(to), self.range(from)]).ok()?;
        Some((to, from))
    }
}
