//! The memory that firmware lends to a session.

use day21_core::{combat::puzzle, spring::Solver};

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
    /// A length of scratch that is enough for either puzzle's inputs. With more, the solver can
    /// learn more hulls from an unusual droid.
    pub const SCRATCH_WORDS: usize = if Solver::SCRATCH_WORDS > puzzle::SCRATCH_WORDS {
        Solver::SCRATCH_WORDS
    } else {
        puzzle::SCRATCH_WORDS
    };
}
