//! What compiled code assumes about each cell.
//!
//! Intcode indexes an array by rewriting an operand. In `1001,20,100,5, 4,0` the sum goes to cell
//! 5, which is the operand of the output. Cell 5 becomes *variable*, and the code reads it each
//! time. The other five cells are *copied* into the code, which is good only until they change.

/// The flag of a cell that the code holds a copy of. Compiled code tests it before a write.
pub const COPIED_INTO_CODE: u8 = 1;
/// The flag of a cell that the program writes, and that no code may copy.
const VARIABLE: u8 = 2;

#[derive(Default)]
pub struct Assumptions {
    /// One for each cell in use, at least.
    cell_flags: Vec<u8>,
    /// No cell from here on has a flag.
    flagged_end: usize,
    /// Each copied cell, with its value.
    copies: Vec<(u32, i64)>,
}

impl Assumptions {
    /// Makes room for the flags of this many cells.
    #[inline]
    pub fn cover(&mut self, cells: usize) {
        if cells > self.cell_flags.len() {
            std::hint::cold_path();
            // Unlike `resize`, this leaves the system to lend the pages only as they are touched.
            let old = std::mem::replace(&mut self.cell_flags, vec![0; cells]);
            self.cell_flags[..self.flagged_end].copy_from_slice(&old[..self.flagged_end]);
        }
    }

    #[inline]
    pub fn cell_flags(&self) -> &[u8] {
        &self.cell_flags
    }

    #[inline]
    pub fn is_copied(&self, cell: usize) -> bool {
        self.cell_flags.get(cell).is_some_and(|flags| flags & COPIED_INTO_CODE != 0)
    }

    #[inline]
    pub fn is_variable(&self, cell: usize) -> bool {
        self.cell_flags.get(cell).is_some_and(|flags| flags & VARIABLE != 0)
    }

    /// Makes room for this many copies at once, as growing by steps touches twice the pages.
    pub fn reserve_copies(&mut self, cells: usize) {
        self.copies.reserve(cells);
    }

    /// Lets the code copy a cell's value, unless the cell is variable.
    #[inline]
    pub fn copy(&mut self, cell: u32, value: i64) -> bool {
        let flags = &mut self.cell_flags[cell as usize];
        if *flags == 0 {
            *flags = COPIED_INTO_CODE;
            self.copies.push((cell, value));
            self.flagged_end = self.flagged_end.max(cell as usize + 1);
        }
        *flags & VARIABLE == 0
    }

    /// Keeps code from copying a cell. Code that already has must be dropped.
    #[inline]
    pub fn make_variable(&mut self, cell: usize) {
        self.cell_flags[cell] |= VARIABLE;
        self.flagged_end = self.flagged_end.max(cell + 1);
    }

    /// The copied cells that no longer hold the value that was copied.
    pub fn outdated(&self, read: impl Fn(u32) -> i64) -> Vec<usize> {
        let differing = self.copies.iter().filter(|&&(cell, value)| read(cell) != value);
        differing.map(|&(cell, _)| cell as usize).collect()
    }

    pub fn copied_end(&self) -> u32 {
        self.copies.iter().map(|&(cell, _)| cell + 1).max().unwrap_or(0)
    }

    pub fn copy_count(&self) -> usize {
        self.copies.len()
    }

    pub fn forget_copies(&mut self) {
        for (cell, _) in self.copies.drain(..) {
            self.cell_flags[cell as usize] &= VARIABLE;
        }
    }

    pub fn forget_all(&mut self) {
        self.forget_copies();
        self.cell_flags[..std::mem::take(&mut self.flagged_end)].fill(0);
    }
}
