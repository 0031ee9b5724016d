//! Hulls laid end to end in the caller's scratch.
//!
//! A hull is two header words (its number and a weight; its width and how many cells follow), then
//! a word for each cell up to its last hole. A cell's word holds:
//!
//! | bits | content |
//! |---|---|
//! | 0 to 8 | the sensors' reading |
//! | 9, 10 | whether a step, and a jump, from here is part of some way across |
//! | 11 | a mark for temporary use |
//! | 12 to 31 | five cached [`Effect`]s |

use super::effect::Effect;
use crate::spring::{Hull, Reading};

/// The words of some whole hulls.
pub type HullStore = [u32];

pub const HEADER_WORDS: usize = 2;
pub const EFFECT_SLOTS: usize = 5;

const READING: u32 = 0x1FF;
pub const SAFE_STEP: u32 = 1 << 9;
pub const SAFE_JUMP: u32 = 1 << 10;
/// A cell with neither move is a hole, a dead end or out of reach.
pub const SAFE_MOVES: u32 = SAFE_STEP | SAFE_JUMP;
pub const MARK: u32 = 1 << 11;

/// Where a cell caches the effect of a suffix. Suffixes five lines apart share a slot.
#[derive(Clone, Copy)]
pub struct Slot(usize);

impl Slot {
    pub fn for_depth(depth: usize) -> Self {
        Self(12 + 4 * (depth % EFFECT_SLOTS))
    }

    #[inline]
    pub fn get(self, cell: u32) -> Effect {
        (cell >> self.0 & 0xF) as Effect
    }

    #[inline]
    pub fn set(self, cell: &mut u32, effect: Effect) {
        *cell = *cell & !(0xF << self.0) | u32::from(effect) << self.0;
    }
}

/// One stored hull.
pub struct Entry<'a> {
    /// The hull's number in the high 24 bits, and its weight in the low 8.
    label: &'a mut u32,
    pub width: u16,
    pub cells: &'a mut [u32],
}

impl Entry<'_> {
    /// How many hulls were added before it.
    pub fn number(&self) -> usize {
        (*self.label >> 8) as usize
    }

    /// A byte for a method's own use. It starts at zero.
    pub fn weight(&self) -> u8 {
        (*self.label & 0xFF) as u8
    }

    pub fn set_weight(&mut self, weight: u8) {
        *self.label = *self.label & !0xFF | u32::from(weight);
    }

    pub fn words(&self) -> usize {
        HEADER_WORDS + self.cells.len()
    }

    pub fn is_survivable(&self) -> bool {
        self.cells.first().is_none_or(|start| start & SAFE_MOVES != 0)
    }

    pub fn is_ground(&self, cell: usize) -> bool {
        let behind = cell.checked_sub(1).and_then(|behind| self.cells.get(behind));
        behind.is_none_or(|behind| behind & 1 == 1)
    }

    /// How often a droid chooses a fatal move, if each time it is made to take the other one.
    #[inline]
    pub fn mistakes(&self, jumps: impl Fn(Reading) -> bool) -> usize {
        let (mut at, mut mistakes) = (0, 0);
        while let Some(&cell) = self.cells.get(at) {
            let wants_jump = jumps(Reading::from_bits((cell & READING) as u16));
            let is_fatal = cell & if wants_jump { SAFE_JUMP } else { SAFE_STEP } == 0;
            mistakes += usize::from(is_fatal);
            at += if wants_jump == is_fatal { 1 } else { Hull::JUMP };
        }
        mistakes
    }
}

/// The hulls of a store, in order.
pub fn entries(mut store: &mut HullStore) -> impl Iterator<Item = Entry<'_>> {
    core::iter::from_fn(move || {
        let ([label, sizes], rest) = core::mem::take(&mut store).split_first_chunk_mut()?;
        let (cells, rest) = rest.split_at_mut_checked((*sizes & 0xFFFF) as usize)?;
        store = rest;
        Some(Entry { label, width: (*sizes >> 16) as u16, cells })
    })
}

/// The first `words` words, or as many as there are.
pub fn front(store: &mut HullStore, words: usize) -> &mut [u32] {
    let words = words.min(store.len());
    store.get_mut(..words).unwrap_or_default()
}

/// How many words the first `count` hulls take.
pub fn words_of(store: &mut HullStore, count: usize) -> usize {
    entries(store).take(count).map(|hull| hull.words()).sum()
}

/// Moves the hull of `words` words at `from` back to `to`, keeping the others in order.
pub fn move_back(store: &mut HullStore, from: usize, words: usize, to: usize) {
    let span = store.get_mut(to..from + words).unwrap_or_default();
    // Three reversals rotate. The slice methods for both keep panic paths in builds for size.
    reverse(span);
    if let Some((hull, others)) = span.split_at_mut_checked(words) {
        reverse(hull);
        reverse(others);
    }
}

fn reverse(mut words: &mut [u32]) {
    while let [first, between @ .., last] = words {
        core::mem::swap(first, last);
        words = between;
    }
}

/// Writes a hull at the start of `space`, if it fits.
pub fn write(
    space: &mut [u32],
    number: u32,
    width: u16,
    is_ground: impl Fn(usize) -> bool,
) -> Option<Entry<'_>> {
    let length = (0..width).rfind(|&cell| !is_ground(cell.into())).map_or(0, |hole| hole + 1);
    let ([label, sizes], rest) = space.split_first_chunk_mut()?;
    let cells = rest.get_mut(..length.into())?;
    *label = number.checked_mul(1 << 8)?;
    *sizes = u32::from(width) << 16 | u32::from(length);

    // Bit n of each is about the cell n + 1 ahead.
    let (mut reading, mut leads_across) = (READING, u32::MAX);
    for (at, cell) in cells.iter_mut().enumerate().rev() {
        let moves = if is_ground(at) { moves_onto(leads_across) } else { 0 };
        *cell = reading | moves;
        reading = (reading << 1 | u32::from(is_ground(at))) & READING;
        leads_across = leads_across << 1 | u32::from(moves != 0);
    }
    let mut reachable = 1;
    for cell in cells.iter_mut() {
        if reachable & 1 == 0 {
            *cell &= !SAFE_MOVES;
        }
        reachable = reachable >> 1 | landings(*cell);
    }
    Some(Entry { label, width, cells })
}

/// The moves that end on one of these cells, where bit 0 is the next cell.
pub fn moves_onto(ahead: u32) -> u32 {
    ((ahead & 1) * SAFE_STEP) | ((ahead >> (Hull::JUMP - 1) & 1) * SAFE_JUMP)
}

/// The inverse of [`moves_onto`].
pub fn landings(moves: u32) -> u32 {
    u32::from(moves & SAFE_STEP != 0) | u32::from(moves & SAFE_JUMP != 0) << (Hull::JUMP - 1)
}
