//! Depth-first branch and bound, with iterative deepening.
//!
//! A loadout's *rank* is its cost, or for a loss the gold that it leaves over, so less is better.
//! The search picks items from the end of the shop to the start, and drops a branch once the bounds
//! show that it cannot end in the [target](super::targets) with a rank that is wanted.
//!
//! A first sweep of the targets only asks for the best rank that the bounds allow, say 100. The next
//! looks for rank 100 alone, then for 101 to 102, 103 to 106, and so on until the shortlist is full.
//! So where a loss can spend the whole budget, the first one found is its own proof.
//!
//! A loadout is a record: its rank, its wounds, and its items from last to first. Records compare
//! word by word, and that is the whole of the order, ties included.

use super::{
    bounds::Bounds,
    catalogue::{Rest, SlotLayout},
    goal::Ranking,
    heap::{Heap, join, split},
    plan::{WORK_PER_ITEM, WORK_PER_STEP},
    targets::{Division, first_where, least_armor, least_damage},
    units::Units,
    window::{ARMOR, COST, DAMAGE, Totals, Window, minus, plus},
};

/// The words of a record before its items: two for its rank and two for its wounds.
pub(super) const HEAD_WORDS: usize = 4;
/// The rule for ties gives way after this much work on ties has found nothing better.
const MAX_TIE_WORK: u64 = WORK_PER_STEP << 23;
/// The same on a [hard](super::plan::Plan::is_hard) shop, where more would seldom help.
const MAX_HARD_TIE_WORK: u64 = MAX_TIE_WORK / 8;

/// How far a search has come.
#[derive(Clone, Debug, Default)]
pub(super) struct SearchState {
    pub is_done: bool,
    pub found: usize,
    /// The best and the worst rank still wanted in this sweep.
    ranks: (i64, i64),
    /// How many ranks this sweep began with. It is 0 in the first.
    width: i64,
    target: Option<Window>,
    /// The totals of the items on the path, how many they are, and the next to try after them.
    bought: Totals,
    depth: usize,
    candidate: Option<u32>,
    /// The least damage and armor in the target with which a loadout of the same rank could displace
    /// the worst on the shortlist: first for one whose items come later, which needs fewer wounds,
    /// and then for one whose items come earlier, which needs no more.
    tie_floors: [[i64; 2]; 2],
    /// Whether the latest branch can do no better than tie.
    is_in_tie: bool,
    tie_work: u64,
    pub ties_gave_way: bool,
    /// The fewest wounds are found by binary search, each time for any loadout that is safe enough.
    /// None has fewer than the first of these, and the best so far has the second.
    pub wounds: (u64, u64),
}

impl SearchState {
    pub fn new(ranking: &Ranking, budget: i64, wounds: (u64, u64)) -> Self {
        let (is_done, width) = (ranking.count == 0, (wounds.0 < wounds.1).into());
        Self { is_done, ranks: (0, budget), width, wounds, ..Self::default() }
    }
}

pub(super) struct Search<'a, const HAS_BOUNDS: bool> {
    pub units: &'a Units,
    pub ranking: &'a mut Ranking,
    pub state: &'a mut SearchState,
    pub bounds: Bounds<'a, HAS_BOUNDS>,
    /// The record being built. Its items are indexes plus one, and then zeros.
    pub path: &'a mut [u32],
    pub shortlist: Heap<'a>,
}

impl<const HAS_BOUNDS: bool> Search<'_, HAS_BOUNDS> {
    pub fn advance(&mut self) {
        let before = self.bounds.work;
        match self.state.candidate {
            Some(candidate) => self.branch(candidate),
            None => self.next_target(),
        }
        self.state.tie_work += if self.state.is_in_tie { self.bounds.work - before } else { 0 };
    }

    fn next_target(&mut self) {
        // Naming the default lets the compiler leave out the other divisions.
        let division = if HAS_BOUNDS { self.bounds.plan.division } else { Division::Whole };
        let slot = &self.bounds.shop.slot_of(u32::MAX);
        self.state.is_in_tie = false;
        self.state.target = division.next(self.units, self.ranking, self.state.target);
        self.bounds.work += if division == Division::Cells { 1 } else { 4 * WORK_PER_STEP };
        if let (Division::Cells, Some(cell)) = (division, &mut self.state.target)
            && !self.ranking.is_loss
        {
            self.bounds.skip_dear_cells(cell, self.state.ranks.1);
        }
        if self.state.target.is_none() {
            return self.next_sweep();
        }
        let (shop, worst) = (&Rest { slot, end: slot.end, taken: 0 }, self.state.ranks.1);
        let window = &self.window(worst);
        if !self.bounds.admit(shop, window, &[0; 3]) {
            return;
        }
        self.path.fill(0);
        self.find_tie_floors();
        if self.is_promising(shop, window, &[0; 3]) {
            self.bounds.aim(window, &self.units.reach, self.ranking.is_loss);
            if self.state.width > 0 {
                return self.arrive();
            }
            let best = first_where(worst, &mut |rank| {
                let window = &self.window(rank);
                self.bounds.admit(shop, window, &[0; 3])
            });
            self.state.ranks.1 = best - 1;
        }
    }

    fn next_sweep(&mut self) {
        let (budget, state) = (self.units.budget, &mut *self.state);
        if state.found == self.ranking.count || state.ranks.1 == budget {
            return self.finish();
        }
        state.width = if self.bounds.plan.deepens { (2 * state.width).max(1) } else { budget + 1 };
        state.ranks = (state.ranks.1 + 1, budget.min(state.ranks.1 + state.width));
    }

    fn finish(&mut self) {
        let ((low, high), mut unsorted) = (self.state.wounds, self.state.found);
        if low < high {
            let limit = self.ranking.limit;
            let wounds = if self.is_full() { (low, self.worst_wounds()) } else { (limit, high) };
            self.ranking.limit = wounds.0.midpoint(wounds.1).saturating_add(1);
            *self.state = SearchState::new(self.ranking, self.units.budget, wounds);
        } else {
            while self.shortlist.pop(&mut unsorted).is_some() {}
            self.state.is_done = true;
        }
    }

    /// The target, with the costs of the ranks still wanted, up to this one.
    fn window(&self, worst: i64) -> Window {
        let mut window = self.state.target.unwrap_or_default();
        let (a, b) = (self.rank(self.state.ranks.0), self.rank(worst));
        (window.low[COST], window.high[COST]) = if self.ranking.is_loss { (b, a) } else { (a, b) };
        window
    }

    /// The rank of a cost, or the cost of a rank.
    fn rank(&self, cost: i64) -> i64 {
        if self.ranking.is_loss { self.units.budget - cost } else { cost }
    }

    /// Picks the block's next promising item, or takes back a pick if there is no block left.
    fn branch(&mut self, first: u32) {
        let (shop, last, bought) = (self.bounds.shop, self.picks().next(), self.state.bought);
        let (slot, window) = (&shop.slot_of(first), &self.window(self.state.ranks.1));
        let (end, taken) = (slot.block(first).end.min(last.unwrap_or(u32::MAX)), self.taken(slot));
        if first >= end {
            self.set_next_pick(0);
            self.state.candidate = last.map(|item| item + 1);
            self.state.bought = last.map_or(bought, |item| minus(&bought, &shop.item(item)));
            self.state.depth = self.state.depth.saturating_sub(1);
            return;
        }
        self.state.candidate = Some(end);
        self.set_next_pick(first + 1);
        if taken < slot.max && self.is_promising(&Rest { slot, end, taken }, window, &bought) {
            for item in first..end {
                let bought = plus(&bought, &shop.item(item));
                self.set_next_pick(item + 1);
                if self.is_promising(&Rest { slot, end: item, taken: taken + 1 }, window, &bought) {
                    (self.state.bought, self.state.depth) = (bought, self.state.depth + 1);
                    return self.arrive();
                }
            }
        }
    }

    /// Whether the path might grow into a loadout for the shortlist.
    #[inline]
    fn is_promising(&mut self, rest: &Rest, window: &Window, bought: &Totals) -> bool {
        self.bounds.admit(rest, window, bought) && (!self.is_full() || self.may_beat(rest, bought))
    }

    /// Whether the path might beat the worst on the shortlist, by rank or by the rule for ties.
    fn may_beat(&mut self, rest: &Rest, bought: &Totals) -> bool {
        let [mut window, better] = [0, 1].map(|less| self.window(self.state.ranks.1 - less));
        if self.bounds.admit(rest, &better, bought) {
            self.state.is_in_tie = false;
            return true;
        }
        if HAS_BOUNDS && self.ranking.ignores_ties {
            return false;
        }
        let is_earlier = self.path.get(HEAD_WORDS..) < self.shortlist.get(0).get(HEAD_WORDS..);
        [window.low[DAMAGE], window.low[ARMOR]] = self.state.tie_floors[usize::from(is_earlier)];
        self.bounds.work += self.state.depth as u64;
        let (may_tie, state) = (self.bounds.admit(rest, &window, bought), &mut *self.state);
        state.is_in_tie |= may_tie;
        let allowed = if self.bounds.plan.is_hard { MAX_HARD_TIE_WORK } else { MAX_TIE_WORK };
        state.ties_gave_way |= may_tie && state.tie_work > allowed;
        may_tie && !state.ties_gave_way
    }

    /// Finds the path's first candidate, and shortlists the path if it is a good loadout already.
    fn arrive(&mut self) {
        let slot = self.bounds.shop.slot_of(self.picks().next().unwrap_or(u32::MAX));
        let (is_filled, [cost, damage, armor]) = (self.taken(&slot) >= slot.min, self.state.bought);
        self.state.candidate = Some(if is_filled { slot.needed.max(1) - 1 } else { slot.start });
        let missing = self.window(self.state.ranks.1).after(&self.state.bought);
        if !is_filled || slot.needed > 0 || missing.is_none_or(|missing| missing.low != [0; 3]) {
            return;
        }
        let wounds = self.units.wounds(damage, armor);
        let head = [self.rank(cost).unsigned_abs(), wounds].map(split);
        self.path.iter_mut().zip(head.as_flattened()).for_each(|(word, new)| *word = *new);
        let is_outdone = self.is_full() && *self.path >= *self.shortlist.get(0);
        if is_outdone || (wounds >= self.ranking.limit) != self.ranking.is_loss {
            return;
        }
        self.shortlist.push(&mut self.state.found, self.ranking.count, self.path);
        self.bounds.work += WORK_PER_ITEM * self.path.len() as u64;
        if self.state.wounds.0 < self.state.wounds.1 {
            self.finish();
        } else if self.is_full() {
            let worst = join(self.shortlist.get(0)).cast_signed();
            // Ties that were passed over do not matter once their rank is off the shortlist.
            self.state.ties_gave_way &= worst == self.state.ranks.1;
            (self.state.ranks.1, self.state.tie_work) = (worst, 0);
            self.find_tie_floors();
        }
    }

    fn find_tie_floors(&mut self) {
        if let (true, Some(Window { low, high })) = (self.is_full(), self.state.target) {
            self.state.tie_floors = [0, 1].map(|more| self.worst_wounds() + more).map(|limit| {
                let damage = least_damage(self.units, high[ARMOR], limit).max(low[DAMAGE]);
                [damage, least_armor(self.units, high[DAMAGE], limit).max(low[ARMOR])]
            });
            self.bounds.work += 4 * WORK_PER_STEP;
        }
    }

    fn is_full(&self) -> bool {
        self.state.found == self.ranking.count
    }

    fn worst_wounds(&self) -> u64 {
        join(self.shortlist.get(0).get(2..).unwrap_or_default())
    }

    /// The items on the path, the latest pick first.
    fn picks(&self) -> impl Iterator<Item = u32> {
        let picks = self.path.get(HEAD_WORDS..HEAD_WORDS + self.state.depth).unwrap_or_default();
        picks.iter().rev().map(|pick| pick - 1)
    }

    /// How many items on the path are from this slot, which none of them precedes.
    fn taken(&self, slot: &SlotLayout) -> u32 {
        self.picks().take_while(|&item| item < slot.end).fold(0, |count, _| count + 1)
    }

    fn set_next_pick(&mut self, pick: u32) {
        self.path
            .iter_mut()
            .skip(HEAD_WORDS + self.state.depth)
            .take(1)
            .for_each(|word| *word = pick);
    }
}
