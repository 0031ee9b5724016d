//! Where cells are kept. How wide a cell is stored is each memory's own business.

mod compact;
mod table;
mod wide;

use core::fmt;

use super::{Arithmetic, Registers, Stop};

pub use compact::CompactMemory;
pub(super) use compact::WIDE;
pub use wide::WideMemory;

/// Cells of 64 bits, all zero until written.
///
/// A program gives the same results on every memory, or meets
/// [`FaultKind::MemoryLimit`](super::FaultKind::MemoryLimit). Use [`WideMemory`] on a desktop and
/// [`CompactMemory`] on a chip, or implement this trait to watch or page a program's cells.
pub trait Memory {
    /// The cell at any address.
    fn read(&self, address: u64) -> i64;

    /// Sets a cell.
    ///
    /// # Errors
    /// If there is no room for it. The memory must then be unchanged.
    fn write(&mut self, address: u64, value: i64) -> Result<(), MemoryFull>;

    /// Sets every cell to zero.
    fn clear(&mut self);

    /// Runs as many instructions as this memory's own engine can. Unless the program pauses, the
    /// next one is left to `step`.
    #[doc(hidden)]
    fn sprint(&mut self, _: &mut Sprint) -> Option<Stop> {
        None
    }
}

/// What an engine needs of a machine. Other crates cannot name it, so they cannot have engines.
pub struct Sprint<'a> {
    pub(super) registers: &'a mut Registers,
    pub(super) arithmetic: Arithmetic,
    /// The step count at which the fuel runs out.
    pub(super) deadline: u64,
}

impl Sprint<'_> {
    #[inline]
    pub(super) fn fuel_left(&self) -> u64 {
        self.deadline.wrapping_sub(self.registers.steps)
    }
}

/// A memory had no room for a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct MemoryFull;

impl fmt::Display for MemoryFull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the Intcode memory is full")
    }
}

impl core::error::Error for MemoryFull {}

/// An address as a slice index. `as usize` would alias far addresses on a 32-bit chip.
#[inline]
pub(super) fn index(address: u64) -> usize {
    usize::try_from(address).unwrap_or(usize::MAX)
}
