//! A shop, a player and a boss, gathered from the user's texts: where every question starts.

use day21_core::combat::{Boss, puzzle};

use super::{
    advice::{Advice, Question, Solution, Survey},
    adviser::{AdviceProgress, OnProgress},
    catalogue::Catalogue,
    inputs::{Gathered, Inputs},
    loadout::{Matchup, NamedLoadout},
    memory::ensure_room,
    read::{UnreadColumns, bestiary::Bestiary},
    rules::Rules,
    stock::Stock,
    worth,
};
use crate::text::{Cure, Exit, Failure, Source, Warning};

/// The most bosses in a survey, or with each item's worth the most bosses times items.
const MAX_SURVEY_ROWS: usize = 200_000;
/// Enough for one row's advice and its text.
const SURVEY_ROW_BYTES: usize = 2048;
/// Enough for an item or a slot in each of a stock's lists, while they double.
const STOCK_ENTRY_BYTES: usize = 128;

/// A shop, a player and a boss. The default is the puzzle's shop and player, and the built-in boss.
#[derive(Debug)]
pub struct Scenario {
    /// Who fights whom.
    pub matchup: Matchup,
    /// Each report has these too.
    pub unread_columns: UnreadColumns,
    catalogue: Catalogue,
    bestiary: Bestiary,
    warnings: Vec<Warning>,
}

impl Default for Scenario {
    fn default() -> Self {
        Self::of(Gathered::default())
    }
}

impl Scenario {
    /// Reads the texts.
    pub fn read(inputs: Inputs) -> Result<Self, Failure> {
        Gathered::read(inputs).map(Self::of)
    }

    fn of(found: Gathered) -> Self {
        let Gathered { boss, hit_points, catalogue, bestiary, mut warnings, .. } = found;
        let matchup = Matchup {
            hit_points: hit_points.unwrap_or(puzzle::HIT_POINTS),
            boss: boss.unwrap_or(puzzle::BUILT_IN_BOSS),
        };
        let catalogue = catalogue.unwrap_or_else(Catalogue::puzzle);
        let unread_columns = UnreadColumns::new(&found.unread_columns);
        warnings.extend(catalogue.look_alike_slots());
        Self { matchup, unread_columns, catalogue, bestiary, warnings }
    }

    /// Reads a puzzle input: a boss, and perhaps a shop and a player.
    pub fn from_file(source: Source) -> Result<Self, Failure> {
        Self::read(Inputs { boss_file: Some(source), ..Inputs::default() })
    }

    /// Answers the question. An answer after the first that is past a limit leaves the others, and
    /// the advice has its `error`.
    pub fn advise(&self, question: &Question, on_progress: OnProgress) -> Result<Advice, Failure> {
        let stock = self.stock(&question.rules)?;
        let compared = question.items.then(|| worth::compare(&stock)).transpose()?;
        let advice =
            Advice::find(&stock, self.matchup, question, compared.as_deref(), on_progress)?;
        let unread_columns = self.unread_columns.clone();
        Ok(Advice { unread_columns, warnings: self.warnings_for(&stock), ..advice })
    }

    /// Answers the question for each boss of [`Inputs::bosses`].
    pub fn survey(&self, question: &Question, on_progress: OnProgress) -> Result<Survey, Failure> {
        let stock = self.stock(&question.rules)?;
        let compared = question.items.then(|| worth::compare(&stock)).transpose()?;
        let rows = self.bestiary.len().saturating_mul(compared.as_ref().map_or(1, Vec::len));
        if rows > MAX_SURVEY_ROWS {
            let what = if question.items { "bosses times items" } else { "bosses" };
            return Err(Failure::too_large(format!("past the limit of {MAX_SURVEY_ROWS} {what}")));
        }
        ensure_room(rows * SURVEY_ROW_BYTES)?;
        let mut bosses = Vec::with_capacity(self.bestiary.len());
        let surveyed = self.bestiary.iter().try_for_each(|(name, boss)| {
            AdviceProgress::Bosses(bosses.len(), self.bestiary.len()).report(on_progress)?;
            let matchup = Matchup { boss: *boss, ..self.matchup };
            let advice = Advice::find(&stock, matchup, question, compared.as_deref(), on_progress);
            let advice = advice.and_then(|mut it| it.error.take().map_or(Ok(it), Err));
            let advice =
                advice.map_err(|why| why.in_file(name).with_detail("boss", name.as_str()))?;
            let unread_columns = self.unread_columns.clone();
            bosses.push(Advice { name: Some(name.clone()), unread_columns, ..advice });
            Ok(())
        });
        Ok(Survey { bosses, warnings: self.warnings_for(&stock), error: surveyed.err() })
    }

    /// Answers the puzzle's two parts.
    pub fn solve(&self, on_progress: OnProgress) -> Result<Solution, Failure> {
        let advice = self.advise(&Question::default(), on_progress)?;
        advice.error.filter(|_| advice.costliest_loss.is_none()).map_or(Ok(()), Err)?;
        let answers = [advice.cheapest_win, advice.costliest_loss.flatten()];
        Ok(Solution { warnings: advice.warnings, ..self.solution(answers) })
    }

    /// The boss, if the rest is as in the puzzle, which is all that a board knows.
    pub fn boss_for_board(&self) -> Result<Boss, Failure> {
        if self.matchup.hit_points == puzzle::HIT_POINTS && self.catalogue.is_the_puzzles() {
            return Ok(self.matchup.boss);
        }
        let message = "a board has only the puzzle's shop and player, and this file has others";
        Err(Failure::usage(message).with_cure(Cure::LeaveOutBoard))
    }

    /// Names a board's two answers, each given as indexes into the puzzle's shop.
    pub fn solved_by_board(&self, answers: [Option<Vec<usize>>; 2]) -> Result<Solution, Failure> {
        let unknown = || Failure::new(Exit::Board, "protocol", "the answer has an unknown item");
        let [win, loss] = answers.map(|answer| {
            let items = answer?.into_iter().map(|at| self.catalogue.items.get(at).cloned());
            let items = items.collect::<Option<Vec<_>>>().ok_or_else(unknown);
            Some(items.map(|items| NamedLoadout::new(items, self.matchup)))
        });
        Ok(self.solution([win.transpose()?, loss.transpose()?]))
    }

    /// The names of the shop's slots.
    pub fn slots(&self) -> Vec<&str> {
        self.catalogue.slot_names()
    }

    /// The names of the shop's items.
    pub fn item_names(&self) -> impl Iterator<Item = &str> {
        self.catalogue.items.iter().map(|item| &*item.name)
    }

    fn warnings_for(&self, stock: &Stock) -> Vec<Warning> {
        self.warnings.iter().cloned().chain(stock.optional_slots()).collect()
    }

    fn solution(&self, [cheapest_win, costliest_loss]: [Option<NamedLoadout>; 2]) -> Solution {
        let (matchup, warnings) = (self.matchup, self.warnings.clone());
        let unread_columns = self.unread_columns.clone();
        Solution { matchup, cheapest_win, costliest_loss, unread_columns, warnings }
    }

    fn stock(&self, rules: &Rules) -> Result<Stock<'_>, Failure> {
        let Catalogue { categories, items, .. } = &self.catalogue;
        ensure_room((categories.len() + items.len()) * STOCK_ENTRY_BYTES)?;
        let choices = rules.choices(&self.catalogue)?;
        Stock::new(&self.catalogue, rules.picks(&self.catalogue)?, choices)
    }
}
