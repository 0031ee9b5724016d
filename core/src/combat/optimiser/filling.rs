//! Fills the tables: a knapsack, one item at a time.

use core::ops::Range;

use super::{
    plan::Plan,
    space::{Aisle, Space},
    tables::{Plane, TABLE_WORDS_PER_STEP, UNREACHED},
};
use crate::combat::{Shop, duel::saturate};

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
        let layers = Layers { plan, plane, first: self.plane * plan.layers };
        Some(match space.queue.pop(&mut self.queued) {
            Some(&[cell, merit]) => {
                self.add_item(cell, UNREACHED.wrapping_sub_unsigned(merit), &layers, space)
            }
            _ => self.next_block(shop, &layers, space),
        })
    }

    fn next_block(&mut self, shop: &Shop, layers: &Layers, space: &mut Space) -> usize {
        let (plan, plane, aisle) = (layers.plan, layers.plane, space.aisle_of(self.end));
        let (unreached, free) = plane.unreached_and_free();
        if self.end == 0 {
            let base = space.tables.get_mut(layers.range(0)).unwrap_or_default();
            base.fill(unreached);
            base.iter_mut().take(1).for_each(|cell| *cell = free);
        } else if self.end == aisle.start {
            let done = space.aisle_of(self.end - 1);
            self.reach = done.reach(self.reach, done.max);
        }
        if aisle.start == aisle.end {
            *self = Self { plane: self.plane + 1, ..Self::default() };
            return 0;
        }
        let block = aisle.block(self.end);
        if aisle.shares_layers() {
            layers.copy(space.tables, layers.spare(), aisle.layer_below);
        }
        for taken in 0..aisle.max {
            let layer = aisle.layer(block.start, taken);
            if block.start > aisle.start {
                layers.copy(space.tables, layer, layer - aisle.max);
            } else if taken >= aisle.min {
                layers.copy(space.tables, layer, layers.below(&aisle));
            } else {
                space.tables.get_mut(layers.range(layer)).unwrap_or_default().fill(unreached);
            }
        }
        // The queue brings items of the same cell together, the best first.
        for (index, item) in block.clone().zip(shop.items.iter().skip(block.start as usize)) {
            let cell = space.entry(index).map_or(0, |entry| entry.cell);
            let merit = UNREACHED.wrapping_sub(plane.weight(&plan.cost, item.cost));
            space.queue.push(&mut self.queued, &[cell, merit.cast_unsigned()]);
        }
        (self.end, self.previous) = (block.end, None);
        block.len() + aisle.max as usize * plan.layer_words() / TABLE_WORDS_PER_STEP
    }

    fn add_item(&mut self, cell: u32, weight: i32, layers: &Layers, space: &mut Space) -> usize {
        let (plane, aisle) = (layers.plane, &space.aisle_of(self.end - 1));
        // An item is only ever wanted together with all of its betters in the same cell.
        let has_betters = matches!(plane, Plane::Cheapest | Plane::Costliest);
        let kind = (cell, if has_betters { 0 } else { weight });
        self.twins = if self.previous.replace(kind) == Some(kind) { self.twins + 1 } else { 0 };
        let (width, mut updates) = (layers.plan.width, 0);
        // Rising, so that each layer is read before this item is added to it.
        for taken in 0..aisle.max.saturating_sub(self.twins) {
            let (layer, picks_after) = (aisle.layer(self.end - 1, taken), aisle.max - taken - 1);
            let source = if picks_after == 0 { layers.below(aisle) } else { layer + 1 };
            if let Some((to, from)) = layers.pair(space.tables, layer, source) {
                let reached = aisle.reach(self.reach, picks_after).saturating_add(1);
                let from = from.get(..reached.saturating_mul(width.get())).unwrap_or(from);
                let to = to.get_mut(cell as usize * width.get()..).unwrap_or_default();
                plane.relax(to, from, weight, width);
                updates += from.len();
            }
        }
        updates / TABLE_WORDS_PER_STEP
    }
}

/// The layers of one plane.
struct Layers<'a> {
    plan: &'a Plan,
    plane: Plane,
    first: usize,
}

impl Layers<'_> {
    fn range(&self, layer: u32) -> Range<usize> {
        let start = (self.first + layer as usize) * self.plan.layer_words();
        start..start + self.plan.layer_words()
    }

    fn spare(&self) -> u32 {
        saturate(self.plan.layers as u64 - 1)
    }

    /// Where the earlier slots' layer is while this aisle is being filled.
    fn below(&self, aisle: &Aisle) -> u32 {
        if aisle.shares_layers() { self.spare() } else { aisle.layer_below }
    }

    fn copy(&self, tables: &mut [u32], to: u32, from: u32) {
        if let Some((to, from)) = self.pair(tables, to, from) {
            to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
        }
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
