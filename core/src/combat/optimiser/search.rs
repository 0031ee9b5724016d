//! Branch and bound over the loadouts of each cell.
//!
//! A loadout is a record: its rank, then its items from last to first. Records compare word by
//! word, lowest best, and that is the whole of the order, ties included. A part-built loadout with
//! the tables' bound for a rank is a record too, and no greater than any that it can grow into. So
//! one comparison with the worst record on the shortlist tells whether a branch can matter.
//!
//! Until the shortlist is full, nothing would be cut that way. The search therefore sweeps the grid
//! several times, each time for a wider band of ranks, and stops after the sweep that fills it.

use core::ops::Range;

use super::{
    Problem,
    goal::{Judge, Order},
    grid::Grid,
    plan::Plan,
    space::{Aisle, Space},
    tables::{TABLE_WORDS_PER_STEP, best_cost},
};
use crate::combat::duel::saturate;

/// Two 64-bit numbers, high word first: what the goal ranks by, and what breaks ties.
pub(super) const RANK_WORDS: usize = 4;
const BAND_GROWTH: u64 = 4;
/// A step's worth of cells that turn out to be of no interest.
const CELLS_PER_STEP: usize = 2;
/// A step's worth of a record's words, compared or moved.
const WORDS_PER_STEP: usize = 32;
/// A step's worth of costs tried against a cell's residues.
const PROBES_PER_STEP: usize = 2;

#[derive(Clone, Debug)]
pub(super) struct Search {
    judge: Judge,
    stage: Stage,
    /// The ranks that this sweep is for.
    band: Range<u64>,
    next_width: u64,
    /// Ranks above this cannot matter: it is the worst on a full shortlist, or else the best seen
    /// beyond the band.
    cutoff: u64,
    found: usize,
    row: usize,
    /// The cells of this row that are still to do. The one being searched is `columns.end`.
    columns: Range<usize>,
    node: Node,
    depth: usize,
    /// The next item to try as the pick after the path's last.
    candidate: u32,
    /// Words of records handled that have yet to be counted as steps.
    words_handled: usize,
    /// The same for costs tried against residues.
    probes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Start,
    Sweeping,
    InCell,
    Sorting { unsorted: usize },
    Done,
}

/// Sums over the items on the path.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// The cell that the items still to come must add up to.
    cell: usize,
    cost: u64,
    spare_damage: u64,
    spare_armor: u64,
}

impl Search {
    pub fn new(judge: Judge, plan: &Plan) -> Self {
        let is_hopeless = judge.count == 0 || judge.wounds.is_empty();
        Self {
            judge,
            stage: if is_hopeless { Stage::Done } else { Stage::Start },
            // An empty band finds where the first real one should be. Bands are no use for a subset
            // sum, where nearly every bound is the budget itself.
            band: if plan.is_subset_sum() { 0..u64::MAX } else { 0..0 },
            next_width: 1,
            cutoff: u64::MAX,
            found: 0,
            row: 0,
            columns: 0..0,
            node: Node::default(),
            depth: 0,
            candidate: 0,
            words_handled: 0,
            probes: 0,
        }
    }

    pub fn is_done(&self) -> bool {
        self.stage == Stage::Done
    }

    pub fn found(&self) -> usize {
        self.found
    }

    /// Does a little more, and tells how many steps beyond one that took.
    #[inline]
    pub fn step(&mut self, problem: &Problem, plan: &Plan, space: &mut Space) -> usize {
        match &mut self.stage {
            Stage::Start => {
                space.path.fill(0);
                (self.stage, self.row) = (Stage::Sweeping, plan.grid.rows());
            }
            Stage::Sweeping => return self.sweep(problem, plan, space) + self.probe_steps(),
            Stage::InCell => self.branch(problem, plan, space),
            Stage::Sorting { unsorted } => {
                if space.shortlist.pop(unsorted).is_none() {
                    self.stage = Stage::Done;
                }
                self.count_heap_work(plan);
            }
            Stage::Done => {}
        }
        core::mem::take(&mut self.words_handled).saturating_add(self.depth) / WORDS_PER_STEP
            + plan.width.get() / TABLE_WORDS_PER_STEP
            + self.probe_steps()
    }

    fn probe_steps(&mut self) -> usize {
        core::mem::take(&mut self.probes) / PROBES_PER_STEP
    }

    fn count_heap_work(&mut self, plan: &Plan) {
        let levels = self.found.checked_ilog2().unwrap_or(0) as usize + 1;
        self.words_handled =
            self.words_handled.saturating_add(levels.saturating_mul(plan.record_words()));
    }

    /// Moves on to the next promising cell of this row, or to the next row, or to the next band.
    fn sweep(&mut self, problem: &Problem, plan: &Plan, space: &mut Space) -> usize {
        let (shop, cells) = (space.aisle_of(u32::MAX), self.columns.len());
        let first_cell = self.row * plan.grid.columns();
        while let Some(column) = self.columns.next_back() {
            let node = Node { cell: first_cell + column, ..Node::default() };
            if self.rank(problem, plan, space, node, shop.layer_below, shop.picks_below).is_some() {
                (self.stage, self.node) = (Stage::InCell, node);
                self.arrive(problem, plan, space);
                return (cells - self.columns.len()) / CELLS_PER_STEP;
            }
        }
        if self.row > 0 {
            self.row -= 1;
            self.columns = self.eligible_columns(problem, &plan.grid, shop.picks_below);
        } else if self.found == self.judge.count || self.cutoff == u64::MAX {
            self.stage = Stage::Sorting { unsorted: self.found };
        } else {
            self.band = self.band.end..self.cutoff.saturating_add(self.next_width);
            self.next_width = self.next_width.saturating_mul(BAND_GROWTH);
            (self.stage, self.cutoff) = (Stage::Start, u64::MAX);
        }
        cells / CELLS_PER_STEP
    }

    /// More armor never means more wounds, so a row's wins are at one end and its losses at the other.
    fn eligible_columns(&self, problem: &Problem, grid: &Grid, picks: u32) -> Range<usize> {
        let is_loss = self.judge.order == Order::Costliest;
        let Range { start, end } = self.judge.wounds;
        let (unknown, wounds) = if is_loss { (0, start) } else { (picks, end) };
        let damage = grid.damage.total(self.row, 0, unknown);
        let (mut low, mut high) = (0, grid.columns());
        while low < high {
            let middle = low.midpoint(high);
            if problem.wounds(damage, grid.armor.total(middle, 0, unknown)) < wounds {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        if is_loss { 0..low } else { low..grid.columns() }
    }

    /// Tries the next candidate, or takes back the last pick if there is none.
    fn branch(&mut self, problem: &Problem, plan: &Plan, space: &mut Space) {
        let item = self.candidate;
        let last = self.picks(space).next();
        let (Some(entry), true) = (space.entry(item), last.is_none_or(|last| item < last)) else {
            return self.retreat(space);
        };
        let aisle = space.aisle_of(item);
        let taken = self.taken(space, &aisle);
        if taken == aisle.max {
            self.candidate = aisle.end;
            return;
        }
        self.candidate += 1;
        self.set_next_pick(space, item + 1);
        let (block, picks) = (aisle.block(item), aisle.picks_below + aisle.max - taken);
        if item == block.start
            && self.rank(problem, plan, space, self.node, aisle.layer(item, taken), picks).is_none()
        {
            self.candidate = block.end;
            return;
        }
        let layer = if taken + 1 < aisle.max && item > aisle.start {
            aisle.layer(item - 1, taken + 1)
        } else if taken + 1 >= aisle.min {
            aisle.layer_below
        } else {
            return;
        };
        let Some(cell) = self.node.cell.checked_sub(entry.cell as usize) else { return };
        let node = Node {
            cell,
            cost: self.node.cost + u64::from(entry.cost),
            spare_damage: self.node.spare_damage + u64::from(entry.spare_damage),
            spare_armor: self.node.spare_armor + u64::from(entry.spare_armor),
        };
        if self.rank(problem, plan, space, node, layer, picks - 1).is_some() {
            (self.node, self.depth) = (node, self.depth + 1);
            self.arrive(problem, plan, space);
        }
    }

    /// Shortlists the path if it is a loadout as it stands, and finds its first candidate.
    fn arrive(&mut self, problem: &Problem, plan: &Plan, space: &mut Space) {
        let aisle = space.aisle_of(self.picks(space).next().unwrap_or(u32::MAX));
        if self.taken(space, &aisle) < aisle.min {
            self.candidate = aisle.start;
            return;
        }
        self.candidate = aisle.required_below.saturating_sub(1);
        // With no picks to come, and layer 0 to supply them, the bound is the true rank.
        if aisle.required_below == 0
            && let Some(rank) = self.rank(problem, plan, space, self.node, 0, 0)
            && self.band.contains(&rank)
        {
            if self.found < self.judge.count {
                space.shortlist.push(&mut self.found, space.path);
            } else {
                space.shortlist.replace_greatest(self.found, space.path);
            }
            self.count_heap_work(plan);
            if let (true, &[high, low, ..]) =
                (self.found == self.judge.count, space.shortlist.get(0))
            {
                self.cutoff = u64::from(high) << 32 | u64::from(low);
            }
        }
    }

    fn retreat(&mut self, space: &mut Space) {
        self.set_next_pick(space, 0);
        let last = self.picks(space).next();
        let Some((item, entry)) = last.and_then(|item| Some((item, space.entry(item)?))) else {
            self.stage = Stage::Sweeping;
            return;
        };
        self.node.cell += entry.cell as usize;
        self.node.cost -= u64::from(entry.cost);
        self.node.spare_damage -= u64::from(entry.spare_damage);
        self.node.spare_armor -= u64::from(entry.spare_armor);
        (self.depth, self.candidate) = (self.depth - 1, item + 1);
    }

    /// The best rank that `node` might reach with up to `picks` more items from `layer`, if that
    /// could make the shortlist in this sweep. It is written at the head of the path too.
    #[inline]
    fn rank(
        &mut self,
        problem: &Problem,
        plan: &Plan,
        space: &mut Space,
        node: Node,
        layer: u32,
        picks: u32,
    ) -> Option<u64> {
        let allowance = plan.budget.checked_sub(node.cost)?;
        let rest = best_cost(plan, space.tables, layer, node.cell, allowance, &mut self.probes)?;
        let cost = node.cost + rest;
        let price = if self.judge.order == Order::Costliest { plan.budget - cost } else { cost };
        if self.judge.order != Order::Safest && price > self.cutoff {
            return None;
        }
        let wounds_with = |unknown| {
            let damage = plan.grid.damage.total(self.row, node.spare_damage, unknown);
            problem
                .wounds(damage, plan.grid.armor.total(self.columns.end, node.spare_armor, unknown))
        };
        let Range { start, end } = self.judge.wounds;
        let wounds = wounds_with(picks).max(start);
        if wounds >= end || start > 0 && wounds_with(0) < start {
            return None;
        }
        let (rank, tie) =
            if self.judge.order == Order::Safest { (wounds, price) } else { (price, wounds) };
        if rank >= self.band.end {
            self.cutoff = self.cutoff.min(rank);
            return None;
        }
        let halves = [rank >> 32, rank & 0xFFFF_FFFF, tie >> 32, tie & 0xFFFF_FFFF];
        space.path.iter_mut().zip(halves).for_each(|(word, half)| *word = saturate(half));
        (self.found < self.judge.count || *space.path < *space.shortlist.get(0)).then_some(rank)
    }

    /// The items on the path, the latest pick first.
    fn picks<'a>(&self, space: &'a Space) -> impl Iterator<Item = u32> + use<'a> {
        let picks = space.path.get(RANK_WORDS..RANK_WORDS + self.depth).unwrap_or_default();
        picks.iter().rev().map(|pick| pick - 1)
    }

    /// How many items on the path are from this aisle, which none of them precedes.
    fn taken(&self, space: &Space, aisle: &Aisle) -> u32 {
        self.picks(space).take_while(|&item| item < aisle.end).fold(0, |count, _| count + 1)
    }

    fn set_next_pick(&self, space: &mut Space, pick: u32) {
        if let Some(word) = space.path.get_mut(RANK_WORDS + self.depth) {
            *word = pick;
        }
    }
}
