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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::intcode::CacheSlot;

    /// Counts down from 1,000, with every opcode that the engines run, and then outputs 0.
    const LOOP: [i64; 34] = [
        109, 1, 1001, 32, -1, 32, 21102, 70_000, 3, 32, 109, 0, 1007, 32, 1, 33, 1008, 33, 0, 33,
        1106, 1, 0, 1005, 33, 2, 4, 32, 99, 0, 0, 0, 1_000, 0,
    ];
    const LOOP_STEPS: u64 = 1 + 7 * 1_000;

    /// How many sprints the loop takes. Without an engine it would be one for each step.
    fn sprints(mut memory: impl Memory) -> u64 {
        (0..).zip(LOOP).for_each(|(address, cell)| memory.write(address, cell).unwrap());
        let (registers, arithmetic) = (&mut Registers::default(), Arithmetic::Checked);
        let mut sprint = Sprint { registers, arithmetic, deadline: u64::MAX };
        let mut sprints = 1;
        while memory.sprint(&mut sprint).is_none() && sprint.registers.steps < LOOP_STEPS {
            crate::intcode::step::step(sprint.registers, &mut memory, arithmetic).unwrap();
            sprints += 1;
        }
        sprints
    }

    #[test]
    fn the_engines_leave_little_to_step() {
        assert_eq!(sprints(CompactMemory::new(&mut [0; 64], &mut [])), 1);
        assert_eq!(sprints(WideMemory::new(&mut [0; 64], &mut [])), LOOP_STEPS.div_ceil(65));
        let (mut near, mut slots, mut notes) = ([0; 64], [CacheSlot::EMPTY; 512], [0; 64]);
        assert_eq!(
            sprints(WideMemory::new(&mut near, &mut []).with_cache(&mut slots, &mut notes)),
            2
        );
    }
}
