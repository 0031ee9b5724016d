//! The search for the shortest script that crosses a set of hulls.
//!
//! Four methods share the effort:
//!
//! 1. [`exhaustive`] over the lines that use J alone, which quickly finds most answers;
//! 2. the same over all lines, which proves that none is shorter or finds one that is;
//! 3. [`policy`], if no script turns up soon, to see whether one can exist at all;
//! 4. [`wander`], beside a proof that drags on, so that a hard set still gets a script.
//!
//! All but the third look only at the hulls that have refuted a script so far. Those are kept at
//! the front of the [`tape`], and a few dozen of them usually stand for thousands.

mod blame;
mod canon;
mod code;
mod draft;
mod effect;
mod exhaustive;
mod outcome;
mod policy;
mod tape;
mod wander;

use blame::Blame;
use exhaustive::Exhaustive;
pub use outcome::{NoScript, ScratchFull, SearchEvent, SearchOptions};
use policy::PolicySearch;
use wander::Wander;

use super::{Hull, Mode, Script, ShortHull};

/// The most effort for scripts that use J alone.
const ONE_REGISTER_EFFORT: u64 = 1 << 22;
/// The effort after which a search without a script asks whether one can exist.
const EFFORT_BEFORE_DOUBT: u64 = 1 << 17;
/// The effort after which the random walk joins in.
const EFFORT_BEFORE_WANDERING: u64 = 1 << 24;

/// A resumable search for the shortest script that crosses every hull it is given.
///
/// It keeps the hulls in a scratch slice, which must be the same, unchanged, at every call.
///
/// ```
/// use day21_core::spring::{Hull, Mode, Search, SearchEvent, SearchOptions};
///
/// let mut scratch = [0; 64];
/// let mut search = Search::new(Mode::Walk, SearchOptions::new());
/// for hull in ["#####.###", "#####..#.###"] {
///     search.add(&mut scratch, Hull::new(hull)?)?;
/// }
/// let (script, shortest) = loop {
///     if let SearchEvent::Found { script, shortest } = search.advance(&mut scratch, &mut 1_000)? {
///         break (script, shortest);
///     }
/// };
/// assert_eq!((script.lines().len(), shortest), (3, true));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    mode: Mode,
    options: SearchOptions,
    stage: Stage,
    hulls: u32,
    words: usize,
    /// The words of the hulls that have refuted a script.
    stern_words: usize,
    candidate: Option<Script>,
    is_proposed: bool,
    best: Option<Script>,
    effort: Effort,
    /// The effort at which to ask whether a script can exist, unless these hulls are known to agree.
    doubt_at: Option<u64>,
    exhaustive: Exhaustive,
    policy: PolicySearch,
    wander: Wander,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    OneRegister,
    BothRegisters,
    Conflict(Blame),
    /// The first hull of the tape has no way across.
    Unsurvivable,
}

/// The effort spent in all, and the parts of it that are rationed.
#[derive(Clone, Debug)]
struct Effort {
    total: u64,
    on_policy: u64,
    on_wandering: u64,
}

impl Search {
    /// The most cells in a hull.
    pub const MAX_CELLS: usize = u16::MAX as usize;

    /// A search with no hulls yet.
    pub const fn new(mode: Mode, options: SearchOptions) -> Self {
        let lines = code::legal_in(mode);
        Self {
            mode,
            options,
            stage: Stage::OneRegister,
            hulls: 0,
            words: 0,
            stern_words: 0,
            candidate: Some(Script::new()),
            is_proposed: false,
            best: None,
            effort: Effort { total: 0, on_policy: 0, on_wandering: 0 },
            doubt_at: None,
            exhaustive: Exhaustive::new(lines & code::WRITE_J & !code::READ_OTHER),
            policy: PolicySearch::new(mode),
            wander: Wander::new(lines),
        }
    }

    /// A length of scratch that holds this many hulls, with this many cells between them.
    pub const fn scratch_for(hulls: usize, cells: usize) -> usize {
        hulls.saturating_mul(tape::HEADER_WORDS).saturating_add(cells)
    }

    /// Adds a hull that the script must cross. The work done so far stays good.
    ///
    /// # Errors
    /// If the scratch has no room for it, it has over [`MAX_CELLS`](Self::MAX_CELLS) cells, or
    /// there are 2<sup>24</sup> hulls already.
    pub fn add(&mut self, scratch: &mut [u32], hull: Hull) -> Result<(), ScratchFull> {
        let width = hull.as_str().len().try_into().or(Err(ScratchFull))?;
        self.add_cells(scratch, width, |cell| hull.is_ground(cell))
    }

    pub(super) fn add_cells(
        &mut self,
        scratch: &mut [u32],
        width: u16,
        is_ground: impl Fn(usize) -> bool,
    ) -> Result<(), ScratchFull> {
        let start = self.words;
        let space = scratch.get_mut(start..).unwrap_or_default();
        let hull = tape::write(space, self.hulls, width, is_ground).ok_or(ScratchFull)?;
        let words = hull.words();
        self.hulls += 1;
        self.words += words;
        if matches!(self.stage, Stage::Conflict(_) | Stage::Unsurvivable) {
            return Ok(());
        }
        if !hull.is_survivable() {
            tape::move_back(scratch, start, words, 0);
            self.stage = Stage::Unsurvivable;
        } else if self.best.take_if(|best| hull.mistakes(|seen| best.jumps(seen)) > 0).is_some() {
            self.make_stern(scratch, start, words);
        }
        self.policy.restart();
        self.doubt_at.get_or_insert(self.effort.total.saturating_add(EFFORT_BEFORE_DOUBT));
        Ok(())
    }

    /// Searches until there is something to tell, taking the effort from `budget`.
    ///
    /// A unit of effort is about one visit to a cell. A call overdraws by at most one pass over
    /// the hulls, and how the budget is split between calls makes no difference to the results.
    ///
    /// # Errors
    /// If no script can exist, or none was found within the effort limit.
    pub fn advance(
        &mut self,
        scratch: &mut [u32],
        budget: &mut u64,
    ) -> Result<SearchEvent, NoScript> {
        let tape = tape::front(scratch, self.words);
        while *budget > 0 {
            let mut effort = 1;
            let event = self.step(tape, &mut effort);
            self.effort.total = self.effort.total.saturating_add(effort as u64);
            *budget = budget.saturating_sub(effort as u64);
            if let Some(event) = event? {
                return Ok(event);
            }
        }
        Ok(SearchEvent::Paused)
    }

    /// Every script with fewer lines than this has been ruled out.
    pub const fn lower_bound(&self) -> usize {
        if matches!(self.stage, Stage::BothRegisters) { self.exhaustive.length() } else { 0 }
    }

    /// The shortest script so far that crosses every hull.
    pub const fn best(&self) -> Option<&Script> {
        self.best.as_ref()
    }

    /// The effort spent so far.
    pub const fn effort(&self) -> u64 {
        self.effort.total
    }

    /// After [`NoScript::Unsurvivable`] or [`NoScript::Conflict`], the hulls to blame, numbered
    /// from 0 in the order that they were added.
    pub fn blamed(&self, scratch: &mut [u32]) -> impl Iterator<Item = usize> {
        tape::entries(scratch).take(self.blamed_count()).map(|hull| hull.number())
    }

    pub(super) fn blamed_short_hulls(
        &self,
        scratch: &mut [u32],
    ) -> impl Iterator<Item = ShortHull> {
        let hulls = tape::entries(scratch).take(self.blamed_count());
        hulls.filter_map(|hull| {
            let ground = (0..64).map(|cell| u64::from(hull.is_ground(cell)) << cell).sum();
            ShortHull::new(ground, hull.width.try_into().ok()?)
        })
    }

    const fn blamed_count(&self) -> usize {
        match self.stage {
            Stage::Conflict(blame) => blame.count(),
            Stage::Unsurvivable => 1,
            Stage::OneRegister | Stage::BothRegisters => 0,
        }
    }

    fn step(
        &mut self,
        tape: &mut [u32],
        effort: &mut usize,
    ) -> Result<Option<SearchEvent>, NoScript> {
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
                            return Ok(Some(SearchEvent::Found { script: best.clone(), shortest }));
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
    fn try_candidate(&mut self, tape: &mut [u32], effort: &mut usize) -> Option<SearchEvent> {
        let (script, was_proposed) =
            (self.candidate.take()?, core::mem::take(&mut self.is_proposed));
        let mut start = 0;
        let refuting = tape::entries(tape).find_map(|hull| {
            *effort += hull.words() * (1 + script.lines().len() / 2);
            start += hull.words();
            (hull.mistakes(|reading| script.jumps(reading)) > 0).then(|| hull.words())
        });
        match refuting {
            Some(words) => self.make_stern(tape, start - words, words),
            None if was_proposed => self.best = Some(script),
            None => {
                (self.candidate, self.is_proposed) = (Some(script.clone()), true);
                return Some(SearchEvent::Proposed(script));
            }
        }
        None
    }

    fn make_stern(&mut self, tape: &mut [u32], start: usize, words: usize) {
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
