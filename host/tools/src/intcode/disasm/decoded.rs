//! One instruction, with its operands.

use std::fmt;

use day21_core::intcode::{Instruction, Memory, Mode, Opcode};

use crate::intcode::asm::syntax::mnemonic;

/// An instruction with its operands.
#[derive(Clone, Copy)]
pub struct Decoded {
    /// What it does.
    pub opcode: Opcode,
    /// Whether the word has no digits beyond those that the assembler writes.
    pub is_canonical: bool,
    operands: [(Mode, i64); 3],
}

impl Decoded {
    /// The most cells that an instruction takes.
    pub const MAX_SIZE: usize = 4;

    /// The instruction that these cells start with, if it is whole and can run.
    pub fn new(cells: &[i64]) -> Option<Self> {
        let (&word, rest) = cells.split_first()?;
        let instruction @ Instruction { opcode, modes } = Instruction::decode(word)?;
        let values = rest.get(..opcode.operands())?;
        let operands = std::array::from_fn(|n| (modes[n], values.get(n).copied().unwrap_or(0)));
        let decoded = Self { opcode, is_canonical: instruction.word() == word, operands };
        (!matches!(decoded.destination(), Some((Mode::Immediate, _)))).then_some(decoded)
    }

    /// The instruction at an address of a running program.
    pub fn at(memory: &dyn Memory, address: u64) -> Option<Self> {
        Self::new(&[0, 1, 2, 3].map(|offset| memory.read(address + offset)))
    }

    /// How many cells it takes.
    pub fn size(&self) -> usize {
        1 + self.opcode.operands()
    }

    /// Each operand's mode and cell.
    pub fn operands(&self) -> &[(Mode, i64)] {
        &self.operands[..self.opcode.operands()]
    }

    /// The operands that are read.
    pub fn sources(&self) -> &[(Mode, i64)] {
        &self.operands[..self.opcode.operands() - usize::from(self.opcode.writes())]
    }

    /// The operand that it writes to.
    pub fn destination(&self) -> Option<(Mode, i64)> {
        self.operands().last().copied().filter(|_| self.opcode.writes())
    }

    /// The operand that it jumps to.
    pub fn jump_target(&self) -> Option<(Mode, i64)> {
        let jumps = matches!(self.opcode, Opcode::JumpIfTrue | Opcode::JumpIfFalse);
        jumps.then_some(self.operands[1])
    }

    /// Whether a jump is taken, where its condition is a constant.
    pub fn is_taken(&self) -> Option<bool> {
        let (mode, condition) = self.jump_target().and(Some(self.operands[0]))?;
        (mode == Mode::Immediate).then_some((condition != 0) == (self.opcode == Opcode::JumpIfTrue))
    }

    /// For `add x, 0`, `mul 1, x` and the like: the index of the operand `x`, and its value.
    pub fn stored_constant(&self) -> Option<(usize, i64)> {
        let neutral = match self.opcode {
            Opcode::Add => 0,
            Opcode::Multiply => 1,
            _ => return None,
        };
        match self.operands {
            [(Mode::Immediate, a), (Mode::Immediate, b), _] if b == neutral => Some((0, a)),
            [(Mode::Immediate, a), (Mode::Immediate, b), _] if a == neutral => Some((1, b)),
            _ => None,
        }
    }

    /// Its assembly, where `name` may give a symbol for the operand of each index.
    pub fn spell(&self, name: impl Fn(usize) -> Option<String>) -> String {
        let operands = self.operands().iter().enumerate().map(|(index, &(mode, value))| {
            let symbol = || name(index).unwrap_or_else(|| value.to_string());
            match mode {
                Mode::Immediate => symbol(),
                Mode::Position => format!("[{}]", symbol()),
                Mode::Relative if value == 0 => "[rb]".into(),
                Mode::Relative if value < 0 => format!("[rb - {}]", value.unsigned_abs()),
                Mode::Relative => format!("[rb + {value}]"),
            }
        });
        let operands = operands.collect::<Vec<_>>().join(", ");
        format!("{:<3} {operands}", mnemonic(self.opcode)).trim_end().into()
    }
}

impl fmt::Display for Decoded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.spell(|_| None))
    }
}
