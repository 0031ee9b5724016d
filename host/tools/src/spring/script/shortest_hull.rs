//! A shortest hull that one droid crosses and another does not, by breadth-first search over the
//! product of their automata.
//!
//! A hull is laid one cell at a time, and a droid decides on a cell once the nine after it are
//! laid. All that matters of the hull so far is then its last nine cells, and where each droid
//! may be. That makes at most 512 × 16 × 16 states once they have started, so the search covers
//! hulls of every length.
//!
//! A droid that may make either move crosses just the survivable hulls. Against it, a droid that
//! only steps does as well on `#` and on `##`, and is told apart by `#.`.

use std::collections::VecDeque;

use day21_core::spring::{Hull, Mode, Reading};
use rustc_hash::FxHashSet;

use crate::spring::formula::Table;

const WINDOW: usize = Mode::Run.range() as usize;

/// The readings on which a droid may make each move.
#[derive(Clone, Copy)]
struct Droid {
    steps: Table,
    jumps: Table,
}

impl Droid {
    const PERFECT: Self = Self { steps: Table::ALL, jumps: Table::ALL };

    fn obeying(rule: Table) -> Self {
        Self { steps: !rule, jumps: rule }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    /// The last cells laid, the oldest in bit 0.
    window: Reading,
    /// The places in the window that each droid may reach, one bit each. A fallen one has none.
    places: [u16; 2],
}

impl State {
    /// The first cell of the hull is the one just past the window.
    const START: Self = Self { window: Reading::from_bits(u16::MAX), places: [1 << WINDOW; 2] };

    /// Lays a cell, and settles what happens on the one that leaves the window.
    fn lay(mut self, is_ground: bool, droids: &[Droid; 2]) -> Self {
        let leaves_ground = self.window.bits() & 1 == 1;
        self.window =
            Reading::from_bits(self.window.bits() >> 1 | u16::from(is_ground) << (WINDOW - 1));
        for (places, droid) in self.places.iter_mut().zip(droids) {
            if leaves_ground && *places & 1 == 1 {
                let may = |moves: Table| u16::from(moves.holds(self.window));
                *places |= may(droid.steps) << 1 | may(droid.jumps) << Hull::JUMP;
            }
            *places >>= 1;
        }
        self
    }

    /// Which droids get across if the hull ends here.
    fn crossings(self, droids: &[Droid; 2]) -> [bool; 2] {
        (0..WINDOW).fold(self, |state, _| state.lay(true, droids)).places.map(|places| places != 0)
    }
}

/// A shortest survivable hull on which a droid falls, if it jumps by this rule.
pub fn shortest_fall(rule: Table) -> Option<String> {
    search(&[Droid::obeying(rule), Droid::PERFECT]).map(|(hull, _)| hull)
}

/// A shortest hull that only one of these rules crosses, and whether each does.
pub fn shortest_difference(rules: [Table; 2]) -> Option<(String, [bool; 2])> {
    search(&rules.map(Droid::obeying))
}

/// Of equally short hulls, it finds the one that keeps its holes latest.
fn search(droids: &[Droid; 2]) -> Option<(String, [bool; 2])> {
    let mut seen = FxHashSet::default();
    let mut queue = VecDeque::from([(State::START, String::new())]);
    while let Some((state, hull)) = queue.pop_front() {
        let crossings = state.crossings(droids);
        if crossings[0] != crossings[1] {
            return Some((hull, crossings));
        }
        for cell in ['#', '.'] {
            let next = state.lay(cell == '#', droids);
            if next.places != [0, 0] && seen.insert(next) {
                queue.push_back((next, format!("{hull}{cell}")));
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use day21_core::spring::Script;

    use super::*;
    use crate::{spring::formula, text::Source};

    /// The first hull of up to 14 cells that is wanted.
    fn by_listing(is_wanted: impl Fn(Hull) -> bool) -> Option<String> {
        let cells = |bits: u32| {
            format!("{bits:b}").replacen('1', "#", 1).replace('0', "#").replace('1', ".")
        };
        (1..1 << 14).map(cells).find(|cells| Hull::new(cells).is_ok_and(&is_wanted))
    }

    #[test]
    fn it_is_the_first_that_listing_hulls_finds() {
        let mut random = fastrand::Rng::with_seed(21);
        let (mut lengths, mut last) = (FxHashSet::default(), Script::new());
        for _ in 0..100 {
            let mut literal =
                || format!("{}{}", ["", "", "!"][random.usize(..3)], random.char('A'..='I'));
            let [a, b, c] = [(); 3].map(|()| literal());
            let base = ["!A", "!(A & C) & D", "!(A & B & C) & D", "!(A & B & C) & D & (E | H)"];
            let text = format!("({}) & (!A | {a} | {b} & {c})", base[random.usize(..4)]);
            let Ok(best) = formula::compile(&Source::new("formula", &text), None) else { continue };
            let (script, rule) = (best.script.clone(), Table::of(&best.script));

            let hull = shortest_fall(rule);
            let falls = |hull: Hull| hull.is_survivable() && hull.fall(&script).is_some();
            assert_eq!(hull, by_listing(falls), "{text}");
            lengths.insert(hull.unwrap().len());

            let hull = shortest_difference([rule, Table::of(&last)]).map(|(hull, _)| hull);
            let differs = |hull: Hull| hull.fall(&script).is_some() != hull.fall(&last).is_some();
            assert_eq!(hull.filter(|hull| hull.len() <= 14), by_listing(differs), "{text}");
            last = script;
        }
        assert!(lengths.len() >= 5, "the scripts are too much alike: {lengths:?}");
    }

    #[test]
    fn the_empty_script_walks_into_the_first_hole() {
        assert_eq!(shortest_fall(Table::NONE).as_deref(), Some("#."));
    }
}
