//! Iterative deepening with a transposition table: it proves a script shortest, or that none fits.
//!
//! The first script found is a shortest one. The endings `AND C J, AND D J` and `AND D J, AND C J`
//! leave the same goal, so the table lets only one of them be pursued.

use day21_core::spring::Line;
use rustc_hash::FxHashMap;

use super::goal::{Goal, Problem};

/// The search had to remember more goals than it was allowed.
pub struct OutOfBudget;

pub struct Search<'a, const WORDS: usize> {
    problem: &'a Problem<WORDS>,
    /// The most lines with which each goal has been tried.
    tried: FxHashMap<Goal<WORDS>, usize>,
}

impl<'a, const WORDS: usize> Search<'a, WORDS> {
    pub fn new(problem: &'a Problem<WORDS>) -> Self {
        Self { problem, tried: FxHashMap::default() }
    }

    /// At most `length` lines that meet the goal. Call it again only if it found none.
    pub fn meet(
        &mut self,
        goal: &Goal<WORDS>,
        length: usize,
        max_goals: usize,
    ) -> Result<Option<Vec<Line>>, OutOfBudget> {
        let inputs = self.problem.inputs;
        if goal.is_met() {
            return Ok(Some(Vec::new()));
        } else if length == 0 || length < inputs && length < goal.lines_needed(inputs) {
            return Ok(None);
        } else if self.tried.len() >= max_goals {
            return Err(OutOfBudget);
        }
        let tried = self.tried.entry(goal.key()).or_default();
        if *tried >= length {
            return Ok(None);
        }
        *tried = length;
        for step in &self.problem.steps {
            if let Some(earlier) = goal.before(step)
                && let Some(mut lines) = self.meet(&earlier, length - 1, max_goals)?
            {
                lines.push(step.line);
                return Ok(Some(lines));
            }
        }
        Ok(None)
    }
}
