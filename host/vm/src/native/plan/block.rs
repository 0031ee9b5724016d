//! The intermediate form: basic blocks of ops.

use std::ops::Range;

use super::{
    frame::StackFrame,
    operand::{Operand, Operation},
};

/// Where a block starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Start {
    pub pc: u32,
    /// Which of the words that a variable cell there has held. All jumps lead to version 0.
    pub version: u8,
}

impl From<u32> for Start {
    fn from(pc: u32) -> Self {
        Self { pc, version: 0 }
    }
}

/// Instructions that run one after another, through any unconditional jumps. Their fuel is paid,
/// and their frame checked, once at the start.
#[derive(Debug)]
pub struct Block {
    pub start: Start,
    /// Its place in the plan's ops.
    pub ops: Range<usize>,
    pub steps: u8,
    pub frame: StackFrame,
    /// The net change of the base, if it is a constant.
    pub shift: Option<i32>,
    /// Where the program goes on, unless the last op always leaves.
    pub next: Option<u32>,
}

/// An action, with what it takes to decline it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Op {
    pub action: Action,
    /// The address of its instruction.
    pub pc: u32,
    /// How many of the block's instructions come before that one.
    pub steps_before: u8,
    /// Which of the instruction's operands are in relative mode.
    pub relative: [bool; 3],
}

impl Op {
    /// Whether an indirect operand's cell holds an offset from the base, and not an address.
    pub fn is_offset(&self, cell: i32) -> bool {
        self.relative[(cell.cast_unsigned() - self.pc - 1) as usize]
    }
}

/// A fixed operand is dense, and a fixed destination is never copied into code.
#[derive(Clone, Copy, Debug, Default)]
pub enum Action {
    /// Declines, whatever the cells hold.
    #[default]
    Decline,
    /// Unless a variable cell holds this instruction word, goes on with the next version or declines.
    Guard {
        word: i32,
        version: u8,
    },
    Compute {
        operation: Operation,
        a: Operand,
        b: Operand,
        to: Operand,
    },
    /// Changes the base by a small constant.
    Shift(i32),
    /// Changes the base by any amount. It ends its block, as do the next three.
    AdjustBase(Operand),
    /// Jumps if `condition` is as true as `jumps_on`.
    Branch {
        condition: Operand,
        jumps_on: bool,
        target: Operand,
    },
    /// Jumps to an address that is not constant, as a return does.
    Jump(Operand),
    Output(Operand),
    /// Stores the waiting input, or pauses. It starts its block, so the program can resume there.
    Input(Operand),
}
