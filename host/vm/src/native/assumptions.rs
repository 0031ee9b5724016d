//! What compiled code assumes about each cell.
//!
//! Intcode indexes an array by rewriting an operand. In `1001,20,100,5, 4,0` the sum goes to cell
//! 5, which is the operand of the output. Cell 5 becomes *variable*, and the code reads it each
//! time. The other five cells are *copied* into the code, which is good only until they change.
//!
//! An instruction word can be variable too. The code then compares it with each of the few
//! [`Words`] that have been seen there, and has a version of the instruction for each.

use bytemuck::allocation::try_zeroed_vec;
use day21_core::intcode::Instruction;
use rustc_hash::{FxHashMap, FxHashSet};

/// The flag of a cell that the code holds a copy of. Compiled code tests it before a write.
pub const COPIED_INTO_CODE: u8 = 1;
/// The flag of a cell that the program writes, and that no code may copy.
const VARIABLE: u8 = 2;
/// There are flags for this many more cells than were dense, so that a stack can grow.
const SPARE_FLAGS: usize = 4_096;
/// The most versions of one instruction. Any other word there is interpreted.
const MAX_WORDS: usize = 8;

/// For each variable cell that is run, the instruction words that it has held.
#[derive(Clone, Debug, Default)]
pub struct Words(FxHashMap<usize, Vec<i32>>);

impl Words {
    pub fn at(&self, cell: usize) -> &[i32] {
        self.0.get(&cell).map_or(&[], Vec::as_slice)
    }

    pub fn add(&mut self, cell: usize, word: i64) {
        if let Some(word) = self.as_new(cell, word) {
            self.0.entry(cell).or_default().push(word);
        }
    }

    fn as_new(&self, cell: usize, word: i64) -> Option<i32> {
        let (known, word) = (self.at(cell), Instruction::decode(word).and(word.try_into().ok())?);
        (known.len() < MAX_WORDS && !known.contains(&word)).then_some(word)
    }
}

#[derive(Debug, Default)]
pub struct Assumptions {
    cell_flags: Vec<u8>,
    /// The cells when they were compiled, up to the last that was copied.
    snapshot: Vec<i64>,
    pub words: Words,
}

impl Assumptions {
    pub fn new(cells: usize, variables: &FxHashSet<usize>, words: Words) -> Self {
        let mut cell_flags = vec![0; cells + SPARE_FLAGS];
        for &cell in variables.iter().filter(|&&cell| cell < cells) {
            cell_flags[cell] = VARIABLE;
        }
        Self { cell_flags, snapshot: Vec::new(), words }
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

    /// Lets the code copy a cell's value, unless the cell is variable.
    #[inline]
    pub fn copy(&mut self, cell: usize) -> bool {
        let flags = &mut self.cell_flags[cell];
        if *flags == 0 {
            *flags = COPIED_INTO_CODE;
        }
        *flags == COPIED_INTO_CODE
    }

    /// Keeps code from copying a cell, which none has copied yet.
    #[inline]
    pub fn make_variable(&mut self, cell: usize) {
        self.cell_flags[cell] = VARIABLE;
    }

    /// Ends the planning, with the cells that it read.
    pub fn take_snapshot(&mut self, cells: &[i64]) {
        let last = self.cell_flags[..cells.len()].iter().rposition(|&it| it == COPIED_INTO_CODE);
        self.snapshot = cells[..last.map_or(0, |last| last + 1)].to_vec();
    }

    /// No cell from here on is copied.
    pub fn copied_end(&self) -> usize {
        self.snapshot.len()
    }

    /// The copied cells that do not hold the value that was copied.
    pub fn outdated(&self, cells: &[i64]) -> impl Iterator<Item = usize> {
        let pairs = self.snapshot.iter().zip(cells).enumerate();
        pairs.filter(|&(at, (old, new))| old != new && self.is_copied(at)).map(|(at, _)| at)
    }

    /// Whether so much differs that nothing learned of one program would help the other.
    pub fn are_of_another_program(&self, cells: &[i64]) -> bool {
        let outdated = self.outdated(cells).count();
        let copies = || (0..self.copied_end()).filter(|&at| self.is_copied(at)).count();
        cells.len() < self.copied_end() || outdated > 0 && 8 * outdated >= copies()
    }

    /// Whether the code could have a version of the instruction at `pc` for this word, and has none.
    pub fn lacks_version_for(&self, pc: usize, word: i64) -> bool {
        self.is_variable(pc) && self.words.as_new(pc, word).is_some()
    }

    /// Makes `long` a longer copy of the flags, if a stack among `cells` has outgrown both.
    pub fn lengthen_flags(&self, long: &mut Vec<u8>, stack_end: usize, cells: &[i64]) {
        if (self.cell_flags.len().max(long.len())..=cells.len()).contains(&stack_end)
            && let Ok(flags) = try_zeroed_vec(2 * cells.len())
        {
            *long = flags;
            long[..self.copied_end()].copy_from_slice(&self.cell_flags[..self.copied_end()]);
        }
    }
}
