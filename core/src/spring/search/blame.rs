//! Narrows hulls that no function of the sensors crosses down to a set with none to spare.
//!
//! Bisection finds the shortest run of hulls, from the front of the tape, that still conflicts.
//! Its last hull is needed, so it moves to the front. That repeats until the needed hulls
//! conflict by themselves.

use super::{policy::PolicySearch, tape};

/// Counts of hulls from the front of the tape.
#[derive(Clone, Copy, Debug)]
pub struct Blame {
    needed: usize,
    /// Any fewer than this are known to agree.
    at_least: usize,
    conflicting: usize,
}

impl Blame {
    /// Starts from the knowledge that the first `conflicting` hulls conflict.
    pub const fn new(conflicting: usize) -> Self {
        Self { needed: 0, at_least: 1, conflicting }
    }

    /// How many hulls at the front of the tape are known to conflict.
    pub const fn count(self) -> usize {
        self.conflicting
    }

    pub const fn is_finished(self) -> bool {
        self.needed >= self.conflicting
    }

    pub fn advance(&mut self, policy: &mut PolicySearch, tape: &mut [u32], effort: &mut usize) {
        *effort += self.conflicting;
        if self.at_least >= self.conflicting {
            let from = tape::words_of(tape, self.conflicting.saturating_sub(1));
            let words = tape::words_of(tape, self.conflicting) - from;
            let to = tape::words_of(tape, self.needed);
            tape::move_back(tape, from, words, to);
            self.needed += 1;
            self.at_least = self.needed;
            return;
        }
        let middle = self.at_least.midpoint(self.conflicting);
        let words = tape::words_of(tape, middle);
        match policy.advance(tape::front(tape, words), effort) {
            Some(true) => self.at_least = middle + 1,
            Some(false) => self.conflicting = middle,
            None => return,
        }
        policy.restart();
    }
}
