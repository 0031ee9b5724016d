//! The neighbourhood of the local search: random changes to a script.

use super::code::{Code, Lines};
use crate::spring::Script;

/// Marsaglia's xorshift generator.
#[derive(Clone, Debug)]
pub struct Random(u32);

impl Random {
    pub const SEEDED: Self = Self(0x2019_1221);

    pub fn bits(&mut self) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0
    }

    /// A number under a small bound, or 0 if there is none.
    fn below(&mut self, bound: usize) -> usize {
        ((self.bits() >> 16) as usize * bound) >> 16
    }
}

/// Its lines come first, and blanks fill the rest.
#[derive(Clone, Copy, Debug)]
pub struct Draft([Code; Script::MAX_LINES]);

impl Draft {
    pub const EMPTY: Self = Self([Code::BLANK; Script::MAX_LINES]);

    pub fn codes(&self) -> &[Code] {
        self.0.split(|code| code.is_blank()).next().unwrap_or_default()
    }

    /// Makes one change or a few, using only the lines of this alphabet. By the number drawn, a
    /// change deletes, moves or replaces a line, gives one another sensor, or adds a line or a term.
    pub fn mutate(&mut self, alphabet: Lines, random: &mut Random) {
        loop {
            let length = self.codes().len();
            let (from, to) = (random.below(length), random.below(length + 1));
            let any = Code::new(random.below(Code::COUNT));
            let (at, codes) = match random.below(9) {
                0 => {
                    self.remove(from);
                    (to, [Code::BLANK; 4])
                }
                1 => (to, alone(self.remove(from))),
                2 => {
                    self.remove(from);
                    (from, alone(any))
                }
                3 => (from, alone(self.remove(from).with_sensor(random.below(9)))),
                4 | 5 => (to, alone(any)),
                _ => (to, term(random)),
            };
            for code in codes.into_iter().rev().filter(|code| code.is_in(alphabet)) {
                if self.codes().len() == Script::MAX_LINES {
                    self.remove(random.below(Script::MAX_LINES));
                }
                self.insert(at, code);
            }
            if random.below(8) >= 3 {
                return;
            }
        }
    }

    fn remove(&mut self, at: usize) -> Code {
        let later = self.0.iter_mut().skip(at).rev();
        later.fold(Code::BLANK, |carried, code| core::mem::replace(code, carried))
    }

    fn insert(&mut self, at: usize, mut carried: Code) {
        let at = at.min(self.codes().len());
        for code in self.0.iter_mut().skip(at) {
            core::mem::swap(code, &mut carried);
        }
    }
}

const fn alone(code: Code) -> [Code; 4] {
    [code, Code::BLANK, Code::BLANK, Code::BLANK]
}

/// Two to four lines that work something out in T and merge it into J. No one of them helps
/// without the others, so single edits would seldom find them.
fn term(random: &mut Random) -> [Code; 4] {
    let (extra, is_negated) = (random.below(3), random.below(3) == 0);
    let load = Code::new(Code::MIRROR + Code::NOT_A_J + random.below(9));
    let mut combine = || Code::new(Code::MIRROR + Code::AND_A_J + random.below(18));
    let second = match (extra, is_negated) {
        (2, true) => Code::NOT_T_T,
        (2, false) => combine(),
        _ => Code::BLANK,
    };
    let third = if extra > 0 { combine() } else { Code::BLANK };
    [load, second, third, Code::new(Code::AND_T_J + random.below(2))]
}
