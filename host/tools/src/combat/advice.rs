//! What is asked about one boss, and the reports that answer it.

use day21_core::combat::Goal;
use serde::Serialize;

use super::{
    adviser::{Adviser, Effort, OnProgress},
    appraisal::Appraisal,
    loadout::{Matchup, NamedLoadout},
    log::Log,
    memory::reserve_scratch,
    read::UnreadColumns,
    rules::Rules,
    shortfall::Shortfall,
    stock::Stock,
    worth::ItemWorth,
};
use crate::text::{Failure, Warning};

/// Most shops need no more than this, so the full scratch is reserved only once it has failed.
const TRIAL_SCRATCH_BYTES: usize = 1 << 17;
const TRIAL_STEPS: u64 = 50_000;

/// What to find besides the cheapest win and the costliest loss, and within what limits.
#[derive(Clone, Debug)]
pub struct Question {
    /// What narrows the choice.
    pub rules: Rules,
    /// How many of the cheapest wins to list.
    pub top: Option<usize>,
    /// Whether to list each win that leaves more hit points than any cheaper one.
    pub frontier: bool,
    /// Whether to tell the fights blow by blow.
    pub log: bool,
    /// Whether to say what each item is worth.
    pub items: bool,
    /// The millions of search steps that each answer may take.
    pub effort: u64,
    /// The most working memory that the search may reserve.
    pub scratch_bytes: usize,
}

impl Default for Question {
    fn default() -> Self {
        let (rules, top, frontier, log, items) = Default::default();
        Self { rules, top, frontier, log, items, effort: 120, scratch_bytes: 192 << 20 }
    }
}

/// The answers to a [`Question`]. One that was not asked for, or is past a limit, is `None`.
#[derive(Debug, Serialize)]
pub struct Advice {
    /// The boss's name, if it came from a table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Who fights whom.
    #[serde(skip)]
    pub matchup: Matchup,
    /// The rule of each slot, as a sentence.
    #[serde(skip)]
    pub slot_rules: String,
    /// The most gold that could be spent.
    #[serde(skip)]
    pub budget: Option<u64>,
    #[serde(skip)]
    pub(super) least_cost: u64,
    /// `None` where every loadout loses.
    pub cheapest_win: Option<NamedLoadout>,
    /// Where nothing wins, the loadout that needs the fewest extra hit points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closest: Option<NamedLoadout>,
    /// What the closest lacks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortfall: Option<Shortfall>,
    /// `Some(None)` where every loadout wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub costliest_loss: Option<Option<NamedLoadout>>,
    /// The fights of those loadouts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log: Option<Logs>,
    /// The cheapest wins, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub top_wins: Option<Vec<NamedLoadout>>,
    /// By rising cost, each win that leaves more hit points than any cheaper one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frontier: Option<Vec<NamedLoadout>>,
    /// What each item is worth, in the shop's order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<Vec<ItemWorth>>,
    /// The columns of the user's tables that count for nothing.
    #[serde(skip_serializing_if = "UnreadColumns::is_empty")]
    pub unread_columns: UnreadColumns,
    /// Doubts about the inputs, and notes on how they were read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
    /// Why an answer is missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Failure>,
}

/// The fight of each loadout that an [`Advice`] has.
#[derive(Debug, Serialize)]
#[expect(missing_docs, reason = "the fields are those of `Advice`")]
pub struct Logs {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cheapest_win: Option<Log>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closest: Option<Log>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub costliest_loss: Option<Log>,
}

/// The answers to one [`Question`] for each of a table of bosses.
#[derive(Debug, Serialize)]
pub struct Survey {
    /// In the table's order, up to the first boss that is past a limit.
    pub bosses: Vec<Advice>,
    /// Doubts about the inputs, and notes on how they were read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
    /// Why the rest are missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Failure>,
}

/// The puzzle's two parts.
#[derive(Debug, Serialize)]
pub struct Solution {
    /// Who fights whom.
    #[serde(skip)]
    pub matchup: Matchup,
    /// Part 1.
    pub cheapest_win: Option<NamedLoadout>,
    /// Part 2.
    pub costliest_loss: Option<NamedLoadout>,
    /// The columns of the user's tables that count for nothing.
    #[serde(skip_serializing_if = "UnreadColumns::is_empty")]
    pub unread_columns: UnreadColumns,
    /// Doubts about the input.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}

impl Advice {
    pub(super) fn find(
        stock: &Stock,
        matchup: Matchup,
        question: &Question,
        compared: Option<&[ItemWorth]>,
        on_progress: OnProgress,
    ) -> Result<Self, Failure> {
        let budget = question.rules.budget;
        let mut attempt = |bytes: usize, steps| -> Result<Self, Failure> {
            let bytes = bytes.min(question.scratch_bytes);
            let scratch = &mut reserve_scratch(bytes)[..];
            let effort = &mut Effort::new(steps, size_of_val(scratch) < bytes, on_progress);
            let mut adviser = Adviser::new(stock, matchup, budget, scratch)?;
            let mut wins = adviser.ask(Goal::CheapestWins(1), effort.begin("the cheapest win"))?;
            let mut advice = Self {
                name: None,
                matchup,
                slot_rules: stock.describe(),
                budget,
                least_cost: stock.least_cost,
                cheapest_win: wins.pop(),
                closest: None,
                shortfall: None,
                costliest_loss: None,
                log: None,
                top_wins: None,
                frontier: None,
                items: None,
                unread_columns: UnreadColumns::default(),
                warnings: Vec::new(),
                error: None,
            };
            advice.error = advice.complete(&mut adviser, question, effort).err();
            if let Some(mut items) = compared.map(<[_]>::to_vec) {
                match (Appraisal { worths: &mut items, stock, matchup, budget, scratch, effort })
                    .run()
                {
                    Ok(()) => advice.items = Some(items),
                    Err(failure) => _ = advice.error.get_or_insert(failure),
                }
            }
            Ok(advice)
        };
        match attempt(TRIAL_SCRATCH_BYTES, TRIAL_STEPS) {
            Ok(advice) if advice.error.is_none() => Ok(advice),
            _ => attempt(usize::MAX, question.effort.saturating_mul(1_000_000)),
        }
    }

    fn complete(
        &mut self,
        adviser: &mut Adviser,
        question: &Question,
        effort: &mut Effort,
    ) -> Result<(), Failure> {
        // No other answer rests on these two, so each is still sought if the other is past a limit.
        let closest = match self.cheapest_win {
            None => adviser.ask(Goal::FewestWounds, effort.begin("the closest loadout")),
            Some(_) => Ok(Vec::new()),
        };
        self.closest = closest.iter().flatten().next().cloned();
        self.shortfall = self.closest.as_ref().map(|loss| Shortfall::new(loss, self.matchup));
        let loss = adviser.costliest_loss(effort.begin("the costliest loss"));
        self.costliest_loss = loss.clone().ok();
        let log = |loadout: Option<&NamedLoadout>| loadout.map(|it| Log::new(it.duel));
        self.log = question.log.then(|| Logs {
            cheapest_win: log(self.cheapest_win.as_ref()),
            closest: log(self.closest.as_ref()),
            costliest_loss: log(self.costliest_loss.iter().flatten().next()),
        });
        if let Some(count) = question.top {
            effort.begin("the cheapest wins");
            self.top_wins = Some(adviser.ask(Goal::CheapestWins(count), effort)?);
        }
        if question.frontier {
            self.frontier = Some(adviser.frontier(effort.begin("the frontier"))?);
        }
        closest.and(loss).map(drop)
    }

    /// Why there is no win, given that every loadout "loses", or no loss, given that each "wins".
    pub fn absence(&self, outcome: &str) -> String {
        match self.budget {
            Some(budget) if budget < self.least_cost => {
                format!("No loadout fits the budget: the cheapest costs {} gold.", self.least_cost)
            }
            Some(_) => format!("Every loadout within the budget {outcome}."),
            None => format!("Every loadout {outcome}."),
        }
    }
}
