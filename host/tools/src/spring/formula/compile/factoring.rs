//! Beam search for any script that fits, where the exact search is too slow.
//!
//! It peels factors off the end of the function, a line at a time, and keeps only the endings
//! that leave the simplest remainder: the one with the fewest conflicts between neighbouring
//! rows. For `(A | B) & D`, the ending `AND D J` leaves no conflict in D at all, so it ranks
//! high. Finding nothing this way proves nothing.

use day21_core::spring::{Line, Script};
use rustc_hash::FxHashSet;

use super::goal::{Goal, Problem};

/// Keeps `width` endings of each length.
pub fn search<const WORDS: usize>(problem: &Problem<WORDS>, width: usize) -> Option<Vec<Line>> {
    let mut endings = vec![(problem.goal, Vec::new())];
    let mut seen = FxHashSet::default();
    for room in (0..Script::MAX_LINES).rev() {
        let mut choices = Vec::new();
        for (goal, ending) in &endings {
            for step in &problem.steps {
                let Some(earlier) = goal.before(step) else { continue };
                if earlier.is_met() {
                    return Some([&[step.line], &ending[..]].concat());
                } else if earlier.lines_needed(problem.inputs) <= room {
                    choices.push((difficulty(&earlier, problem.inputs), goal, step, ending));
                }
            }
        }
        choices.sort_by_key(|&(difficulty, ..)| difficulty);
        let longer = choices.into_iter().filter_map(|(_, goal, step, ending)| {
            let earlier = goal.before(step)?;
            seen.insert(earlier.key()).then(|| (earlier, [&[step.line], &ending[..]].concat()))
        });
        endings = longer.take(width).collect();
    }
    None
}

/// The sum of the square roots of each sensor's conflicts, in sixteenths. The roots favour being
/// nearly rid of one sensor over a little progress on all of them.
fn difficulty<const WORDS: usize>(goal: &Goal<WORDS>, inputs: usize) -> u32 {
    (0..inputs).map(|input| (goal.conflicts(input).count() << 8).isqrt()).sum()
}
