//! Instruction words: their opcodes and operand modes.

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

    #[inline]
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

impl Mode {
    #[inline]
    pub(super) const fn from_digit(digit: u32) -> Option<Self> {
        match digit {
            0 => Some(Self::Position),
            1 => Some(Self::Immediate),
            2 => Some(Self::Relative),
            _ => None,
        }
    }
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
    #[inline]
    pub fn decode(word: i64) -> Option<Self> {
        let (opcode, digits) = split(word)?;
        let mut modes = [Mode::Position; 3];
        for (mode, digit) in modes.iter_mut().zip(digits).take(opcode.operands()) {
            *mode = Mode::from_digit(digit)?;
        }
        Some(Self { opcode, modes })
    }

    /// The plainest word that decodes to this instruction.
    pub const fn word(self) -> i64 {
        let [a, b, c] = self.modes;
        self.opcode as i64 + 100 * a as i64 + 1_000 * b as i64 + 10_000 * c as i64
    }
}

/// A word's opcode and its three mode digits.
#[inline]
pub(super) fn split(word: i64) -> Option<(Opcode, [u32; 3])> {
    // A 64-bit division costs hundreds of instructions on a Cortex-M, so it is a last resort.
    // A negative word stays negative, or becomes 0, which is no opcode.
    let digits = u32::try_from(word).or_else(|_| u32::try_from(word % 100_000)).ok()?;
    let modes = [digits / 100 % 10, digits / 1_000 % 10, digits / 10_000 % 10];
    Some((Opcode::from_digits(digits % 100)?, modes))
}
