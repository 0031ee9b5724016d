//! A formula as a tree, and its text.

use std::{fmt, ops::Not};

use day21_core::spring::Sensor;

/// A formula with every negation pushed down to a sensor.
#[derive(Clone, Debug)]
pub enum Expression {
    Constant(bool),
    /// A sensor, and whether it must see ground.
    Literal(Sensor, bool),
    /// Two or more operands, none of them a constant or a chain of the same operator.
    Chain(Operator, Vec<Expression>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    And,
    Or,
    Xor,
}

impl Expression {
    /// Joins two expressions. A constant among them must be one that changes nothing.
    pub fn join(self, operator: Operator, other: Self) -> Self {
        match (self, other) {
            (Self::Constant(_), only) | (only, Self::Constant(_)) => only,
            pair => {
                let operands_of = |side| match side {
                    Self::Chain(inner, operands) if inner == operator => operands,
                    side => vec![side],
                };
                let mut operands = [operands_of(pair.0), operands_of(pair.1)].concat();
                operands.sort_by_cached_key(Self::sensors);
                Self::Chain(operator, operands)
            }
        }
    }

    /// Each mention of a sensor, in the order of the text.
    pub fn sensors(&self) -> Vec<Sensor> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Literal(sensor, _) => vec![*sensor],
            Self::Chain(_, operands) => operands.iter().flat_map(Self::sensors).collect(),
        }
    }

    /// Whether this is like `!A | !B | !C`, which people know as `!(A & B & C)`.
    fn is_any_hole(&self) -> bool {
        let is_hole = |operand: &Self| matches!(operand, Self::Literal(_, false));
        matches!(self, Self::Chain(Operator::Or, operands) if operands.iter().all(is_hole))
    }
}

impl Not for Expression {
    type Output = Self;

    fn not(self) -> Self {
        let negated = |operands: Vec<Self>| operands.into_iter().map(Self::not).collect();
        match self {
            Self::Constant(value) => Self::Constant(!value),
            Self::Literal(sensor, ground) => Self::Literal(sensor, !ground),
            Self::Chain(Operator::And, operands) => Self::Chain(Operator::Or, negated(operands)),
            Self::Chain(Operator::Or, operands) => Self::Chain(Operator::And, negated(operands)),
            Self::Chain(Operator::Xor, mut operands) => {
                operands[0] = !operands[0].clone();
                Self::Chain(Operator::Xor, operands)
            }
        }
    }
}

/// Every inner chain has brackets, so that nobody needs to recall the precedence.
impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Constant(value) => write!(f, "{value}"),
            Self::Literal(sensor, true) => write!(f, "{}", sensor.letter()),
            Self::Literal(sensor, false) => write!(f, "!{}", sensor.letter()),
            Self::Chain(..) if self.is_any_hole() => write!(f, "!({})", !self.clone()),
            Self::Chain(operator, operands) => {
                let show = |operand: &Self| match operand {
                    Self::Chain(..) if !operand.is_any_hole() => format!("({operand})"),
                    _ => operand.to_string(),
                };
                let sign = match operator {
                    Operator::And => " & ",
                    Operator::Or => " | ",
                    Operator::Xor => " xor ",
                };
                f.write_str(&operands.iter().map(show).collect::<Vec<_>>().join(sign))
            }
        }
    }
}
