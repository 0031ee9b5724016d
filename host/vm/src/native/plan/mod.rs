//! What to compile: the control-flow graph that can be reached from some roots, found depth first.
//! Nothing here names a processor.
//!
//! ```text
//!  0: 109,20          block 0    shift 20                   frame: writes 21
//!  2: 21201,1,-1,1               [rb+1] = [rb+1] + -1
//!  6: 1205,1,2                   branch to 2 if [rb+1], or go on at 9
//!  9: 99              block 9    decline
//!                     block 2    [rb+1] = [rb+1] + -1       frame: writes 1
//!                                branch to 2 if [rb+1], or go on at 9
//! ```
//!
//! Blocks may overlap, as 0 and 2 do. Each checks its [`StackFrame`] on entry. A jump from a block whose
//! frame covers the target's skips that check, so this loop runs with none.

mod block;
mod frame;
mod operand;
mod survey;
mod translate;

pub use block::{Action, Block, Op, Start};
use day21_core::intcode::Arithmetic;
pub use frame::StackFrame;
pub use operand::{Operand, Operation};
use rustc_hash::FxHashMap;
pub use translate::MAX_CODE_ADDRESS;

use self::{survey::Survey, translate::Translator};
use crate::native::assumptions::Assumptions;

/// A plan stops growing at this many instructions. That caps the memory for its code.
const MAX_INSTRUCTIONS: u32 = 1 << 18;
/// With no more instructions than this, blocks run on through a join, and so repeat each other's
/// ends. That tail duplication makes faster code, and more of it.
const SMALL_PROGRAM: usize = 1_000;

/// What code is compiled for, apart from the cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CompileOptions {
    pub arithmetic: Arithmetic,
    pub far_cells: FarCells,
}

/// How code reaches cells past the dense ones. Only a program that uses them pays for that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FarCells {
    #[default]
    Declined,
    /// A computed address that is not dense is looked for in the window.
    DataInWindow,
    /// As for data, and the stack's frames lie in the window too.
    StackInWindow,
}

#[derive(Debug, Default)]
pub struct Plan {
    /// In the order to lay them out: where it can be, a block is followed by its `next`.
    pub blocks: Vec<Block>,
    pub ops: Vec<Op>,
    pub options: CompileOptions,
    pub assumptions: Assumptions,
    /// How many instructions its blocks hold.
    pub instructions: u32,
    /// The index of the block that starts at each address.
    starts: FxHashMap<Start, usize>,
}

impl Plan {
    /// Plans code for these cells, and records what it assumes of them.
    pub fn new(
        cells: &[i64],
        roots: &[u32],
        options: CompileOptions,
        mut assumptions: Assumptions,
    ) -> Self {
        let mut plan = Self { options, ..Self::default() };
        let Survey { instructions, arrivals, pointers } =
            Survey::new(cells, roots, MAX_INSTRUCTIONS as usize, &mut assumptions);
        let arrivals = if instructions > SMALL_PROGRAM { &arrivals[..] } else { &[] };
        let mut translator = Translator::new(cells, arrivals, &mut assumptions);
        let starts = roots.iter().copied().chain(pointers).rev().map(Start::from);
        plan.explore(&mut translator, starts.collect());
        plan.ops = translator.ops;
        assumptions.take_snapshot(cells);
        plan.assumptions = assumptions;
        plan.hoist_frame_checks();
        plan
    }

    /// A generous bound on the memory that compiling this many cells takes.
    pub fn most_bytes_for(cells: usize) -> usize {
        16 * cells + 768 * (cells / 4).min(MAX_INSTRUCTIONS as usize)
    }

    /// The index of the block that starts there.
    pub fn block_at(&self, start: Start) -> Option<usize> {
        self.starts.get(&start).copied()
    }

    fn explore(&mut self, translator: &mut Translator, mut pending: Vec<Start>) {
        while let (Some(start), ..MAX_INSTRUCTIONS) = (pending.pop(), self.instructions) {
            if !translator.reaches(start.pc) || self.starts.contains_key(&start) {
                continue;
            }
            let block = translator.block(start);
            pending.append(&mut translator.versions);
            pending.extend(successors(&block, &translator.ops).map(Start::from));
            self.instructions += u32::from(block.steps.max(1));
            self.starts.insert(start, self.blocks.len());
            self.blocks.push(block);
        }
    }

    /// Adds to each frame those of the blocks that follow it, where that needs no more tests.
    fn hoist_frame_checks(&mut self) {
        let tests = |frame: StackFrame| frame.written_groups().count().max(1);
        for index in (0..self.blocks.len()).rev() {
            for address in successors(&self.blocks[index], &self.ops) {
                let Block { frame, shift, .. } = self.blocks[index];
                if let Some(later) = self.block_at(address.into())
                    && let Some(both) = frame.with(self.blocks[later].frame, shift)
                    && tests(both) <= tests(frame)
                {
                    self.blocks[index].frame = both;
                }
            }
        }
    }
}

/// The constant addresses at which the program can go on after a block, with its `next` last.
fn successors(block: &Block, ops: &[Op]) -> impl Iterator<Item = u32> + use<> {
    let target = match ops[block.ops.clone()].last().map(|op| op.action) {
        Some(Action::Branch { target: Operand::Constant(target), .. }) => target.try_into().ok(),
        _ => None,
    };
    target.into_iter().chain(block.next)
}
