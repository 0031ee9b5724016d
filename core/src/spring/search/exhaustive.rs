//! Iterative deepening over every script, building each from its last line backward.
//!
//! Whatever comes before a suffix can only hand it one of four register states. Where the suffix
//! makes the same move for all four, that move is forced. If the forced moves leave no way across
//! some hull, no script that ends so can work, and all of them are ruled out together.
//!
//! Take the ending `AND A J` on `##.#.`. It forces a step wherever A is a hole, so the droid must
//! not come to cell 1; but a jump from cell 0 lands in the hole at 4. No script ends so.
//!
//! One pass over the hulls tests every line that could go in front of a suffix, each in its own
//! bit of a word. Each cell caches the suffix's [`Effect`](effect::Effect), so a pass costs a few
//! table look-ups for a cell at any depth. For a script's first line the registers are known, so
//! the same pass is then an exact test.
//!
//! Hulls may be added at any time: what was ruled out stays ruled out.
//!
//! # Why there are two backward searches
//!
//! The formula compiler of `day21-tools` also builds scripts backward, but it is given the decision
//! for every reading. What a suffix leaves to do is then a truth table, so the compiler remembers
//! those in a hash table, merges suffixes that leave the same, and reaches 15 lines in megabytes.
//! Hulls fix no table, since one move decides which readings are met next; and this search must
//! run on a chip, with no memory but the hulls.

use super::{
    canonical::{self, Liveness},
    code::{self, Code, Lines},
    effect::{self, OpenMoves, Prepend},
    hull_store::{self, EFFECT_SLOTS, HullStore, SAFE_MOVES, Slot},
};
use crate::spring::Script;

/// Indices are taken modulo this, which changes none and lets the compiler drop the bounds checks.
const DEPTHS: usize = Script::MAX_LINES + 1;
/// The effort of a pass, apart from its cells.
const PASS_EFFORT: usize = 4;

/// A place in the list of all scripts. Arrays are indexed by depth: lines from the script's end.
#[derive(Clone, Debug)]
pub struct Exhaustive {
    alphabet: Lines,
    length: usize,
    depth: usize,
    suffix: [Code; DEPTHS],
    untried: [Lines; DEPTHS],
    /// What the lines after each depth read.
    liveness: [Liveness; DEPTHS],
    /// The cells hold the effects of the suffix's last `cached_from..=depth` lines.
    cached_from: usize,
    /// Where the hull that ended the last pass starts. It is likely to end the next one too.
    last_refuter: usize,
}

impl Exhaustive {
    /// Lists the scripts made of these lines, apart from the empty one.
    pub const fn new(alphabet: Lines) -> Self {
        Self {
            alphabet,
            length: 0,
            depth: 0,
            suffix: [Code::BLANK; DEPTHS],
            untried: [0; DEPTHS],
            liveness: [Liveness::OF_NO_LINES; DEPTHS],
            cached_from: usize::MAX,
            last_refuter: 0,
        }
    }

    /// Every script with fewer lines than this was ruled out or has been returned.
    pub const fn length(&self) -> usize {
        self.length
    }

    pub const fn is_finished(&self) -> bool {
        self.length > Script::MAX_LINES
    }

    /// Must follow the addition of a hull to the store.
    pub fn forget_effects(&mut self) {
        self.cached_from = usize::MAX;
    }

    /// Makes at most one pass. The caller must add a hull against each script that it refuses.
    pub fn advance(&mut self, store: &mut HullStore, effort: &mut usize) -> Option<Script> {
        let depth = self.depth % DEPTHS;
        let Some(line) = Code::take_from(&mut self.untried[depth]) else {
            if depth > 0 {
                self.depth -= 1;
            } else {
                self.length += 1;
                self.untried[0] = self.viable_lines(
                    store,
                    Code::BLANK,
                    canonical::last_lines(self.room()),
                    effort,
                );
            }
            return None;
        };
        self.suffix[depth] = line;
        if self.room() == 0 {
            return Some(code::script(self.suffix.iter().take(depth + 1).rev().copied()));
        }
        let (liveness, deeper) = (self.liveness[depth], (depth + 1) % DEPTHS);
        self.depth = deeper;
        self.liveness[deeper] = liveness.with(line);
        let lines = canonical::lines_before(line, liveness, self.room());
        self.untried[deeper] = self.viable_lines(store, line, lines, effort);
        None
    }

    /// How many lines will go before the one being chosen.
    const fn room(&self) -> usize {
        self.length.saturating_sub(self.depth + 1)
    }

    /// Which of `lines` may go in front of the suffix, to which `newest` has just been added.
    fn viable_lines(
        &mut self,
        store: &mut HullStore,
        newest: Code,
        lines: Lines,
        effort: &mut usize,
    ) -> Lines {
        let mut lines = lines & self.alphabet;
        *effort += PASS_EFFORT;
        if lines == 0 {
            return 0;
        }
        let parent = self.depth.saturating_sub(1);
        if parent < self.cached_from {
            self.cache_effects(store, parent);
            *effort += store.len() * (parent + 1);
        }
        self.cached_from = self.cached_from.max(self.depth.saturating_sub(EFFECT_SLOTS - 1));

        let mut pass = Pass {
            prepend: Prepend::new(newest),
            from: Slot::for_depth(parent),
            to: Slot::for_depth(self.depth),
            open_moves: OpenMoves::after(self.room()),
            changes: 0,
        };
        let (earlier, later) = store.split_at_mut(self.last_refuter.min(store.len()));
        for (mut start, part) in [(self.last_refuter, later), (0, earlier)] {
            for hull in hull_store::entries(part) {
                lines = pass.survivors(hull.cells, lines, effort);
                if lines == 0 {
                    self.last_refuter = start;
                    return 0;
                }
                start += hull.words();
            }
        }
        // If the newest line changes nothing, a script does as well without it, and all shorter
        // scripts have failed.
        if pass.changes == 0 && self.depth > 0 { 0 } else { lines }
    }

    fn cache_effects(&mut self, store: &mut HullStore, depth: usize) {
        for cell in hull_store::entries(store).flat_map(|hull| hull.cells) {
            Slot::for_depth(0).set(cell, effect::OF_NO_LINES);
        }
        for (done, &line) in self.suffix.iter().take(depth).enumerate() {
            let (from, to) = (Slot::for_depth(done), Slot::for_depth(done + 1));
            let prepend = Prepend::new(line);
            for cell in hull_store::entries(store).flat_map(|hull| hull.cells) {
                to.set(cell, prepend.to(from.get(*cell), *cell));
            }
        }
        self.cached_from = depth.saturating_sub(EFFECT_SLOTS - 1);
    }
}

/// Extends the cached effects by one line, and judges the lines that could go before it.
struct Pass {
    prepend: Prepend,
    from: Slot,
    to: Slot,
    open_moves: &'static OpenMoves,
    /// Not zero once the line has changed an effect.
    changes: u8,
}

impl Pass {
    /// Those of `lines` that leave a way across this hull.
    #[inline]
    fn survivors(&mut self, cells: &mut [u32], lines: Lines, effort: &mut usize) -> Lines {
        // The lines with which the droid may come to this cell and to each of the next three.
        let [mut here, mut second, mut third, mut fourth] = [lines, 0, 0, 0];
        let length = cells.len();
        for (at, cell) in cells.iter_mut().enumerate() {
            let (mut step, mut jump) = (0, 0);
            if *cell & SAFE_MOVES != 0 {
                let old = self.from.get(*cell);
                let new = self.prepend.to(old, *cell);
                (step, jump) = self.open_moves.at(new, *cell);
                self.to.set(cell, new);
                self.changes |= old ^ new;
            } else if second | third | fourth == 0 {
                *effort += at;
                return 0;
            }
            [here, second, third, fourth] = [second | here & step, third, fourth, here & jump];
        }
        *effort += length;
        here | second | third | fourth
    }
}
