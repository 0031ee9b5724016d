//! The loadout optimiser.
//!
//! A fight depends only on total damage and total armor, and there are far fewer totals than
//! loadouts. So the optimiser works in two stages:
//!
//! 1. It lays a [`grid`] over the totals and fills [`tables`] with the least (or the greatest) cost
//!    at which each cell can be reached from the first slot, the first two, and so on. That takes
//!    time in proportion to items times cells.
//! 2. It [`search`]es backward from the cells that meet the goal, picking items, and abandons a
//!    branch as soon as the tables show that it cannot make the shortlist.
//!
//! Where every total has a cell of its own, the tables lead the search straight to the answers.
//! Where the stats are too large or the scratch too small for that, a cell spans many totals and the
//! tables only give bounds. The search then does more of the work, and since it judges a finished
//! loadout by its true totals, the answers are the same.

mod filling;
mod goal;
mod grid;
mod heap;
mod plan;
mod search;
mod space;
mod tables;

use core::{fmt, task::Poll};

pub use goal::{Goal, Problem};

use self::{
    filling::Filling,
    goal::Judge,
    plan::Plan,
    search::{RANK_WORDS, Search},
};
use super::{Shop, Total};

/// Finds the best loadouts for a [`Goal`], exactly.
///
/// Give it a goal with [`seek`](Self::seek), [`run`](Self::run) it until it is ready, and read its
/// [`loadouts`](Self::loadouts). The size of the scratch affects how long that takes, never the
/// answer. Of a large scratch, it touches only what the problem needs.
///
/// # Ties
/// Of two loadouts that cost the same, the one with fewer [wounds](super::Duel::wounds) comes first:
/// the safer win, or the nearer loss. After that, take the last item in the shop that only one of
/// them has: the one without it comes first.
#[derive(Debug)]
pub struct Optimiser<'a> {
    problem: Problem<'a>,
    scratch: &'a mut [u32],
    job: Option<Job>,
}

#[derive(Debug)]
struct Job {
    plan: Plan,
    filling: Filling,
    search: Search,
    steps_searched: u64,
}

impl<'a> Optimiser<'a> {
    /// An optimiser with no goal yet. What `scratch` holds does not matter.
    pub fn new(problem: Problem<'a>, scratch: &'a mut [u32]) -> Self {
        Self { problem, scratch, job: None }
    }

    /// Starts on a goal. Goals other than [`Goal::CostliestLoss`] share most of their work when one
    /// follows another.
    ///
    /// # Errors
    /// If the scratch cannot hold a few words for each item, slot and loadout asked for.
    pub fn seek(&mut self, goal: Goal) -> Result<(), ScratchTooSmall> {
        let (judge, words) = (Judge::new(&self.problem, goal), self.scratch.len());
        let (plan, filling) = match self.job.take() {
            Some(job) if job.plan.serves(&judge, words) => (job.plan, job.filling),
            _ => (Plan::new(&self.problem, &judge, self.scratch)?, Filling::default()),
        };
        self.job =
            Some(Job { search: Search::new(judge, &plan), plan, filling, steps_searched: 0 });
        Ok(())
    }

    /// Works until the goal is met or `steps` runs out, taking off what it uses. A step is about
    /// the work of weighing one item; a call may overrun by one pass over a table.
    pub fn run(&mut self, steps: &mut u64) -> Poll<()> {
        let Some(Job { plan, filling, search, steps_searched }) = &mut self.job else {
            return Poll::Ready(());
        };
        let mut space = plan.divide(self.scratch);
        while !search.is_done() {
            if *steps == 0 {
                return Poll::Pending;
            }
            if *steps_searched > plan.patience {
                let judge = Judge::new(&self.problem, Goal::CostliestLoss);
                plan.tabulate_sums(&self.problem.shop, &judge, self.scratch);
                (*filling, *search) = (Filling::default(), Search::new(judge, plan));
                space = plan.divide(self.scratch);
            }
            let used = filling.step(&self.problem.shop, plan, &mut space).unwrap_or_else(|| {
                let used = search.step(&self.problem, plan, &mut space);
                *steps_searched += used as u64 + 1;
                used
            });
            *steps = steps.saturating_sub(used as u64 + 1);
        }
        Poll::Ready(())
    }

    /// The loadouts that meet the goal, best first. There are none until [`run`](Self::run) is ready.
    pub fn loadouts(&self) -> impl Iterator<Item = Loadout<'_>> {
        let (mut records, width, count) = match &self.job {
            Some(Job { plan, search, .. }) if search.is_done() => {
                (plan.shortlist(self.scratch), plan.record_words(), search.found())
            }
            _ => (&[][..], 0, 0),
        };
        (0..count).map_while(move |_| {
            let (record, rest) = records.split_at_checked(width)?;
            records = rest;
            Some(Loadout { shop: self.problem.shop, picks: record.get(RANK_WORDS..)? })
        })
    }

    /// Gives the scratch back, for other work.
    pub fn into_scratch(self) -> &'a mut [u32] {
        self.scratch
    }
}

/// A choice of items that keeps the shop's rules.
#[derive(Clone, Copy, Debug)]
pub struct Loadout<'a> {
    shop: Shop<'a>,
    /// Item indexes plus one, falling, and then zeros.
    picks: &'a [u32],
}

impl<'a> Loadout<'a> {
    /// Its indexes into [`Shop::items`], rising.
    pub fn items(&self) -> impl Iterator<Item = usize> + use<'a> {
        self.picks.iter().rev().filter_map(|&pick| (pick as usize).checked_sub(1))
    }

    /// Its cost, damage and armor.
    pub fn total(&self) -> Total {
        self.items().filter_map(|item| self.shop.items.get(item).copied()).collect()
    }
}

/// The scratch is too small for the shop and the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ScratchTooSmall {
    needed: usize,
}

impl ScratchTooSmall {
    /// The fewest words that would do. More make a large problem faster.
    pub const fn needed(&self) -> usize {
        self.needed
    }
}

impl fmt::Display for ScratchTooSmall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the optimiser needs at least {} words of scratch", self.needed)
    }
}

impl core::error::Error for ScratchTooSmall {}
