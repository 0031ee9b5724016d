//! The search for the shortest script that crosses a set of hulls. [`schedule`] has an overview.

mod blame;
mod canon;
mod code;
mod draft;
mod effect;
mod exhaustive;
mod outcome;
mod policy;
mod schedule;
mod tape;
mod wander;

use blame::Blame;
use exhaustive::Exhaustive;
pub use outcome::{NoScript, ScratchFull, SearchEvent, SearchOptions};
use policy::PolicySearch;
use schedule::{EFFORT_BEFORE_DOUBT, Effort, News};
use wander::Wander;

use super::{Hull, Mode, Script, ShortHull};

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
            effort: Effort::NONE,
            doubt_at: None,
            exhaustive: Exhaustive::new(lines & code::J_ALONE),
            policy: PolicySearch::new(mode),
            wander: Wander::new(lines),
        }
    }

    /// Becomes [`new`](Self::new) part by part, as a whole second search would fill a chip's stack.
    #[inline(never)]
    pub(super) fn start_over(&mut self, mode: Mode) {
        let lines = code::legal_in(mode);
        (self.mode, self.stage, self.effort) = (mode, Stage::OneRegister, Effort::NONE);
        (self.hulls, self.words, self.stern_words) = (0, 0, 0);
        (self.candidate, self.is_proposed) = (Some(Script::new()), false);
        (self.best, self.doubt_at) = (None, None);
        self.exhaustive = Exhaustive::new(lines & code::J_ALONE);
        self.policy = PolicySearch::new(mode);
        self.wander = Wander::new(lines);
    }

    pub(super) const fn mode(&self) -> Mode {
        self.mode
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
        let news = self.work(tape::front(scratch, self.words), budget)?;
        Ok(match (news, &self.candidate, &self.best) {
            (Some(News::Proposal), Some(script), _) => SearchEvent::Proposed(script.clone()),
            (Some(News::End { shortest }), _, Some(script)) => {
                SearchEvent::Found { script: script.clone(), shortest }
            }
            _ => SearchEvent::Paused,
        })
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn starting_over_leaves_nothing_behind() {
        let (mut search, mut scratch) = (Search::new(Mode::Walk, SearchOptions::new()), [0; 32]);
        search.add(&mut scratch, Hull::new("###.#..#").unwrap()).unwrap();
        while search.best().is_none() {
            search.advance(&mut scratch, &mut 100).unwrap();
        }
        search.start_over(Mode::Run);
        let new = Search::new(Mode::Run, SearchOptions::new());
        assert_eq!(format!("{search:?}"), format!("{new:?}"));
    }
}
