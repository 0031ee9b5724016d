//! The loadout optimiser: branch and bound for a multiple-choice knapsack.
//!
//! A loadout matters only by its totals: cost, damage and armor. The optimiser divides the totals
//! that meet the goal into [`targets`], and [`search`]es each, picking one item at a time. At each
//! pick it asks the [`bounds`]: might the items still to come bring the totals into this [`window`]?
//!
//! Where the totals are few, dynamic programming answers, from a [`table`] of what each can cost.
//! Elsewhere Lagrangian relaxation does, with linear [`cuts`] that are looser but suit numbers of any
//! size. A bound only rules out the impossible, so the costs found are the same with any [`plan`].

mod bounds;
mod catalogue;
mod cuts;
mod filling;
mod goal;
mod heap;
mod plan;
mod search;
mod simplex;
mod table;
mod targets;
mod units;
mod window;

use core::{fmt, mem, task::Poll};

pub use goal::{Goal, Problem};

use self::{
    bounds::Bounds,
    filling::Filling,
    goal::Ranking,
    heap::Heap,
    plan::{Plan, Strength, WORK_PER_STEP},
    search::{HEAD_WORDS, Search, SearchState},
    units::Units,
};
use super::{Shop, Total, duel::saturate};

/// Finds the best loadouts for a [`Goal`], exactly.
///
/// Give it a goal with [`seek`](Self::seek), [`run`](Self::run) it until it is ready, and read its
/// [`loadouts`](Self::loadouts). The size of the scratch affects how long that takes, never the
/// costs. Of a large scratch, it touches only what the problem needs.
///
/// # Ties
/// Of two loadouts that cost the same, the one with fewer [wounds](super::Duel::wounds) comes first:
/// the safer win, or the nearer loss. After that, take the last item in the shop that only one of
/// them has: the one without it comes first. On a hard shop this rule
/// [may give way](Self::ties_are_settled).
#[derive(Debug)]
pub struct Optimiser<'a, const HAS_BOUNDS: bool = true> {
    problem: Problem<'a>,
    scratch: &'a mut [u32],
    job: Option<Job>,
}

#[derive(Debug)]
struct Job {
    units: Units,
    ranking: Ranking,
    plan: Plan,
    filling: Filling,
    state: SearchState,
}

impl Job {
    /// Searches for about this many steps at most, and tells how many it took.
    fn search<const HAS_BOUNDS: bool>(
        &mut self,
        shop: &Shop,
        scratch: &mut [u32],
        steps: u64,
    ) -> u64 {
        let Self { units, ranking, plan, filling, state } = self;
        let (bounds, mut words) = Bounds::<HAS_BOUNDS>::new(shop, plan, scratch);
        let width = record_words(shop);
        let path = words.split_off_mut(..width).unwrap_or_default();
        let shortlist = Heap { words, width };
        let mut search = Search { units, ranking, state, bounds, path, shortlist };
        let mut used = 0;
        while !search.state.is_done && used < steps {
            while !search.state.is_done && search.bounds.work < WORK_PER_STEP {
                search.bounds.fill(filling).unwrap_or_else(|| search.advance());
            }
            used += (mem::take(&mut search.bounds.work) / WORK_PER_STEP).max(1);
        }
        used
    }

    /// Starts the search again, with stronger bounds.
    fn strengthen(&mut self, shop: &Shop, scratch: &mut [u32], strength: Strength) {
        let room = scratch.len().saturating_sub(shortlist_words(shop, &self.ranking));
        self.plan = Plan::new(shop, &self.units, &self.ranking, room, strength);
        self.plan.lay_out(shop, &self.units, scratch);
        self.filling = Filling::default();
        self.state = SearchState::new(&self.ranking, self.units.budget, self.state.wounds);
    }
}

impl<'a> Optimiser<'a> {
    /// An optimiser with no goal yet. What `scratch` holds does not matter.
    pub fn new(problem: Problem<'a>, scratch: &'a mut [u32]) -> Self {
        Self { problem, scratch, job: None }
    }
}

impl<'a> Optimiser<'a, false> {
    /// One that tries every loadout that the gold allows. That is quick enough for a few thousand,
    /// as in the puzzle, and leaves the code for tables and cuts out of a board's flash.
    pub fn without_bounds(problem: Problem<'a>, scratch: &'a mut [u32]) -> Self {
        Self { problem, scratch, job: None }
    }
}

impl<'a, const HAS_BOUNDS: bool> Optimiser<'a, HAS_BOUNDS> {
    /// Starts on a goal. Goals other than [`Goal::CostliestLoss`] share most of their work when one
    /// follows another.
    ///
    /// # Errors
    /// If the scratch cannot hold a few words for each item, slot and loadout asked for.
    pub fn seek(&mut self, goal: Goal) -> Result<(), ScratchTooSmall> {
        let (shop, ranking) = (&self.problem.shop, Ranking::new(&self.problem, goal));
        let records = shortlist_words(shop, &ranking);
        let needed = Plan::default().words(shop).saturating_add(records);
        let (last, room) = (self.job.take(), self.scratch.len().saturating_sub(records));
        if needed > self.scratch.len() {
            return Err(ScratchTooSmall { needed });
        }
        let is_loss = ranking.is_loss;
        let last =
            last.filter(|job| job.ranking.is_loss == is_loss && job.plan.words(shop) <= room);
        let (mut units, plan, filling) = if let Some(job) = last {
            (job.units, job.plan, job.filling)
        } else {
            let units = Units::new(&self.problem);
            let plan = if HAS_BOUNDS {
                Plan::new(shop, &units, &ranking, room, Strength::Cuts)
            } else {
                Plan::default()
            };
            plan.lay_out(shop, &units, self.scratch);
            (units, plan, Filling::default())
        };
        units.given = if let Goal::CheapestWinGiven { damage, armor } = goal {
            [damage, armor]
        } else {
            [0; 2]
        };
        let most_wounds = if matches!(goal, Goal::FewestWounds) { u64::MAX } else { 0 };
        let state = SearchState::new(&ranking, units.budget, (0, most_wounds));
        self.job = Some(Job { units, ranking, plan, filling, state });
        Ok(())
    }

    /// Works until the goal is met or `steps` runs out, taking off what it uses. A step is about
    /// the work of weighing a few items; a call may overrun by that of tabulating one slot.
    pub fn run(&mut self, steps: &mut u64) -> Poll<()> {
        let Self { problem: Problem { shop, .. }, scratch, job: Some(job) } = self else {
            return Poll::Ready(());
        };
        while HAS_BOUNDS
            && *steps > 0
            && !job.state.is_done
            && let Some((left, next)) = job.plan.trial
        {
            if left == 0 {
                job.strengthen(shop, scratch, next);
                continue;
            }
            let used = job.search::<true>(shop, scratch, (*steps).min(left.into()));
            *steps = steps.saturating_sub(used);
            job.plan.trial = Some((left.saturating_sub(saturate(used)), next));
        }
        *steps = steps.saturating_sub(job.search::<HAS_BOUNDS>(shop, scratch, *steps));
        if job.state.is_done { Poll::Ready(()) } else { Poll::Pending }
    }

    /// The loadouts that meet the goal, best first. There are none until [`run`](Self::run) is ready.
    pub fn loadouts(&self) -> impl Iterator<Item = Loadout<'_>> {
        let (shop, width) = (self.problem.shop, record_words(&self.problem.shop));
        let done = self.job.as_ref().filter(|job| job.state.is_done);
        let (start, count) = done.map_or((0, 0), |job| (job.plan.words(&shop), job.state.found));
        let mut records = self.scratch.get(start + width..).unwrap_or_default();
        (0..count).map_while(move |_| {
            Some(Loadout { shop, picks: records.split_off(..width)?.get(HEAD_WORDS..)? })
        })
    }

    /// Whether the [`loadouts`](Self::loadouts) keep the rule for ties.
    ///
    /// A hard shop can have countless loadouts of the best cost. If a long search among them finds
    /// none that comes earlier, the optimiser keeps what it has. Its costs are still exact, and the
    /// same problem, goals and size of scratch give the same loadouts on every machine.
    pub fn ties_are_settled(&self) -> bool {
        self.job.as_ref().is_none_or(|job| !job.state.ties_gave_way)
    }

    /// Gives the scratch back, for other work.
    pub fn into_scratch(self) -> &'a mut [u32] {
        self.scratch
    }
}

/// The words after the plan's: a record for each loadout asked for, and one for the path.
fn shortlist_words(shop: &Shop, ranking: &Ranking) -> usize {
    record_words(shop).saturating_mul(ranking.count.saturating_add(1))
}

/// The words that hold one loadout.
fn record_words(shop: &Shop) -> usize {
    HEAD_WORDS + shop.slots.iter().map(|slot| slot.max).sum::<usize>()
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

/// Such as `111 gold, 7 damage, 4 armor: items 3 6 14`.
impl fmt::Display for Loadout<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: items", self.total())?;
        self.items().try_for_each(|item| write!(f, " {item}"))
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Loadout<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "{}: items", self.total());
        self.items().for_each(|item| defmt::write!(f, " {=usize}", item));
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
