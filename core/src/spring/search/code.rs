//! Lines as numbers below 64, so that a `u64` is a set of lines.
//!
//! The low 32 codes write J, and the high 32 are their mirror images, which write T:
//!
//! | code, modulo 32 | line |
//! |---|---|
//! | 0 to 8, 9 to 17, 18 to 26 | `AND`, `OR`, `NOT` of sensors A to I |
//! | 27, 28, 29 | `AND`, `OR`, `NOT` of the other register |
//! | 30 | `NOT` of the target itself |
//! | 31 | a blank, standing for `AND J J` and `OR J J`, which do nothing |

use crate::spring::{Gate, Line, Mode, Register, Script, Sensor, Source};

/// A set of lines: bit n stands for the line with code n.
pub type Lines = u64;

pub const WRITE_J: Lines = 0x7FFF_FFFF;
pub const WRITE_T: Lines = WRITE_J << 32;
pub const NOT_OTHER: Lines = in_both_halves(1 << 29);
pub const READ_OTHER: Lines = in_both_halves(0b111 << 27);
pub const J_ALONE: Lines = WRITE_J & !READ_OTHER;
pub const NOT_J_J: Lines = 1 << 30;

/// One line, or a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code(u8);

impl Code {
    pub const BLANK: Self = Self(31);
    pub const NOT_T_T: Self = Self(62);
    pub const COUNT: usize = 64;
    /// The first codes of the runs of nine that read a sensor and write J.
    pub const AND_A_J: usize = 0;
    pub const NOT_A_J: usize = 18;
    /// `OR T J` follows it.
    pub const AND_T_J: usize = 27;
    /// Added to the code of a line that writes J, it gives the mirror image.
    pub const MIRROR: usize = 32;

    /// The code in the low six bits.
    #[expect(clippy::cast_possible_truncation, reason = "six bits are kept")]
    pub const fn new(bits: usize) -> Self {
        Self((bits % Self::COUNT) as u8)
    }

    /// Removes the lowest code from a set.
    pub fn take_from(lines: &mut Lines) -> Option<Self> {
        let code = (*lines != 0).then(|| Self::new(lines.trailing_zeros() as usize))?;
        *lines &= *lines - 1;
        Some(code)
    }

    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    pub const fn is_blank(self) -> bool {
        self.0 % 32 == Self::BLANK.0
    }

    pub const fn is_in(self, lines: Lines) -> bool {
        lines >> self.index() & 1 == 1
    }

    /// The same line with another sensor, if it reads one.
    pub const fn with_sensor(self, sensor: usize) -> Self {
        let within_half = self.index() % Self::MIRROR;
        if within_half < Self::AND_T_J {
            Self::new(self.index() - within_half % 9 + sensor)
        } else {
            self
        }
    }

    pub const fn line(self) -> Line {
        let (target, other) =
            if self.0 < 32 { (Register::J, Register::T) } else { (Register::T, Register::J) };
        let (gate, source) = match self.0 % 32 {
            code @ 0..9 => (Gate::And, sensor(code)),
            code @ 9..18 => (Gate::Or, sensor(code - 9)),
            code @ 18..27 => (Gate::Not, sensor(code - 18)),
            27 => (Gate::And, Source::Register(other)),
            28 => (Gate::Or, Source::Register(other)),
            29 => (Gate::Not, Source::Register(other)),
            30 => (Gate::Not, Source::Register(target)),
            _ => (Gate::And, Source::Register(target)),
        };
        Line { gate, source, target }
    }
}

/// The index is always under 9. The other arm only keeps out a panic path.
const fn sensor(index: u8) -> Source {
    match Sensor::new(index) {
        Some(sensor) => Source::Sensor(sensor),
        None => Source::Register(Register::T),
    }
}

const fn in_both_halves(half: u32) -> Lines {
    (half as u64) << 32 | half as u64
}

/// The lines that read one of these sensors, where bit 0 is A.
pub const fn reading_any_of(sensors: u32) -> Lines {
    in_both_halves((sensors & 0x1FF) * (1 | 1 << 9 | 1 << 18))
}

/// The lines that a droid accepts in this mode.
pub const fn legal_in(mode: Mode) -> Lines {
    (WRITE_J | WRITE_T) & !reading_any_of(u32::MAX << mode.range())
}

/// The script of these codes, cut at the droid's limit.
pub fn script(codes: impl Iterator<Item = Code>) -> Script {
    let mut script = Script::new();
    let _ = codes.map(Code::line).try_for_each(|line| script.push(line));
    script
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_line_that_does_something_has_one_code() {
        for (mode, sensors) in [(Mode::Walk, 4), (Mode::Run, 9)] {
            let codes = (0..Code::COUNT).map(Code::new).filter(|code| code.is_in(legal_in(mode)));
            let lines: HashSet<_> = codes.map(Code::line).collect();
            assert_eq!(lines.len(), 3 * (sensors + 2) * 2 - 4);
            for Line { gate, source, target } in lines {
                assert!(gate == Gate::Not || source != Source::Register(target));
                assert!(!matches!(source, Source::Sensor(far) if far.index() >= mode.range()));
            }
        }
    }
}
