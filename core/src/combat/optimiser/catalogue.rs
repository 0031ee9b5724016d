//! The shop as the search reads it: items in units, and where each slot's bounds are kept.

use core::ops::Range;

use super::{units::Units, window::Totals};
use crate::combat::{Shop, Slot, duel::saturate};

/// A block shift that leaves any slot in one piece.
pub(super) const WHOLE_SLOT: u32 = Shop::MAX_ITEMS.ilog2();

/// A slot, placed among the items and the layers. An empty one follows the last, to close the shop.
///
/// Its items are cut into blocks, and a table has a layer for each block and number of picks left.
/// That covers the earlier slots and this slot's items up to the end of the block. A layer that
/// covers more items than are left is still a true bound, only a looser one.
#[derive(Clone, Copy, Default)]
pub(super) struct SlotLayout {
    pub index: u32,
    pub start: u32,
    pub end: u32,
    pub min: u32,
    pub max: u32,
    shift: u32,
    /// The layer that covers the earlier slots. Layer 0 covers none.
    pub below: u32,
    /// One more than the first item of the last earlier slot that must be filled, or else 0.
    pub needed: u32,
}

impl SlotLayout {
    pub fn all<'a>(shop: &Shop<'a>, block_shift: u32) -> impl Iterator<Item = Self> + use<'a> {
        let slots = shop.slots.iter().copied().chain([Slot::new(0, 0..=0)]);
        slots.scan(Self::default(), move |next, slot| {
            let [len, min, max] = [slot.len, slot.min, slot.max].map(|n| saturate(n as u64));
            // One layer for a whole slot lets the bound count on items that the search has passed.
            // That only makes it too hopeful, never wrong. With two picks it misjudges one item at
            // most; with more, the errors add up, so the slot gets finer layers.
            let shift = if max > 2 { block_shift } else { WHOLE_SLOT };
            let this = Self { end: next.start + len, min, max, shift, ..*next };
            (next.index, next.start) = (this.index + 1, this.end);
            next.below = this.layer(this.end, max);
            next.needed = if min > 0 { this.start + 1 } else { this.needed };
            Some(this)
        })
    }

    /// The layer for up to `left` picks from the items before `end`.
    pub fn layer(&self, end: u32, left: u32) -> u32 {
        let block = if left == 0 { 0 } else { (end - 1 - self.start) >> self.shift };
        block.saturating_mul(self.max).saturating_add(self.below).saturating_add(left)
    }

    /// The block that holds this item.
    pub fn block(&self, item: u32) -> Range<u32> {
        let start = self.start + ((item - self.start) >> self.shift << self.shift);
        start..self.end.min(start + (1 << self.shift))
    }
}

/// What is left to pick from: earlier slots, and this one's items before `end`. It has had `taken`.
pub(super) struct Rest<'a> {
    pub slot: &'a SlotLayout,
    pub end: u32,
    pub taken: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Catalogue<'a> {
    /// Cost, damage, armor, and the slot's index.
    items: &'a [[u32; 4]],
    slots: &'a [[u32; 8]],
}

impl<'a> Catalogue<'a> {
    pub fn words(shop: &Shop) -> usize {
        4 * shop.items.len() + 8 * (shop.slots.len() + 1)
    }

    pub fn write(shop: &Shop, units: &Units, block_shift: u32, words: &mut [u32]) {
        let (items, slots) = words.split_at_mut_checked(4 * shop.items.len()).unwrap_or_default();
        let mut items = items.as_chunks_mut().0.iter_mut().zip(shop.items);
        for (slot, words) in SlotLayout::all(shop, block_shift).zip(slots.as_chunks_mut().0) {
            let SlotLayout { index, start, end, min, max, shift, below, needed } = slot;
            *words = [index, start, end, min, max, shift, below, needed];
            for (words, item) in items.by_ref().take((end - start) as usize) {
                let [cost, damage, armor] = units.of(item);
                *words = [cost, damage, armor, index];
            }
        }
    }

    pub fn read(shop: &Shop, words: &'a [u32]) -> Self {
        let (items, slots) = words.split_at_checked(4 * shop.items.len()).unwrap_or_default();
        Self { items: items.as_chunks().0, slots: slots.as_chunks().0 }
    }

    pub fn item(&self, item: u32) -> Totals {
        let [cost, damage, armor, _] = self.items.get(item as usize).copied().unwrap_or_default();
        [cost.into(), damage.into(), armor.into()]
    }

    /// The slot of this item, or the closing one for an index past the items.
    pub fn slot_of(&self, item: u32) -> SlotLayout {
        let index = self.items.get(item as usize).map_or(usize::MAX, |words| words[3] as usize);
        self.slots.get(index).or(self.slots.last()).map(layout).unwrap_or_default()
    }

    pub fn slots(self) -> impl Iterator<Item = SlotLayout> {
        self.slots.iter().map(layout)
    }
}

fn layout(&[index, start, end, min, max, shift, below, needed]: &[u32; 8]) -> SlotLayout {
    SlotLayout { index, start, end, min, max, shift, below, needed }
}
