//! The trait between a machine and its cells, through which a memory also brings its engine.

use core::fmt;

use super::state::{Run, Stop};

/// Cells of 64 bits, all zero until written.
///
/// A program gives the same results on every memory, or meets
/// [`FaultKind::MemoryLimit`](super::FaultKind::MemoryLimit). Implement this trait to watch a
/// program's cells, or to keep them in a way of your own.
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

    /// Runs as many instructions as this memory's [engine](super::engine) can, which by default is
    /// none. It gives the output, or the need for input, at which it paused. After `None` the
    /// machine runs one plain step, and calls this again.
    ///
    /// An engine leaves every fault, and the halt, to that step. Its writes need not pass through
    /// [`write`](Self::write), so a wrapper that watches writes must not forward this call.
    fn run_fast(&mut self, _run: &mut Run) -> Option<Stop> {
        None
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
