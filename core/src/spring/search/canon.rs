//! Which lines need trying in front of a suffix, if only one spelling of a script is wanted.
//!
//! Among the shortest scripts with the same decisions, take the one whose codes, compared from
//! the last line, are greatest. Each rule here rejects a script only if another with the same
//! decisions is shorter, or has the same later lines and a greater code. So that one passes all
//! the rules at once.

use super::code::{Code, Lines, NOT_OTHER, READ_OTHER, WRITE_J, WRITE_T};
use crate::spring::{Gate, Line, Register, Source};

/// The registers whose values a suffix reads, as bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Live(u8);

impl Live {
    pub const AT_END: Self = Self(bit(Register::J));
    const BOTH: Self = Self(bit(Register::J) | bit(Register::T));

    /// What is live before this line, if `self` is live after it.
    pub fn before(self, code: Code) -> Self {
        let line = code.line();
        let overwritten = if line.gate == Gate::Not { bit(line.target) } else { 0 };
        Self(self.0 & !overwritten | register_read_by(line))
    }

    /// The lines worth trying where these registers are live.
    pub fn writers(self) -> Lines {
        // With one register live, `NOT T J` is `NOT J J` after swapping the earlier lines' names.
        match self {
            Self::BOTH => WRITE_J | WRITE_T,
            Self::AT_END => WRITE_J & !NOT_OTHER,
            Self(0) => 0,
            Self(_) => WRITE_T & !NOT_OTHER,
        }
    }
}

/// The lines worth trying just before `next`, which is followed by a suffix that reads `live`.
pub fn lines_before(next: Code, live: Live) -> Lines {
    static NEIGHBOURS: [Lines; Code::COUNT] = {
        let (mut table, mut pair) = ([0; Code::COUNT], 0);
        while pair < Code::COUNT * Code::COUNT {
            let (first, second) = (Code::new(pair), Code::new(pair / Code::COUNT));
            table[second.index()] |= (is_canonical(first, second) as Lines) << first.index();
            pair += 1;
        }
        table
    };
    // A last `AND T J` or `OR T J` treats both registers alike, so the earlier lines may swap names.
    let is_symmetric = live != Live::BOTH && next.is_in(READ_OTHER & !NOT_OTHER);
    let named = if is_symmetric { WRITE_T } else { Lines::MAX };
    NEIGHBOURS[next.index()] & live.before(next).writers() & named
}

const fn is_canonical(first: Code, second: Code) -> bool {
    let (a, b) = (first.line(), second.line());
    let in_order = first.index() < second.index();
    if bit(a.target) != bit(b.target) {
        let interact = register_read_by(a) == bit(b.target) || register_read_by(b) == bit(a.target);
        return interact || in_order;
    }
    match (a.source, b.source, a.gate, b.gate) {
        // That leaves the sensor, as `NOT A J`, `NOT J J` does, or a constant, which never helps.
        (Source::Sensor(x), Source::Sensor(y), ..) if x.index() == y.index() => false,
        (.., Gate::And, Gate::And) | (.., Gate::Or, Gate::Or) => in_order,
        _ => first.index() != second.index(),
    }
}

const fn bit(register: Register) -> u8 {
    1 << register as u8
}

const fn register_read_by(line: Line) -> u8 {
    match line.source {
        Source::Register(register) => bit(register),
        Source::Sensor(_) => 0,
    }
}
