//! An instruction's operands and operation, as compiled code sees them.

use day21_core::intcode::{Mode, Opcode};

/// Where compiled code finds a value, or puts one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// The value itself.
    Constant(i32),
    /// The cell at this address.
    Fixed(i32),
    /// The cell at this offset from the base.
    Relative(i32),
    /// The cell whose address, or offset from the base, is in the cell at this address.
    Indirect(i32),
}

impl Operand {
    /// The operand in the cell at `address`. `copy` is that cell's value, if the code may hold
    /// it; if not, the cell is read afresh each time.
    #[inline]
    pub fn new(mode: Mode, address: i32, copy: Option<i32>) -> Self {
        match mode {
            Mode::Immediate => copy.map_or(Self::Fixed(address), Self::Constant),
            Mode::Position => copy.map_or(Self::Indirect(address), Self::Fixed),
            Mode::Relative => copy.map_or(Self::Indirect(address), Self::Relative),
        }
    }
}

/// What compiled code computes from `a` and `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// `a`
    Move,
    /// `a + b`
    Add,
    /// `a * b`
    Multiply,
    /// `a < b`
    LessThan,
    /// `a == b`
    Equals,
}

impl Operation {
    /// The simplest form of a sum, product or comparison: `x + 0` and `x * 1` become moves, and a
    /// constant comes second where it can. Other opcodes give `None`.
    #[inline]
    pub fn simplest(opcode: Opcode, a: Operand, b: Operand) -> Option<(Self, Operand, Operand)> {
        use Operand::Constant;
        let (first, second) = if matches!(a, Constant(_)) { (b, a) } else { (a, b) };
        Some(match (opcode, [a, b]) {
            (Opcode::Add, [Constant(0), x] | [x, Constant(0)])
            | (Opcode::Multiply, [Constant(1), x] | [x, Constant(1)]) => {
                (Self::Move, x, Constant(0))
            }
            (Opcode::Add, _) => (Self::Add, first, second),
            (Opcode::Multiply, _) => (Self::Multiply, first, second),
            (Opcode::LessThan, _) => (Self::LessThan, a, b),
            (Opcode::Equals, _) => (Self::Equals, first, second),
            _ => return None,
        })
    }
}
