//! The memory for desktops: full-width cells.

use core::cell::Cell;

use super::{Memory, MemoryFull, Sprint, index, table::Table};
use crate::intcode::{
    CacheSlot, Stop,
    trace::{self, Cache, Traces},
};

/// A memory of 64-bit cells: an array for the lowest addresses and a table for all others.
#[derive(Debug)]
pub struct WideMemory<'a> {
    near: &'a mut [i64],
    far: Table<'a>,
    /// No near cell from here on has been used, so clearing need not touch them.
    extent: Cell<usize>,
    cache: Cache<'a>,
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
        Self { near, far: Table::from_zeroed(far), extent: Cell::new(0), cache: Cache::default() }
    }

    /// Lends the room that the fast engine needs. Results are the same with any amount or none.
    ///
    /// `slots` holds recorded code: four for each cell of the program is ample. `notes` has one
    /// entry for each address that may hold code, and must be all zero.
    ///
    /// ```
    /// use day21_core::intcode::{CacheSlot, Machine, Stop, WideMemory};
    ///
    /// let (mut near, mut slots, mut notes) = ([0; 64], [CacheSlot::EMPTY; 256], [0; 64]);
    /// let memory = WideMemory::new(&mut near, &mut []).with_cache(&mut slots, &mut notes);
    /// let mut machine = Machine::new(memory);
    /// machine.load([1001, 8, -1, 8, 1005, 8, 0, 99, 1_000_000])?; // counts down
    /// assert_eq!(machine.run(&mut 3_000_000)?, Stop::Halted);
    /// assert_eq!(machine.registers().steps, 2_000_001);
    /// # Ok::<(), Box<dyn core::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_cache(self, slots: &'a mut [CacheSlot], notes: &'a mut [u32]) -> Self {
        Self { cache: Cache::from_zeroed(slots, notes), ..self }
    }

    /// How long `far` must be to hold this many cells.
    pub const fn far_storage_for(cells: usize) -> usize {
        Table::storage_for(cells)
    }

    #[cold]
    fn read_unused_or_far(&self, address: u64) -> i64 {
        if index(address) < self.near.len() {
            self.reach(index(address));
        }
        self.far.get(address)
    }

    /// Brings a near cell within the engine's reach, with a margin for a growing stack or array.
    #[inline]
    fn reach(&self, cell: usize) {
        if cell >= self.extent.get() {
            core::hint::cold_path();
            self.extent.set((cell + cell / 2 + 512).min(self.near.len()));
        }
    }

    #[inline]
    pub(in crate::intcode) fn cache(&mut self) -> &mut Cache<'a> {
        &mut self.cache
    }

    /// The cells that the engine may write without going through [`Memory::write`].
    #[inline]
    pub(in crate::intcode) fn cells_and_traces(&mut self) -> (&mut [i64], Traces<'_>) {
        (self.near.get_mut(..self.extent.get()).unwrap_or_default(), self.cache.traces())
    }
}

impl Memory for WideMemory<'_> {
    #[inline]
    fn read(&self, address: u64) -> i64 {
        match self.near.get(index(address)) {
            Some(&value) if index(address) < self.extent.get() => value,
            _ => self.read_unused_or_far(address),
        }
    }

    #[inline]
    fn write(&mut self, address: u64, value: i64) -> Result<(), MemoryFull> {
        let at = index(address);
        if self.cache.traces().is_baked(at) {
            self.cache.make_variable(address);
        }
        let Some(cell) = self.near.get_mut(at) else { return self.far.set(address, value) };
        *cell = value;
        self.reach(at);
        Ok(())
    }

    fn clear(&mut self) {
        self.near.iter_mut().take(self.extent.take()).for_each(|cell| *cell = 0);
        self.far.clear();
        self.cache.clear();
    }

    #[inline]
    fn sprint(&mut self, sprint: &mut Sprint) -> Option<Stop> {
        trace::sprint(self, sprint)
    }
}
