//! A hash table for the cells that a memory's array cannot hold.

use crate::intcode::seam::{MemoryFull, index};

/// Linear probing over `[key, value]` slots, at most three quarters full.
///
/// A key is the complement of an address, which no address that a program can reach makes zero.
/// Zeroed storage is therefore an empty table. Only values other than zero take a slot.
#[derive(Debug)]
pub(super) struct Table<'a> {
    slots: &'a mut [[i64; 2]],
    used: usize,
}

const EMPTY: i64 = 0;

impl<'a> Table<'a> {
    /// How long the storage must be to hold this many cells.
    pub const fn storage_for(cells: usize) -> usize {
        cells.saturating_add(cells.div_ceil(3)).saturating_mul(2)
    }

    pub fn new(storage: &'a mut [i64]) -> Self {
        storage.fill(0);
        Self { slots: storage.as_chunks_mut().0, used: 0 }
    }

    pub fn capacity(&self) -> usize {
        self.slots.len() - self.slots.len().div_ceil(4)
    }

    pub fn get(&self, address: u64) -> i64 {
        if self.used == 0 {
            return 0;
        }
        self.slots.get(self.place(key(address))).map_or(0, |&[_, value]| value)
    }

    pub fn set(&mut self, address: u64, value: i64) -> Result<(), MemoryFull> {
        let key = key(address);
        let (place, has_room) = (self.place(key), self.used < self.capacity());
        match self.slots.get_mut(place) {
            Some([EMPTY, _]) | None if value == 0 => {}
            Some(slot @ [EMPTY, _]) if has_room && key != EMPTY => {
                *slot = [key, value];
                self.used += 1;
            }
            Some([EMPTY, _]) | None => return Err(MemoryFull),
            Some(_) if value == 0 => self.remove(place),
            Some([_, old]) => *old = value,
        }
        Ok(())
    }

    /// Each address that has a value, and that value.
    pub fn cells(&self) -> impl Iterator<Item = (u64, i64)> {
        let used = self.slots.iter().filter(|&&[key, _]| key != EMPTY);
        used.map(|&[key, value]| (!key.cast_unsigned(), value))
    }

    pub fn clear(&mut self) {
        if self.used > 0 {
            self.slots.fill([EMPTY, 0]);
            self.used = 0;
        }
    }

    /// The slot that holds `key`, or the empty one where it belongs.
    fn place(&self, key: i64) -> usize {
        let mut place = self.home(key);
        while self.slots.get(place).is_some_and(|&[found, _]| found != key && found != EMPTY) {
            place = self.after(place);
        }
        place
    }

    /// Empties a slot, and reinserts the run behind it so that no probe stops short.
    fn remove(&mut self, mut place: usize) {
        self.take(place);
        self.used -= 1;
        loop {
            place = self.after(place);
            let entry @ [key, _] = self.take(place);
            if key == EMPTY {
                return;
            }
            let new_place = self.place(key);
            if let Some(slot) = self.slots.get_mut(new_place) {
                *slot = entry;
            }
        }
    }

    fn take(&mut self, place: usize) -> [i64; 2] {
        self.slots.get_mut(place).map(core::mem::take).unwrap_or_default()
    }

    /// Two rounds of mixing, so that no stride of addresses piles up in one run of slots.
    fn home(&self, key: i64) -> usize {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let mixed = key.cast_unsigned().wrapping_mul(GOLDEN_RATIO);
        let hash = (mixed ^ mixed >> 32).wrapping_mul(GOLDEN_RATIO) >> 32;
        index(hash.wrapping_mul(self.slots.len() as u64) >> 32)
    }

    fn after(&self, place: usize) -> usize {
        if place + 1 < self.slots.len() { place + 1 } else { 0 }
    }
}

fn key(address: u64) -> i64 {
    (!address).cast_signed()
}
