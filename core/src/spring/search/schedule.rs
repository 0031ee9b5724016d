//! Whose turn it is in a search, and when it is over.
//!
//! Four methods share the effort:
//!
//! 1. [`exhaustive`](super::exhaustive) over the lines that use J alone, which quickly finds most answers;
//! 2. the same over all lines, which proves that none is shorter or finds one that is;
//! 3. [`policy`](super::policy), if no script turns up soon, to see whether one can exist at all;
//! 4. [`wander`](super::wander), beside a proof that drags on, so that a hard set still gets a script.
//!
//! All but the third look only at the hulls that have refuted a script so far. Those are kept at
//! the front of the [`tape`], and a few dozen of them usually stand for thousands.

use super::{NoScript, Search, Stage, blame::Blame, code, exhaustive::Exhaustive, tape};
use crate::spring::Script;

/// The most effort for scripts that use J alone.
const ONE_REGISTER_EFFORT: u64 = 1 << 22;
/// The effort after which a search without a script asks whether one can exist.
pub const EFFORT_BEFORE_DOUBT: u64 = 1 << 17;
/// The effort after which the random walk joins in.
const EFFORT_BEFORE_WANDERING: u64 = 1 << 24;

/// A [`SearchEvent`] without its script, whose copies would add up on a chip's stack.
#[derive(Clone, Copy)]
pub enum News {
    Proposal,
    End { shortest: bool },
}

/// The effort spent in all, and the parts of it that are rationed.
#[derive(Clone, Debug)]
pub struct Effort {
    pub total: u64,
    on_policy: u64,
    on_wandering: u64,
}

impl Effort {
    pub const NONE: Self = Self { total: 0, on_policy: 0, on_wandering: 0 };
}

impl Search {
    pub(super) fn work(
        &mut self,
        tape: &mut [u32],
        budget: &mut u64,
    ) -> Result<Option<News>, NoScript> {
        let mut news = None;
        while *budget > 0 && news.is_none() {
            let mut effort = 1;
            news = self.step(tape, &mut effort)?;
            self.effort.total = self.effort.total.saturating_add(effort as u64);
            *budget = budget.saturating_sub(effort as u64);
        }
        Ok(news)
    }

    fn step(&mut self, tape: &mut [u32], effort: &mut usize) -> Result<Option<News>, NoScript> {
        let is_spent = self.effort.total >= self.options.effort_limit;
        match &mut self.stage {
            Stage::Unsurvivable => return Err(NoScript::Unsurvivable),
            Stage::Conflict(blame) if blame.is_finished() || is_spent => {
                return Err(NoScript::Conflict);
            }
            Stage::Conflict(blame) => blame.advance(&mut self.policy, tape, effort),
            _ if self.candidate.is_some() => return Ok(self.try_candidate(tape, effort)),
            _ => {
                let lower_bound = self.lower_bound();
                let is_over = is_spent || lower_bound > Script::MAX_LINES;
                match &self.best {
                    Some(best) => {
                        let shortest = best.lines().len() <= lower_bound;
                        if shortest || is_over || !self.options.prove {
                            return Ok(Some(News::End { shortest }));
                        }
                    }
                    None if is_over => return Err(NoScript::GaveUp { lower_bound }),
                    None => {}
                }
                self.look_further(tape, effort);
            }
        }
        Ok(None)
    }

    /// Drops the candidate if it falls. If not, proposes it, and takes it if it comes back unrefuted.
    fn try_candidate(&mut self, tape: &mut [u32], effort: &mut usize) -> Option<News> {
        let script = self.candidate.as_ref()?;
        let mut start = 0;
        let refuting = tape::entries(tape).find_map(|hull| {
            *effort += hull.words() * (1 + script.lines().len() / 2);
            start += hull.words();
            (hull.mistakes(|reading| script.jumps(reading)) > 0).then(|| hull.words())
        });
        let was_proposed = core::mem::take(&mut self.is_proposed);
        match refuting {
            Some(words) => self.make_stern(tape, start - words, words),
            None if was_proposed => core::mem::swap(&mut self.best, &mut self.candidate),
            None => {
                self.is_proposed = true;
                return Some(News::Proposal);
            }
        }
        self.candidate = None;
        None
    }

    pub(super) fn make_stern(&mut self, tape: &mut [u32], start: usize, words: usize) {
        if start >= self.stern_words {
            tape::move_back(tape, start, words, self.stern_words);
            self.stern_words += words;
            self.exhaustive.forget_effects();
            self.wander.forget_cost();
        }
    }

    /// Gives a turn to whichever method is due.
    fn look_further(&mut self, tape: &mut [u32], effort: &mut usize) {
        let Effort { total, on_policy, on_wandering } = self.effort;
        let in_doubt = self.best.is_none() && self.doubt_at.is_some_and(|due| total >= due);
        if in_doubt && on_policy <= total / 2 {
            match self.policy.advance(tape, effort) {
                Some(true) => self.doubt_at = None,
                Some(false) => {
                    self.policy.restart();
                    self.stage = Stage::Conflict(Blame::new(self.hulls as usize));
                }
                None => {}
            }
            self.effort.on_policy += *effort as u64;
            return;
        }
        let tape = tape::front(tape, self.stern_words);
        if matches!(self.stage, Stage::OneRegister) {
            let share = ONE_REGISTER_EFFORT.min(self.options.effort_limit / 4);
            let is_over = self.exhaustive.is_finished() || total >= share;
            if is_over || self.best.is_some() {
                self.stage = Stage::BothRegisters;
                self.exhaustive = Exhaustive::new(code::legal_in(self.mode));
            }
        } else if on_wandering < total.saturating_sub(EFFORT_BEFORE_WANDERING) / 4 {
            let to_beat = self.best.as_ref().map_or(usize::MAX, |best| best.lines().len());
            self.candidate = self.wander.advance(tape, to_beat, effort);
            self.effort.on_wandering += *effort as u64;
            return;
        }
        self.candidate = self.exhaustive.advance(tape, effort);
    }
}
