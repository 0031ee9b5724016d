//! Fills a [table](super::table), a block of items at a time.
//!
//! Dominance saves most of the work in a large shop. Of three rings with the same stats, in a slot
//! of two, no cheapest loadout has the dearest, so the table of least costs leaves it out.

use core::iter::zip;

use super::{
    catalogue::Catalogue,
    heap::Heap,
    table::{Table, UNREACHED},
};

/// How many tables are full, and how far the next has come.
#[derive(Clone, Debug, Default)]
pub(super) struct Filling {
    pub full: usize,
    next_item: u32,
    /// The highest cell that the earlier slots reach. Those above it need not be read.
    reach: usize,
    /// The highest cell of a single item of this slot.
    highest_item: usize,
}

impl Filling {
    /// Adds a block, and tells how many words that updated.
    pub fn advance(
        &mut self,
        shop: Catalogue,
        table: &Table,
        words: &mut [u32],
        queue: &mut Heap,
    ) -> Option<u64> {
        let (slot, size) = (shop.slot_of(self.next_item), table.layer_words());
        let place = |layer: u32| layer as usize * size..(layer as usize + 1) * size;
        let unreached = if table.is_set() { 0 } else { UNREACHED.cast_unsigned() };
        if self.next_item == 0 {
            words.get_mut(place(0))?.fill(unreached);
            // Buying nothing costs nothing: as a set, that is bit 0.
            *words.first_mut()? = table.is_set().into();
        }
        let block = slot.block(self.next_item);
        if block.is_empty() {
            *self = Self { full: self.full + 1, ..Self::default() };
            return Some(0);
        }
        let (is_first, width) = (block.start == slot.start, table.cell_words());
        for left in 1..=slot.max {
            let source = if is_first { slot.below } else { slot.layer(block.start, left) };
            let layers = [slot.layer(block.end, left), source];
            let [to, from] = words.get_disjoint_mut(layers.map(place)).ok()?;
            let can_stop = !is_first || slot.max - left >= slot.min;
            zip(to, from).for_each(|(to, from)| *to = if can_stop { *from } else { unreached });
        }
        // The queue brings items of the same cell together, the best first.
        let (mut queued, mut previous, mut twins) = (0, None, 0);
        for item in block.clone().filter(|_| slot.max > 0).map(|item| shop.item(item)) {
            let (cell, weight) = (table.cell(&item), table.weight(&item));
            queue.push(&mut queued, usize::MAX, &[cell, i32::MAX.abs_diff(weight), 0]);
            self.highest_item = self.highest_item.max(cell as usize);
        }
        let mut updates = (slot.max as usize * size + 64 * queued) as u64;
        while let Some(&[cell, priority, _]) = queue.pop(&mut queued) {
            let kind = (cell, if table.is_set() { priority } else { 0 });
            twins = if previous.replace(kind) == Some(kind) { twins + 1 } else { 0 };
            // Falling, so that each layer is read before this item is added to it.
            for left in (twins + 1..=slot.max).rev() {
                let layers = [left, left - 1].map(|left| place(slot.layer(block.end, left)));
                let [to, from] = words.get_disjoint_mut(layers).ok()?;
                let reached = self.reach_with(left - 1).saturating_add(1).saturating_mul(width);
                let from = from.get(..reached).unwrap_or(from);
                let to = to.get_mut((cell as usize).saturating_mul(width)..).unwrap_or_default();
                table.relax(to, from, i32::MAX.wrapping_sub_unsigned(priority));
                updates += from.len() as u64;
            }
        }
        if block.end == slot.end {
            (self.reach, self.highest_item) = (self.reach_with(slot.max), 0);
        }
        self.next_item = block.end;
        Some(updates)
    }

    fn reach_with(&self, picks: u32) -> usize {
        self.reach.saturating_add(self.highest_item.saturating_mul(picks as usize))
    }
}
