//! Instruction words: their opcodes and operand modes.

use super::FaultKind;

/// What an instruction does with its operands `a`, `b` and `c`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Opcode {
    /// `c = a + b`
    Add = 1,
    /// `c = a * b`
    Multiply = 2,
    /// `a = input`
    Input = 3,
    /// Outputs `a`.
    Output = 4,
    /// Jumps to `b` unless `a` is 0.
    JumpIfTrue = 5,
    /// Jumps to `b` if `a` is 0.
    JumpIfFalse = 6,
    /// `c = a < b`
    LessThan = 7,
    /// `c = a == b`
    Equals = 8,
    /// `base += a`
    AdjustBase = 9,
    /// Ends the program.
    Halt = 99,
}

impl Opcode {
    /// How many cells follow the instruction word.
    pub const fn operands(self) -> usize {
        match self {
            Self::Halt => 0,
            Self::Input | Self::Output | Self::AdjustBase => 1,
            Self::JumpIfTrue | Self::JumpIfFalse => 2,
            Self::Add | Self::Multiply | Self::LessThan | Self::Equals => 3,
        }
    }

    /// Whether the last operand is written to.
    pub const fn writes(self) -> bool {
        self.operands() == 3 || matches!(self, Self::Input)
    }

    const fn from_digits(digits: u32) -> Option<Self> {
        Some(match digits {
            1 => Self::Add,
            2 => Self::Multiply,
            3 => Self::Input,
            4 => Self::Output,
            5 => Self::JumpIfTrue,
            6 => Self::JumpIfFalse,
            7 => Self::LessThan,
            8 => Self::Equals,
            9 => Self::AdjustBase,
            99 => Self::Halt,
            _ => return None,
        })
    }
}

/// How an operand's cell is understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Mode {
    /// It is an address.
    Position = 0,
    /// It is the value itself.
    Immediate = 1,
    /// It is an offset from the relative base.
    Relative = 2,
}

/// A decoded instruction word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Instruction {
    /// What it does.
    pub opcode: Opcode,
    /// The modes of its operands. Those past [`Opcode::operands`] are [`Mode::Position`].
    pub modes: [Mode; 3],
}

impl Instruction {
    /// Decodes a word, or gives `None` for an invalid opcode or mode. Digits beyond the
    /// instruction's operands are ignored, as the machine ignores them.
    ///
    /// ```
    /// use day21_core::intcode::{Instruction, Mode, Opcode};
    ///
    /// let output = Instruction::decode(10_204).unwrap();
    /// assert_eq!((output.opcode, output.modes[0]), (Opcode::Output, Mode::Relative));
    /// assert_eq!(output.word(), 204);
    /// ```
    pub fn decode(word: i64) -> Option<Self> {
        Self::decode_or_blame(word).ok()
    }

    /// The plainest word that decodes to this instruction.
    pub const fn word(self) -> i64 {
        let [a, b, c] = self.modes;
        self.opcode as i64 + 100 * a as i64 + 1_000 * b as i64 + 10_000 * c as i64
    }

    /// Decodes a word, or says what is wrong with it and in which operand.
    #[inline]
    pub(super) fn decode_or_blame(word: i64) -> Result<Self, (FaultKind, Option<u8>)> {
        const INVALID_OPCODE: (FaultKind, Option<u8>) = (FaultKind::InvalidOpcode, None);
        // A 64-bit division costs hundreds of instructions on a Cortex-M, so it is a last resort.
        let digits = u32::try_from(word)
            .or_else(|_| if word < 0 { Err(()) } else { u32::try_from(word % 100_000).or(Err(())) })
            .or(Err(INVALID_OPCODE))?;
        let opcode = Opcode::from_digits(digits % 100).ok_or(INVALID_OPCODE)?;
        let mut modes = [Mode::Position; 3];
        let mut mode_digits = digits / 100;
        for (operand, mode) in (1..=3).zip(&mut modes).take(opcode.operands()) {
            *mode = match mode_digits % 10 {
                0 => Mode::Position,
                1 => Mode::Immediate,
                2 => Mode::Relative,
                _ => return Err((FaultKind::InvalidMode, Some(operand))),
            };
            mode_digits /= 10;
        }
        Ok(Self { opcode, modes })
    }
}
