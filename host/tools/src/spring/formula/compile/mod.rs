//! From a truth table to the shortest script, by goal regression.
//!
//! Scripts are built backward, from the last line. The lines chosen so far leave a goal for those
//! before them: for each row of the table, the values of T and J from which the ending makes the
//! right decision. Most lines would leave some row with no such value, and many endings leave the
//! same goal, so far fewer goals exist than scripts.
//!
//! For `!A & D`, the ending `OR D J` is dead: it jumps on rows that must not. `AND D J` leaves the
//! goal "J is `!A` wherever D is ground", which `NOT A J` meets.
//!
//! Only the sensors that the function depends on are tried. No other can shorten a script: the
//! result is the same whatever that sensor sees, so it is the same if the script reads one of the
//! function's own sensors in its place. A constant has none, but takes no line or `NOT J J`.
//!
//! Core's search for hulls also goes backward. It cannot use goals, since hulls fix no truth table,
//! and a chip has no room to remember them.

mod exact;
mod factoring;
mod goal;

use day21_core::spring::{Line, Script};

use self::{exact::Search, goal::Problem};
use super::table::Table;

/// The search never gives up on a function of this many sensors, or a script of this many lines.
const ALWAYS_EXACT_SENSORS: usize = 4;
const ALWAYS_EXACT_LINES: usize = 8;
/// Beyond those it remembers this many goals of up to six sensors, and half as many for each
/// further sensor. That just fills a hash table with a power of two slots.
const MAX_GOALS: usize = 900_000;
const FACTORING_WIDTH: usize = 4000;

/// What came of compiling a function.
#[derive(Debug)]
pub struct Compiled {
    /// The best script found, checked on every reading.
    pub script: Option<Script>,
    /// Every script with fewer lines than this was ruled out.
    pub lower_bound: usize,
}

/// The shortest script that can be found for a function.
pub fn compile(function: Table) -> Compiled {
    compile_within(function, MAX_GOALS)
}

fn compile_within(function: Table, max_goals: usize) -> Compiled {
    let sensors = function.sensors();
    let (lines, lower_bound) = match sensors.len() {
        ..=6 => search(&Problem::<1>::new(function, &sensors), max_goals),
        7 => search(&Problem::<2>::new(function, &sensors), max_goals),
        8 => search(&Problem::<4>::new(function, &sensors), max_goals),
        _ => search(&Problem::<8>::new(function, &sensors), max_goals),
    };
    let script = lines.and_then(|lines| Script::from_lines(lines).ok());
    assert!(script.iter().all(|script| Table::of(script) == function), "miscompiled: {script:?}");
    Compiled { script, lower_bound }
}

/// The best lines found, and the least length that was not ruled out.
fn search<const WORDS: usize>(
    problem: &Problem<WORDS>,
    max_goals: usize,
) -> (Option<Vec<Line>>, usize) {
    let mut exact = Search::new(problem);
    for length in 0..=Script::MAX_LINES {
        let must_finish = problem.inputs <= ALWAYS_EXACT_SENSORS || length <= ALWAYS_EXACT_LINES;
        let max_goals = if must_finish { usize::MAX } else { max_goals / WORDS };
        match exact.meet(&problem.goal, length, max_goals) {
            Ok(None) => {}
            Ok(lines) => return (lines, length),
            Err(exact::OutOfBudget) => {
                drop(exact);
                return (factoring::search(problem, FACTORING_WIDTH), length);
            }
        }
    }
    (None, Script::MAX_LINES + 1)
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use day21_core::spring::Mode;

    use super::*;
    use crate::{spring::formula::parse, text::Source};

    fn table(text: &str) -> Table {
        parse(&Source::new("formula", text)).unwrap()
    }

    fn length(compiled: &Compiled) -> Option<usize> {
        compiled.script.as_ref().map(|script| script.lines().len())
    }

    /// The shortest length of each function that these sensors give within `max_lines`, by a plain
    /// forward search over what the two registers hold.
    fn forward_lengths(sensors: &[u32], max_lines: usize) -> HashMap<u32, usize> {
        let (mut lengths, mut seen) = (HashMap::from([(0, 0)]), HashSet::from([(0, 0)]));
        let mut states = vec![(0, 0)];
        for lines in 1..=max_lines {
            for (t, j) in std::mem::take(&mut states) {
                for &x in sensors.iter().chain([&t, &j]) {
                    for state in [(x & t, j), (x | t, j), (!x, j), (t, x & j), (t, x | j), (t, !x)]
                    {
                        if seen.insert(state) {
                            lengths.entry(state.1).or_insert(lines);
                            states.push(state);
                        }
                    }
                }
            }
        }
        lengths
    }

    fn assert_lengths(lengths: HashMap<u32, usize>) {
        for (bits, lines) in lengths {
            let compiled = compile(Table::from_fn(|row| bits >> (row % 32) & 1 == 1));
            assert_eq!((length(&compiled), compiled.lower_bound), (Some(lines), lines), "{bits:x}");
        }
    }

    const SENSORS: [u32; 5] = [0xAAAA_AAAA, 0xCCCC_CCCC, 0xF0F0_F0F0, 0xFF00_FF00, 0xFFFF_0000];

    #[test]
    fn every_function_of_three_sensors_is_as_short_as_a_forward_search_makes_it() {
        let lengths = forward_lengths(&SENSORS[..3], Script::MAX_LINES);
        assert_eq!(lengths.len(), 256);
        assert_lengths(lengths);
    }

    #[test]
    fn so_is_every_short_function_of_five_sensors() {
        assert_lengths(forward_lengths(&SENSORS, 5));
    }

    #[test]
    #[ignore = "slow"]
    fn all_but_144_functions_of_four_sensors_fit() {
        let swap = |bits: u16, sensor: usize| {
            let (low, high) = (Table::input(sensor), Table::input(sensor + 1));
            let moved =
                |row: usize| if (low ^ high).contains(row) { row ^ 3 << sensor } else { row };
            (0..16).map(|row| (bits >> moved(row) & 1) << row).sum::<u16>()
        };
        // Any script will do, and factoring finds most of them far sooner.
        let fits = |function: Table| {
            let problem = Problem::<1>::new(function, &function.sensors());
            let lines = [30, 300].into_iter().find_map(|width| factoring::search(&problem, width));
            let script = lines.map(|lines| Script::from_lines(lines).unwrap());
            script.or_else(|| compile(function).script).is_some_and(|s| Table::of(&s) == function)
        };
        let (mut seen, mut fitting) = (HashSet::new(), 0);
        for bits in 0..=u16::MAX {
            // One search answers for every renaming of the sensors.
            let (before, mut renamings) = (seen.len(), vec![bits]);
            while let Some(renamed) = renamings.pop() {
                if seen.insert(renamed) {
                    renamings.extend((0..3).map(|sensor| swap(renamed, sensor)));
                }
            }
            if seen.len() > before && fits(Table::from_fn(|row| bits >> (row % 16) & 1 == 1)) {
                fitting += seen.len() - before;
            }
        }
        assert_eq!(fitting, 65_392);
    }

    #[test]
    fn no_script_of_any_width_is_shorter_than_the_one_compiled_from_it() {
        let mut random = fastrand::Rng::with_seed(21);
        let steps = Problem::<8>::new(Table::NONE, &Mode::Run.sensors().collect::<Vec<_>>()).steps;
        for _ in 0..40 {
            // Random lines mostly undo one another, so keep those that widen the function.
            let mut lines = [(); 12].map(|()| steps[random.usize(..steps.len())].line);
            let function = |lines: [Line; 12]| Table::of(&Script::from_lines(lines).unwrap());
            for _ in 0..150 {
                let mut changed = lines;
                changed[random.usize(..12)] = steps[random.usize(..steps.len())].line;
                if function(changed).sensors().len() >= function(lines).sensors().len() {
                    lines = changed;
                }
            }
            let compiled = compile(function(lines));
            assert_eq!(length(&compiled), Some(compiled.lower_bound), "{lines:?}");
            assert!(compiled.lower_bound <= lines.len(), "{lines:?}");
        }
    }

    #[test]
    fn wide_formulas_are_proven_shortest() {
        for (text, lines) in [("A & B & C & D & E & F & G & H & I", 9), ("A&B | C&D | E&F | G", 9)]
        {
            let compiled = compile(table(text));
            assert_eq!((length(&compiled), compiled.lower_bound), (Some(lines), lines), "{text}");
        }
    }

    #[test]
    fn past_its_budget_it_factors_and_claims_no_proof() {
        let compiled = compile_within(table("A&B | C&D | E&F | G&H"), 0);
        assert_eq!((length(&compiled), compiled.lower_bound), (Some(11), 9));
        let compiled = compile_within(table("A xor B xor C xor D xor E"), 0);
        assert_eq!((length(&compiled), compiled.lower_bound), (None, 9));
    }
}
