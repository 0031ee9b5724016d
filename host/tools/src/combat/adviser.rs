//! Puts questions to the optimiser, within limits of memory and effort.

use std::{fmt, ops::ControlFlow};

use day21_core::combat::{Goal, Item, Optimiser, Problem};

use super::{
    loadout::{Matchup, NamedLoadout},
    memory::ensure_room,
    stock::{Origin, Stock},
};
use crate::text::{Cure, Exit, Failure};

const STEPS_BETWEEN_REPORTS: u64 = 1_000_000;
/// Enough for a loadout with its text, and for each of its items.
const LOADOUT_BYTES: usize = 512;
const PICK_BYTES: usize = 96;

/// Hears of long work at each boss and every million steps, and may stop it.
pub type OnProgress<'a> = &'a mut dyn FnMut(AdviceProgress) -> ControlFlow<()>;

/// How far the work has come.
#[derive(Clone, Copy, Debug)]
pub enum AdviceProgress {
    /// What is being sought, and the percentage of its effort that is spent.
    Search(&'static str, u128),
    /// How many of a table's bosses are done, and how many it has.
    Bosses(usize, usize),
}

impl AdviceProgress {
    pub(super) fn report(self, on_progress: OnProgress) -> Result<(), Failure> {
        let stopped = || Failure::new(Exit::No, "cancelled", "the search was stopped");
        on_progress(self).continue_value().ok_or_else(stopped)
    }
}

impl fmt::Display for AdviceProgress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Search(what, spent) => {
                write!(f, "finding {what}: {spent}% of the effort allowed")
            }
            Self::Bosses(done, all) => write!(f, "{done} of {all} bosses"),
        }
    }
}

/// The steps that each question may take, and those that the present one has taken.
pub struct Effort<'a> {
    /// Whether the system gave less scratch than was asked for, which makes a search longer.
    is_short_of_memory: bool,
    steps: u64,
    /// How many questions the present one counts as.
    pub questions: u64,
    on_progress: OnProgress<'a>,
    what: &'static str,
    help: &'static str,
    /// Handed out so far, of which `in_hand` are not yet used.
    granted: u64,
    in_hand: u64,
}

impl<'a> Effort<'a> {
    pub fn new(steps: u64, is_short_of_memory: bool, on_progress: OnProgress<'a>) -> Self {
        let (questions, what, help, granted, in_hand) = Default::default();
        Self { is_short_of_memory, steps, questions, on_progress, what, help, granted, in_hand }
    }

    /// Starts the count afresh, for the next question.
    pub fn begin(&mut self, what: &'static str) -> &mut Self {
        self.help = "allow fewer items in each slot, or round the shop's numbers";
        (self.what, self.questions, self.granted, self.in_hand) = (what, 1, 0, 0);
        self
    }

    fn renew(&mut self) -> Result<(), Failure> {
        let limit = self.steps.saturating_mul(self.questions);
        if self.granted == limit {
            let limit = format!("{} million search steps", limit / 1_000_000);
            return Err(self.refusal(&limit).with_cure(Cure::RaiseEffort));
        }
        if self.granted > 0 {
            let spent = 100 * u128::from(self.granted) / u128::from(limit);
            AdviceProgress::Search(self.what, spent).report(self.on_progress)?;
        }
        self.in_hand = STEPS_BETWEEN_REPORTS.min(limit - self.granted);
        self.granted += self.in_hand;
        Ok(())
    }

    fn refusal(&self, limit: &str) -> Failure {
        let short = "the system refused some of the memory that the search asked for; free more";
        Failure::too_large(format!("finding {} exactly is past the limit of {limit}", self.what))
            .with_help(if self.is_short_of_memory { short } else { self.help })
    }
}

pub struct Adviser<'a> {
    stock: &'a Stock<'a>,
    matchup: Matchup,
    has_budget: bool,
    scratch_bytes: usize,
    optimiser: Optimiser<'a>,
}

impl<'a> Adviser<'a> {
    pub fn new(
        stock: &'a Stock,
        matchup: Matchup,
        budget: Option<u64>,
        scratch: &'a mut [u32],
    ) -> Result<Self, Failure> {
        let problem = Problem::new(stock.shop()?, matchup.hit_points, matchup.boss);
        let scratch_bytes = size_of_val(scratch);
        let optimiser = Optimiser::new(problem.with_budget(budget.unwrap_or(u64::MAX)), scratch);
        Ok(Self { stock, matchup, has_budget: budget.is_some(), scratch_bytes, optimiser })
    }

    pub fn costliest_loss(&mut self, effort: &mut Effort) -> Result<Option<NamedLoadout>, Failure> {
        if self.has_budget {
            effort.help =
                "leave out the budget, allow fewer items in each slot, or round the prices";
        }
        Ok(self.ask(Goal::CostliestLoss, effort)?.pop())
    }

    /// By rising cost, each win that leaves more hit points than any cheaper one.
    pub fn frontier(&mut self, effort: &mut Effort) -> Result<Vec<NamedLoadout>, Failure> {
        let (mut frontier, mut wanted) = (Vec::new(), Some(0));
        while let Some(left) = wanted
            && let Some(win) = self.ask(Goal::CheapestWinLeaving(left), effort)?.pop()
        {
            wanted = win.hit_points_left().checked_add(1);
            frontier.push(win);
        }
        Ok(frontier)
    }

    pub fn ask(&mut self, goal: Goal, effort: &mut Effort) -> Result<Vec<NamedLoadout>, Failure> {
        self.search(goal, effort)?;
        let picks = self.optimiser.loadouts().map(|it| it.items().count());
        ensure_room(picks.map(|picks| LOADOUT_BYTES + picks * PICK_BYTES).sum())?;
        // Only ties with the last loadout are ever passed over.
        let last = self.optimiser.loadouts().last().filter(|_| !self.optimiser.ties_are_settled());
        let unsettled = last.map(|it| it.total().cost);
        let named = self.optimiser.loadouts().map(|it| self.stock.name(it, self.matchup));
        let ties_gave_way = |it: &NamedLoadout| Some(it.total.cost) == unsettled;
        Ok(named.map(|it| NamedLoadout { ties_gave_way: ties_gave_way(&it), ..it }).collect())
    }

    /// The cost and the items of a cheapest loadout that wins together with this item.
    pub fn complete(
        &mut self,
        Item { damage, armor, .. }: Item,
        effort: &mut Effort,
    ) -> Result<Option<(u64, Vec<Origin>)>, Failure> {
        self.search(Goal::CheapestWinGiven { damage, armor }, effort)?;
        let origin = |item: usize| self.stock.origins[item];
        Ok(self
            .optimiser
            .loadouts()
            .next()
            .map(|it| (it.total().cost, it.items().map(origin).collect())))
    }

    fn search(&mut self, goal: Goal, effort: &mut Effort) -> Result<(), Failure> {
        let limit = || format!("{} MiB of working memory", self.scratch_bytes >> 20);
        self.optimiser.seek(goal).map_err(|_| effort.refusal(&limit()))?;
        while self.optimiser.run(&mut effort.in_hand).is_pending() {
            effort.renew()?;
        }
        Ok(())
    }
}
