//! The memory that firmware lends to a session.

use day21_core::spring::Solver;

/// The memory that a [`Session`](super::Session) works in. Its content does not matter.
#[derive(Debug)]
pub struct Ram<'a> {
    /// Intcode cells. A puzzle's droid needs about 2,150.
    pub cells: &'a mut [i32],
    /// The side table for wide and far cells: see
    /// [`CompactMemory::side_storage_for`](day21_core::intcode::CompactMemory::side_storage_for).
    pub side: &'a mut [i64],
    /// For solving: see [`SCRATCH_WORDS`](Self::SCRATCH_WORDS).
    pub scratch: &'a mut [u32],
}

impl Ram<'_> {
    /// A length of scratch that is enough for either puzzle. With more, the solver can learn
    /// more hulls from an unusual droid.
    pub const SCRATCH_WORDS: usize = Solver::SCRATCH_WORDS;
}

/// A session's [`Ram`] in one value, for a `static`: `CELLS` Intcode cells, a side table of `SIDE`
/// words, and scratch for both puzzles.
#[derive(Debug)]
pub struct Buffers<const CELLS: usize, const SIDE: usize = 32> {
    cells: [i32; CELLS],
    side: [i64; SIDE],
    scratch: [u32; Ram::SCRATCH_WORDS],
}

impl<const CELLS: usize, const SIDE: usize> Buffers<CELLS, SIDE> {
    /// All zeros, so that a `static` takes no flash.
    pub const EMPTY: Self = Self { cells: [0; _], side: [0; _], scratch: [0; _] };

    /// Lends the buffers out.
    pub const fn ram(&mut self) -> Ram<'_> {
        Ram { cells: &mut self.cells, side: &mut self.side, scratch: &mut self.scratch }
    }
}
