//! Full-width cells, for a 64-bit processor with no allocator.

use super::table::Table;
use crate::intcode::{
    engine::run_direct,
    seam::{Memory, MemoryFull, index},
    state::{Run, Stop},
};

/// A far cell takes nearly three times the room of a near one.
const MAX_FAR_CELLS: usize = 2_000_000;

/// A memory of 64-bit cells: an array for the lowest addresses and a table for all others.
#[derive(Debug)]
pub struct WideMemory<'a> {
    near: &'a mut [i64],
    far: Table<'a>,
}

impl<'a> WideMemory<'a> {
    /// An empty memory. `near` holds the lowest addresses, and `far` the cells above them: see
    /// [`far_storage_for`](Self::far_storage_for).
    pub fn new(near: &'a mut [i64], far: &'a mut [i64]) -> Self {
        near.fill(0);
        Self { near, far: Table::new(far) }
    }

    /// How long `far` must be to hold this many cells.
    pub const fn far_storage_for(cells: usize) -> usize {
        Table::storage_for(cells)
    }

    /// How a limit on cells is shared between near and far ones: half may be at any address, up to
    /// two million. Machines that split a limit so all reach it at the same step.
    pub const fn near_and_far(cells: usize) -> (usize, usize) {
        let far = if cells / 2 < MAX_FAR_CELLS { cells / 2 } else { MAX_FAR_CELLS };
        (cells - far, far)
    }
}

impl Memory for WideMemory<'_> {
    #[inline]
    fn read(&self, address: u64) -> i64 {
        self.near.get(index(address)).copied().unwrap_or_else(|| self.far.get(address))
    }

    #[inline]
    fn write(&mut self, address: u64, value: i64) -> Result<(), MemoryFull> {
        let Some(cell) = self.near.get_mut(index(address)) else {
            return self.far.set(address, value);
        };
        *cell = value;
        Ok(())
    }

    fn clear(&mut self) {
        self.near.fill(0);
        self.far.clear();
    }

    fn run_fast(&mut self, run: &mut Run) -> Option<Stop> {
        run_direct(&mut *self.near, run);
        None
    }
}
