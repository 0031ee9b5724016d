//! Solves a droid as a black box, by counterexample-guided synthesis with the droid as the oracle.
//!
//! The search proposes a script that crosses every hull seen so far, and the droid tries it. A
//! fall shows a new hull, which joins the search. The first proposal is the empty script. If that
//! falls on `#####.###`, the next is one line that crosses it; a real droid passes the fifth or so.
//!
//! The droid has at least the hulls that it has shown, so what the search rules out for those is
//! ruled out for the droid: its proof carries over. The two parts share no hulls, since nothing
//! says that a droid runs where it walks.

use core::fmt;

use super::{
    Attempt, DroidError, Mode, NoScript, ScratchFull, Script, Search, SearchEvent, SearchOptions,
    ShortHull, Verdict,
};
use crate::intcode::{Machine, Memory};

/// Finds both damage figures of a droid, each with the shortest script that gets it.
///
/// The solver owns neither the program nor any storage. It keeps the hulls that it learns in a
/// scratch slice, which must be the same, unchanged, at every call.
///
/// ```
/// use day21_core::intcode::{CompactMemory, Machine};
/// use day21_core::spring::{Attempt, BUILT_IN_DROID, SearchOptions, Solver, SolverEvent};
///
/// let (mut cells, mut side, mut scratch) = ([0; 4096], [0; 32], [0; Solver::SCRATCH_WORDS]);
/// let mut droid = Machine::new(CompactMemory::new(&mut cells, &mut side));
/// let mut solver = Solver::new(SearchOptions::new(), Attempt::DEFAULT_STEP_LIMIT);
/// let mut lengths = Vec::new();
/// loop {
///     match solver.advance(&mut droid, &mut scratch, &mut 10_000)? {
///         SolverEvent::Reload => droid.load(BUILT_IN_DROID.iter().map(|&cell| cell.into()))?,
///         SolverEvent::Solved { script, .. } => lengths.push(script.lines().len()),
///         SolverEvent::Done => break,
///         _ => {}
///     }
/// }
/// assert_eq!(lengths, [4, 6]);
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    step_limit: u64,
    stage: Stage,
    /// What the droid reported for the best script so far.
    damage: i64,
    search: Search,
}

#[derive(Clone, Debug)]
enum Stage {
    Searching,
    Trying(Attempt),
    Done,
    Failed(SolveError),
}

/// Why a [`Solver`] paused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum SolverEvent {
    /// There is nothing to tell yet, as when the budget is used up.
    Paused,
    /// The caller must [`load`](Machine::load) the droid's program afresh before going on.
    Reload,
    /// The droid fell, and so showed a new hull.
    Fell {
        /// The part being solved.
        mode: Mode,
        /// The script that it tried.
        script: Script,
        /// The hull that it fell on.
        hull: ShortHull,
        /// The hole that it fell into.
        cell: u8,
    },
    /// A part is solved.
    Solved {
        /// Which part. Walking comes first.
        mode: Mode,
        /// The puzzle's answer.
        damage: i64,
        /// The script that got it.
        script: Script,
        /// Whether every shorter script was ruled out.
        shortest: bool,
    },
    /// Both parts are solved.
    Done,
}

impl fmt::Display for SolverEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Paused => f.write_str("paused"),
            Self::Reload => f.write_str("waiting for the droid's program"),
            Self::Fell { mode, script, hull, cell } => {
                write!(
                    f,
                    "{mode}: fell on {}, with {}",
                    hull.with_fall(*cell),
                    script.on_one_line()
                )
            }
            Self::Solved { mode, damage, script, .. } => {
                write!(f, "{mode}: {damage} hull damage, with {}", script.on_one_line())
            }
            Self::Done => f.write_str("done"),
        }
    }
}

impl Solver {
    /// A length of scratch that is enough for a real droid: 24 of its hulls, where a part learns
    /// about 12.
    pub const SCRATCH_WORDS: usize = Search::scratch_for(24, 24 * 14);

    /// A solver that searches so for each part, and allows `step_limit` steps for each droid run.
    pub const fn new(options: SearchOptions, step_limit: u64) -> Self {
        let search = Search::new(Mode::Walk, options);
        Self { step_limit, stage: Stage::Searching, damage: 0, search }
    }

    /// Works until there is something to tell. Each Intcode step and each unit of
    /// [search effort](Search::advance) takes one from `budget`; how that is split between calls
    /// makes no difference to the results.
    ///
    /// # Errors
    /// If the part in hand, which is [`mode`](Self::mode), has no answer. Later calls repeat it,
    /// unless [`skip_walk`](Self::skip_walk) moves on.
    pub fn advance(
        &mut self,
        droid: &mut Machine<impl Memory>,
        scratch: &mut [u32],
        budget: &mut u64,
    ) -> Result<SolverEvent, SolveError> {
        let event = match self.stage {
            Stage::Searching => self.search_on(scratch, budget),
            Stage::Trying(_) => self.try_on(droid, scratch, budget),
            Stage::Done => Ok(SolverEvent::Done),
            Stage::Failed(error) => Err(error),
        };
        if let Err(error) = event {
            self.stage = Stage::Failed(error);
        }
        event
    }

    /// Gives up on part 1, as after its error, and goes on to part 2. In part 2 it does nothing.
    pub fn skip_walk(&mut self) {
        if matches!(self.mode(), Mode::Walk) {
            self.search.start_over(Mode::Run);
            self.stage = Stage::Searching;
        }
    }

    /// The part in hand.
    pub const fn mode(&self) -> Mode {
        self.search.mode()
    }

    /// The search for the part in hand, which tells of progress.
    pub const fn search(&self) -> &Search {
        &self.search
    }

    /// After [`NoScript::Unsurvivable`] or [`NoScript::Conflict`], the hulls to blame.
    pub fn blamed(&self, scratch: &mut [u32]) -> impl Iterator<Item = ShortHull> {
        self.search.blamed_short_hulls(scratch)
    }

    // This and `try_on` stay out of line, so that a chip's stack holds only one at a time.
    #[inline(never)]
    fn search_on(
        &mut self,
        scratch: &mut [u32],
        budget: &mut u64,
    ) -> Result<SolverEvent, SolveError> {
        let mode = self.mode();
        Ok(match self.search.advance(scratch, budget).map_err(SolveError::NoScript)? {
            SearchEvent::Paused => SolverEvent::Paused,
            SearchEvent::Proposed(script) => {
                self.stage =
                    Stage::Trying(Attempt::first_frame_only(script, mode, self.step_limit));
                SolverEvent::Reload
            }
            SearchEvent::Found { script, shortest } => {
                match mode {
                    Mode::Walk => self.search.start_over(Mode::Run),
                    Mode::Run => self.stage = Stage::Done,
                }
                SolverEvent::Solved { mode, damage: self.damage, script, shortest }
            }
        })
    }

    #[inline(never)]
    fn try_on(
        &mut self,
        droid: &mut Machine<impl Memory>,
        scratch: &mut [u32],
        budget: &mut u64,
    ) -> Result<SolverEvent, SolveError> {
        let Stage::Trying(attempt) = &mut self.stage else { return Ok(SolverEvent::Paused) };
        let event = match attempt.advance(droid, budget).map_err(SolveError::Droid)? {
            None => return Ok(SolverEvent::Paused),
            Some(Verdict::Crossed { damage }) => {
                self.damage = damage;
                SolverEvent::Paused
            }
            Some(Verdict::Fell { hull, cell }) => {
                let added =
                    self.search.add_cells(scratch, hull.width().into(), |at| hull.is_ground(at));
                added.or(Err(SolveError::ScratchFull))?;
                SolverEvent::Fell {
                    mode: self.search.mode(),
                    script: attempt.script().clone(),
                    hull,
                    cell,
                }
            }
        };
        self.stage = Stage::Searching;
        Ok(event)
    }
}

/// Why a part has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum SolveError {
    /// A run of the program went wrong.
    Droid(DroidError),
    /// The search ended without a script. [`Solver::blamed`] has the hulls to blame.
    NoScript(NoScript),
    /// The droid showed more hulls than the scratch holds.
    ScratchFull,
}

impl SolveError {
    /// Whether to [go on to RUN](Solver::skip_walk) after this error in this part: the droid
    /// works, and only WALK's hulls were too hard or too many.
    pub const fn leaves_run_open(self, mode: Mode) -> bool {
        matches!((mode, self), (Mode::Walk, Self::NoScript(_) | Self::ScratchFull))
    }
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Droid(error) => error.fmt(f),
            Self::NoScript(error) => error.fmt(f),
            Self::ScratchFull => ScratchFull.fmt(f),
        }
    }
}

impl core::error::Error for SolveError {}
