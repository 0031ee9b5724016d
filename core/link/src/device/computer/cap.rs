//! A limit on memory that is tighter than the board's own.

use day21_core::intcode::{MemoryFull, WideMemory};

/// Counts cells as a desktop machine does, so that a program meets the limit at the same step.
#[derive(Clone, Copy)]
pub(super) struct Cap {
    /// Addresses below this are free to use.
    near: usize,
    /// How many more of the other cells may be other than zero.
    far_left: usize,
}

impl Cap {
    pub const fn new(cells: u32) -> Self {
        let (near, far_left) = WideMemory::near_and_far(cells as usize);
        Self { near, far_left }
    }

    /// What is left of the cap once a cell has gone from `old` to `new`.
    pub fn after(self, address: u64, old: i64, new: i64) -> Result<Self, MemoryFull> {
        if address < self.near as u64 {
            return Ok(self);
        }
        let far_left = (self.far_left + usize::from(old != 0)).checked_sub((new != 0).into());
        Ok(Self { far_left: far_left.ok_or(MemoryFull)?, ..self })
    }
}
