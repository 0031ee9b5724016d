//! The records that the optimiser keeps in its scratch, which is plain words.

use core::ops::Range;

use super::heap::Heap;

pub(super) const ENTRY_WORDS: usize = 5;
pub(super) const AISLE_WORDS: usize = 10;
pub(super) const QUEUE_WORDS: usize = 2;

/// The scratch, divided up.
pub(super) struct Space<'a> {
    pub entries: &'a mut [[u32; ENTRY_WORDS]],
    pub aisles: &'a mut [[u32; AISLE_WORDS]],
    pub queue: Heap<'a>,
    pub path: &'a mut [u32],
    pub tables: &'a mut [u32],
    pub shortlist: Heap<'a>,
}

/// An item, placed on the grid.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub slot: u32,
    pub cell: u32,
    /// In units.
    pub cost: u32,
    /// The units that the cell leaves out.
    pub spare_damage: u32,
    pub spare_armor: u32,
}

/// A slot, placed among the tables. An empty one follows the last, to stand for the whole shop.
///
/// Its items are cut into blocks, and each block has `max` layers: layer `taken` covers the earlier
/// slots and this slot's items up to the end of the block, given that `taken` are chosen already.
/// A layer that covers more than it is asked about is still a true bound, only a looser one.
#[derive(Clone, Copy, Default)]
pub(super) struct Aisle {
    pub start: u32,
    pub end: u32,
    pub min: u32,
    pub max: u32,
    pub block_shift: u32,
    pub first_layer: u32,
    /// The layer that covers the earlier slots.
    pub layer_below: u32,
    /// The most items that the earlier slots supply.
    pub picks_below: u32,
    /// One more than the first item of the last earlier slot that must be filled, or 0 if none must.
    pub required_below: u32,
    /// The highest cell of any of its items.
    pub top_cell: u32,
}

impl Entry {
    pub fn to_words(self) -> [u32; ENTRY_WORDS] {
        [self.slot, self.cell, self.cost, self.spare_damage, self.spare_armor]
    }
}

impl Aisle {
    /// Whether it took over the layers of the slot before it.
    pub fn shares_layers(&self) -> bool {
        self.first_layer == self.layer_below
    }

    pub fn layer(&self, item: u32, taken: u32) -> u32 {
        self.first_layer + ((item - self.start) >> self.block_shift) * self.max + taken
    }

    /// The block that holds this item.
    pub fn block(&self, item: u32) -> Range<u32> {
        let start = self.start + ((item - self.start) >> self.block_shift << self.block_shift);
        start..self.end.min(start + (1 << self.block_shift))
    }

    /// The highest cell that this many of its items can reach from the cell `from`.
    pub fn reach(&self, from: usize, picks: u32) -> usize {
        from.saturating_add((self.top_cell as usize).saturating_mul(picks as usize))
    }

    #[rustfmt::skip]
    pub fn to_words(self) -> [u32; AISLE_WORDS] {
        let Self { start, end, min, max, block_shift, first_layer, layer_below, picks_below, required_below, top_cell } = self;
        [start, end, min, max, block_shift, first_layer, layer_below, picks_below, required_below, top_cell]
    }

    #[rustfmt::skip]
    fn from_words(words: [u32; AISLE_WORDS]) -> Self {
        let [start, end, min, max, block_shift, first_layer, layer_below, picks_below, required_below, top_cell] = words;
        Self { start, end, min, max, block_shift, first_layer, layer_below, picks_below, required_below, top_cell }
    }
}

impl Space<'_> {
    pub fn entry(&self, item: u32) -> Option<Entry> {
        let [slot, cell, cost, spare_damage, spare_armor] = *self.entries.get(item as usize)?;
        Some(Entry { slot, cell, cost, spare_damage, spare_armor })
    }

    /// The aisle of this item, or the closing one for an index past the items.
    pub fn aisle_of(&self, item: u32) -> Aisle {
        let words = match self.entry(item) {
            Some(entry) => self.aisles.get(entry.slot as usize),
            None => self.aisles.last(),
        };
        words.copied().map(Aisle::from_words).unwrap_or_default()
    }
}
