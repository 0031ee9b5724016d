//! The memory for chips: half-width cells.

use super::table::Table;
use crate::intcode::{
    engine::{WIDE, run_direct},
    seam::{Memory, MemoryFull, index},
    state::{Run, Stop},
};

/// A memory of 32-bit cells, with a side table for the few that need more.
///
/// A springdroid needs 17 KB as `i64`, and 8.5 KB here. Results are still exact to 64 bits: a
/// value that does not fit, or a cell beyond the array, goes to the side table.
#[derive(Debug)]
pub struct CompactMemory<'a> {
    pub(super) cells: &'a mut [i32],
    pub(super) side: Table<'a>,
}

impl<'a> CompactMemory<'a> {
    /// An empty memory. `cells` holds the lowest addresses, and `side` all that they cannot:
    /// see [`side_storage_for`](Self::side_storage_for).
    pub fn new(cells: &'a mut [i32], side: &'a mut [i64]) -> Self {
        cells.fill(0);
        Self { cells, side: Table::new(side) }
    }

    /// How long `side` must be to hold this many wide or far cells.
    pub const fn side_storage_for(cells: usize) -> usize {
        Table::storage_for(cells)
    }

    /// Exchanges the array for another, which is not cleared.
    pub(super) const fn swap_cells(&mut self, cells: &'a mut [i32]) -> &'a mut [i32] {
        core::mem::replace(&mut self.cells, cells)
    }

    /// The value as the array stores it, unless it needs the side table.
    pub(super) fn narrow(value: i64) -> Option<i32> {
        i32::try_from(value).ok().filter(|&narrow| narrow != WIDE)
    }
}

impl Memory for CompactMemory<'_> {
    fn read(&self, address: u64) -> i64 {
        match self.cells.get(index(address)) {
            Some(&WIDE) | None => self.side.get(address),
            Some(&value) => value.into(),
        }
    }

    fn write(&mut self, address: u64, value: i64) -> Result<(), MemoryFull> {
        let Some(cell) = self.cells.get_mut(index(address)) else {
            return self.side.set(address, value);
        };
        let narrow = Self::narrow(value);
        if narrow.is_none() || *cell == WIDE {
            self.side.set(address, if narrow.is_none() { value } else { 0 })?;
        }
        *cell = narrow.unwrap_or(WIDE);
        Ok(())
    }

    fn clear(&mut self) {
        self.cells.fill(0);
        self.side.clear();
    }

    fn run_fast(&mut self, run: &mut Run) -> Option<Stop> {
        run_direct(&mut *self.cells, run);
        None
    }
}
