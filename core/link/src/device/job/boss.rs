//! The job behind `day21 solve` for a boss.

use core::task::Poll;

use crate::wire::{Purchase, Refusal, Reply};
use day21_core::combat::{Boss, Goal, Optimiser, Problem};

/// Unlike `combat::solve`, it works in slices, and keeps the optimiser in the room that other jobs
/// use: a micro:bit's stack could not hold it as well.
pub(super) struct Fight<'a> {
    /// Gone once it has given the scratch back.
    optimiser: Option<Optimiser<'a, false>>,
    goal: Goal,
    is_sought: bool,
    cheapest_win: Option<Purchase>,
}

impl<'a> Fight<'a> {
    pub fn new(boss: Boss, scratch: &'a mut [u32]) -> Self {
        let optimiser = Some(Optimiser::without_bounds(Problem::puzzle(boss), scratch));
        Self { optimiser, goal: Goal::CheapestWins(1), is_sought: false, cheapest_win: None }
    }

    pub fn take_scratch(&mut self) -> Option<&'a mut [u32]> {
        self.optimiser.take().map(Optimiser::into_scratch)
    }

    /// Works for a slice. The puzzle's shop takes only a few, so there is no heartbeat.
    pub fn advance(&mut self, budget: u64) -> Option<Reply<'static>> {
        let Some(optimiser) = &mut self.optimiser else {
            return Some(Reply::Refused(Refusal::OutOfOrder));
        };
        if !self.is_sought && !seek(optimiser, self.goal) {
            return Some(Reply::Refused(Refusal::NoRoom));
        }
        self.is_sought = true;
        let Poll::Ready(found) = search(optimiser, budget) else { return None };
        if self.goal == Goal::CostliestLoss {
            return Some(Reply::Loadouts {
                cheapest_win: self.cheapest_win,
                costliest_loss: found,
            });
        }
        (self.cheapest_win, self.goal, self.is_sought) = (found, Goal::CostliestLoss, false);
        None
    }
}

/// This and [`search`] are out of line, so that their large stack frames are never there together.
#[inline(never)]
fn seek(optimiser: &mut Optimiser<false>, goal: Goal) -> bool {
    optimiser.seek(goal).is_ok()
}

#[inline(never)]
fn search(optimiser: &mut Optimiser<false>, mut budget: u64) -> Poll<Option<Purchase>> {
    let searched = optimiser.run(&mut budget);
    searched.map(|()| optimiser.loadouts().next().map(|loadout| Purchase::of(loadout.items())))
}
