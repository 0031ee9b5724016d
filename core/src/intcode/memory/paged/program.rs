//! Where a paged memory's fresh cells come from.

/// Cells that can be read in any order, and never change. A slice of integers will do;
/// implement this for a program that is compressed, or on a flash chip of its own.
pub trait Program {
    /// The cell at this address, or 0 past the end. Calls tend to come in rising runs of eight.
    fn cell(&self, address: usize) -> i64;
}

impl<C: Copy + Into<i64>> Program for &[C] {
    fn cell(&self, address: usize) -> i64 {
        self.get(address).map_or(0, |&cell| cell.into())
    }
}

/// The first cells of a program. A program cannot be erased, so a memory that is cleared hides it.
#[derive(Debug)]
pub(super) struct Prefix<P> {
    pub program: P,
    pub length: usize,
}

impl<P: Program> Program for Prefix<P> {
    fn cell(&self, address: usize) -> i64 {
        if address < self.length { self.program.cell(address) } else { 0 }
    }
}
