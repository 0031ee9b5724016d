//! The memory for desktops: full-width cells.

use super::{Memory, MemoryFull, index, table::Table};

/// A memory of 64-bit cells: an array for the lowest addresses and a table for all others.
#[derive(Debug)]
pub struct WideMemory<'a> {
    near: &'a mut [i64],
    far: Table<'a>,
    /// All near cells from here on are zero, so clearing need not touch them.
    extent: usize,
}

impl<'a> WideMemory<'a> {
    /// An empty memory. `near` holds the lowest addresses, and `far` the cells above them: see
    /// [`far_storage_for`](Self::far_storage_for).
    pub fn new(near: &'a mut [i64], far: &'a mut [i64]) -> Self {
        near.fill(0);
        far.fill(0);
        Self::from_zeroed(near, far)
    }

    /// As [`new`](Self::new), for slices that are all zero already. It does not touch them, so a
    /// large `vec![0; n]` costs only the pages that the program uses.
    pub fn from_zeroed(near: &'a mut [i64], far: &'a mut [i64]) -> Self {
        Self { near, far: Table::from_zeroed(far), extent: 0 }
    }

    /// How long `far` must be to hold this many cells.
    pub const fn far_storage_for(cells: usize) -> usize {
        Table::storage_for(cells)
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
        self.extent = self.extent.max(index(address) + 1);
        Ok(())
    }

    fn clear(&mut self) {
        self.near.iter_mut().take(self.extent).for_each(|cell| *cell = 0);
        self.extent = 0;
        self.far.clear();
    }
}
