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
//! Blocks may overlap, as 0 and 2 do. Each checks its [`Frame`] on entry. A jump from a block whose
//! frame covers the target's skips that check, so this loop runs with none.

mod block;
mod frame;
mod survey;
mod translate;

pub use block::{Action, Block, Op};
use day21_core::intcode::{Arithmetic, engine::Operand};
pub use frame::Frame;
use rustc_hash::FxHashMap;
pub use translate::MAX_CODE_ADDRESS;

use self::{survey::Survey, translate::Translator};
use crate::assumptions::Assumptions;

/// A plan stops growing at this many instructions. That caps the memory for its code.
const MAX_STEPS: u32 = 1 << 15;
/// With no more instructions than this, blocks run on through a join, and so repeat each other's
/// ends. That tail duplication makes faster code, and more of it.
const SMALL_PROGRAM: usize = 1_000;

#[derive(Debug, Default)]
pub struct Plan {
    /// In the order to lay them out: where it can be, a block is followed by its `next`.
    pub blocks: Vec<Block>,
    pub ops: Vec<Op>,
    pub arithmetic: Arithmetic,
    /// How many instructions its blocks hold.
    pub steps: u32,
    /// No cell from here on is copied into the code.
    pub copied_end: u32,
    /// The index of the block that starts at each address.
    starts: FxHashMap<u32, usize>,
}

impl Plan {
    /// Plans code for these cells, and records what it assumes of them.
    pub fn new(
        cells: &[i64],
        roots: &[u32],
        arithmetic: Arithmetic,
        assumptions: &mut Assumptions,
    ) -> Self {
        let mut plan = Self { arithmetic, ..Self::default() };
        let cells = &cells[..cells.len().min(MAX_CODE_ADDRESS as usize)];
        let Survey { instructions, arrivals, pointers } =
            Survey::new(cells, roots, MAX_STEPS as usize, assumptions);
        assumptions.reserve_copies(4 * instructions);
        let arrivals = if instructions > SMALL_PROGRAM { &arrivals[..] } else { &[] };
        let mut translator = Translator::new(cells, arrivals, assumptions);
        plan.explore(&mut translator, roots.iter().copied().chain(pointers).rev().collect());
        plan.ops = translator.ops;
        plan.copied_end = assumptions.copied_end();
        plan.hoist_frame_checks();
        plan
    }

    /// The index of the block that starts at this address.
    pub fn block_at(&self, address: u32) -> Option<usize> {
        self.starts.get(&address).copied()
    }

    fn explore(&mut self, translator: &mut Translator, mut pending: Vec<u32>) {
        while let (Some(start), ..MAX_STEPS) = (pending.pop(), self.steps) {
            if !translator.reaches(start) || self.starts.contains_key(&start) {
                continue;
            }
            let block = translator.block(start);
            pending.extend(successors(&block, &translator.ops));
            self.steps += u32::from(block.steps.max(1));
            self.starts.insert(start, self.blocks.len());
            self.blocks.push(block);
        }
    }

    /// Adds to each frame those of the blocks that follow it, where that needs no more tests.
    fn hoist_frame_checks(&mut self) {
        let tests = |frame: Frame| frame.written_groups().count().max(1);
        for index in (0..self.blocks.len()).rev() {
            for address in successors(&self.blocks[index], &self.ops) {
                let Block { frame, shift, .. } = self.blocks[index];
                if let Some(later) = self.block_at(address)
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
