//! From the cells at one address to a block.

use day21_core::intcode::{Instruction, Mode, Opcode};

use super::{
    block::{Action, Block, Op, Start},
    frame::StackFrame,
    operand::{
        Operand::{self, Constant, Fixed, Indirect, Relative},
        Operation,
    },
};
use crate::native::assumptions::Assumptions;

/// No code is compiled, and no operand is fixed, from this address on.
pub const MAX_CODE_ADDRESS: u32 = 1 << 24;
/// A block needs fuel for all its instructions, so this is the most that a run's end leaves over.
const MAX_BLOCK_STEPS: u8 = 32;
const MAX_SHIFT: u32 = 1 << 20;

pub struct Translator<'a> {
    cells: &'a [i64],
    arrivals: &'a [u8],
    assumptions: &'a mut Assumptions,
    pub ops: Vec<Op>,
    /// Other versions of instructions, which guards have led to.
    pub versions: Vec<Start>,
    block: Block,
    // Those of the instruction in hand.
    pc: u32,
    modes: [Mode; 3],
}

impl<'a> Translator<'a> {
    pub fn new(cells: &'a [i64], arrivals: &'a [u8], assumptions: &'a mut Assumptions) -> Self {
        Self {
            cells,
            arrivals,
            assumptions,
            ops: Vec::with_capacity(cells.len().min(1 << 16)),
            versions: Vec::new(),
            block: empty_block(Start::default(), 0),
            pc: 0,
            modes: [Mode::Position; 3],
        }
    }

    /// Whether a whole instruction at this address would be within the cells.
    pub fn reaches(&self, pc: u32) -> bool {
        pc as usize + 4 <= self.cells.len()
    }

    pub fn block(&mut self, start: Start) -> Block {
        (self.block, self.pc) = (empty_block(start, self.ops.len()), start.pc);
        loop {
            let Some(goes_on) = self.instruction() else {
                self.push(Action::Decline);
                break;
            };
            self.block.steps += 1;
            if !goes_on || self.block.steps == MAX_BLOCK_STEPS || self.must_start_block() {
                let always_leaves = matches!(self.last_action(), Some(Action::Jump(_)));
                self.block.next = (!always_leaves).then_some(self.pc);
                break;
            }
        }
        self.block.ops.end = self.ops.len();
        std::mem::replace(&mut self.block, empty_block(Start::default(), 0))
    }

    /// Translates one instruction and moves past it. Gives whether the block can go on, or `None`
    /// if the instruction must be declined.
    fn instruction(&mut self) -> Option<bool> {
        let Instruction { opcode, modes } = Instruction::decode(self.word()?)?;
        self.modes = modes;
        let (mut operands, mut following) = ([Constant(0); 3], self.pc + 1);
        for (n, operand) in operands.iter_mut().enumerate().take(opcode.operands()) {
            let is_written = opcode.writes() && n + 1 == opcode.operands();
            *operand = self.operand(following, modes[n], is_written)?;
            following += 1;
        }

        let action = match (opcode, operands) {
            (Opcode::JumpIfTrue | Opcode::JumpIfFalse, [condition, target, _]) => {
                return self.jump(condition, opcode == Opcode::JumpIfTrue, target, following);
            }
            (Opcode::AdjustBase, [Constant(by), ..]) if by.unsigned_abs() < MAX_SHIFT => {
                self.block.shift = self.block.shift.map(|shift| shift + by);
                Action::Shift(by)
            }
            (Opcode::AdjustBase, [by, ..]) => {
                self.block.shift = None;
                Action::AdjustBase(by)
            }
            (Opcode::Input, [to, ..]) => Action::Input(to),
            (Opcode::Output, [value, ..]) => Action::Output(value),
            (_, [a, b, to]) => {
                let (operation, a, b) = Operation::simplest(opcode, a, b)?;
                Action::Compute { operation, a, b, to }
            }
        };
        self.push(action);
        self.pc = following;
        Some(!matches!(action, Action::AdjustBase(_) | Action::Output(_)))
    }

    /// The instruction word to compile, with its guard if it is variable.
    fn word(&mut self) -> Option<i64> {
        let cell = self.pc as usize;
        let word = self.reaches(self.pc).then(|| self.cells[cell])?;
        if self.assumptions.copy(cell) {
            return Some(word);
        }
        self.assumptions.words.add(cell, word);
        let version = if self.block.steps == 0 { self.block.start.version } else { 0 };
        let (&word, others) = self.assumptions.words.at(cell)[version.into()..].split_first()?;
        if !others.is_empty() {
            self.versions.push(Start { pc: self.pc, version: version + 1 });
        }
        self.push(Action::Guard { word, version });
        Some(word.into())
    }

    fn jump(
        &mut self,
        condition: Operand,
        jumps_on: bool,
        target: Operand,
        following: u32,
    ) -> Option<bool> {
        if matches!(target, Constant(..0)) {
            return None;
        }
        let (next, action) = match (condition, target) {
            (Constant(value), _) if (value != 0) != jumps_on => (following, None),
            (Constant(_), Constant(target)) => (target.cast_unsigned(), None),
            (Constant(_), _) => (following, Some(Action::Jump(target))),
            _ => (following, Some(Action::Branch { condition, jumps_on, target })),
        };
        if let Some(action) = action {
            self.push(action);
        }
        self.pc = next;
        Some(action.is_none())
    }

    fn operand(&mut self, cell: u32, mode: Mode, is_written: bool) -> Option<Operand> {
        Some(match Operand::new(mode, cell.cast_signed(), self.copy(cell)) {
            _ if is_written && mode == Mode::Immediate => return None,
            Fixed(address) if !self.fix(address.cast_unsigned() as usize, is_written) => {
                Indirect(cell.cast_signed())
            }
            Relative(offset) => {
                self.block.frame.add(offset.saturating_add(self.block.shift?), is_written);
                Relative(offset)
            }
            operand => operand,
        })
    }

    /// Whether a cell can be reached with no check. If not, it is treated as a computed address.
    fn fix(&mut self, cell: usize, is_written: bool) -> bool {
        let is_safe = cell < self.cells.len() && !(is_written && self.assumptions.is_copied(cell));
        if is_safe && is_written {
            self.assumptions.make_variable(cell);
        }
        is_safe
    }

    /// The value of a cell, if the code may hold a copy of it.
    fn copy(&mut self, cell: u32) -> Option<i32> {
        let value = self.cells[cell as usize];
        i32::try_from(value).ok().filter(|_| self.assumptions.copy(cell as usize))
    }

    /// Whether paths join at the next instruction, or the program may have to wait there.
    fn must_start_block(&self) -> bool {
        let pc = self.pc as usize;
        self.arrivals.get(pc).is_some_and(|&paths| paths > 1)
            || self.cells.get(pc).is_some_and(|word| word % 100 == Opcode::Input as i64)
    }

    fn last_action(&self) -> Option<Action> {
        self.ops[self.block.ops.start..].last().map(|op| op.action)
    }

    fn push(&mut self, action: Action) {
        self.ops.push(Op {
            action,
            pc: self.pc,
            steps_before: self.block.steps,
            relative: self.modes.map(|mode| mode == Mode::Relative),
        });
    }
}

fn empty_block(start: Start, first_op: usize) -> Block {
    let (ops, frame) = (first_op..first_op, StackFrame::default());
    Block { start, ops, steps: 0, frame, shift: Some(0), next: None }
}
