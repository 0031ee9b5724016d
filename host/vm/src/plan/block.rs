//! The intermediate form: basic blocks of ops.

use std::ops::Range;

use day21_core::intcode::{
    Mode,
    engine::{Operand, Operation},
};

use super::frame::Frame;

/// Instructions that run one after another, through any unconditional jumps. Their fuel is paid,
/// and their frame checked, once at the start.
#[derive(Debug)]
pub struct Block {
    pub start: u32,
    /// Its place in the plan's ops.
    pub ops: Range<usize>,
    pub steps: u8,
    pub frame: Frame,
    /// The net change of the base, if it is a constant.
    pub shift: Option<i32>,
    /// Where the program goes on, unless the last op always leaves.
    pub next: Option<u32>,
}

/// An action, with what it takes to decline it.
#[derive(Clone, Copy, Debug)]
pub struct Op {
    pub action: Action,
    /// The address of its instruction.
    pub pc: u32,
    /// How many of the block's instructions come before that one.
    pub steps_before: u8,
    /// The modes of the instruction's operands.
    pub modes: [Mode; 3],
}

impl Op {
    /// Whether an indirect operand's cell holds an offset from the base, and not an address.
    pub fn is_offset(&self, cell: i32) -> bool {
        self.modes[(cell.cast_unsigned() - self.pc - 1) as usize] == Mode::Relative
    }
}

/// A fixed operand is among the cells in use, and a fixed destination is never copied into code.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    /// Declines, whatever the cells hold.
    Decline,
    /// Declines unless a variable instruction word holds what it did at compile time.
    Guard {
        cell: i32,
        value: i32,
    },
    Compute {
        operation: Operation,
        a: Operand,
        b: Operand,
        to: Operand,
    },
    /// Changes the base by a small constant.
    Shift(i32),
    /// Changes the base by any amount. It is the last op of its block, as are those below.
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
