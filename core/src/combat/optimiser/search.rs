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
    plan::{ITEM, STEP},
    targets::{Division, first_where, least_armor, least_damage},
    units::Units,
    window::{ARMOR, COST, DAMAGE, Totals, Window, minus, plus},
};

/// The words of a record before its items.
pub(super) const HEAD_WORDS: usize = 4;
/// The rule for ties gives way after this much work on ties has found nothing better. On a hard
/// shop, where more would seldom help, it does so after an eighth of this.
const TIE_WORK: u64 = STEP << 23;

/// How far a search has come.
#[derive(Clone, Debug, Default)]
pub(super) struct Progress {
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
    /// The target's least damage and armor for fewer wounds than the worst record, and for no more.
    tie_floors: [[i64; 2]; 2],
    /// Whether the latest branch can do no better than tie.
    is_in_tie: bool,
    tie_work: u64,
    pub ties_gave_way: bool,
    /// The fewest wounds are found by binary search, each time for any loadout that is safe enough.
    /// None has fewer than the first of these, and the best so far has the second.
    wounds: (u64, u64),
}

impl Progress {
    pub fn new(ranking: &Ranking, budget: i64, wounds: (u64, u64)) -> Self {
        let (is_done, width) = (ranking.count == 0, (wounds.0 < wounds.1).into());
        Self { is_done, ranks: (0, budget), width, wounds, ..Self::default() }
    }
}

pub(super) struct Search<'a, const HAS_BOUNDS: bool> {
    pub units: &'a Units,
    pub ranking: &'a mut Ranking,
    pub at: &'a mut Progress,
    pub bounds: Bounds<'a, HAS_BOUNDS>,
    /// The record being built. Its items are indexes plus one, and then zeros.
    pub path: &'a mut [u32],
    pub shortlist: Heap<'a>,
}

impl<const HAS_BOUNDS: bool> Search<'_, HAS_BOUNDS> {
    pub fn advance(&mut self) {
        let before = self.bounds.work;
        match self.at.candidate {
            Some(candidate) => self.branch(candidate),
            None => self.next_target(),
        }
        self.at.tie_work += if self.at.is_in_tie { self.bounds.work - before } else { 0 };
    }

    fn next_target(&mut self) {
        let (division, slot) = (self.bounds.plan.division, &self.bounds.shop.slot_of(u32::MAX));
        self.at.target = division.next(self.units, self.ranking, self.at.target);
        self.bounds.work += if division == Division::Cells { 1 } else { 4 * STEP };
        if self.at.target.is_none() {
            return self.next_sweep();
        }
        let (shop, worst) = (&Rest { slot, end: slot.end, taken: 0 }, self.at.ranks.1);
        let window = &self.window(worst);
        if !self.bounds.admit(shop, window, &[0; 3]) {
            return;
        }
        self.path.fill(0);
        self.find_tie_floors();
        if self.is_promising(shop, window, &[0; 3]) {
            self.bounds.aim(window, &self.units.reach, self.ranking.is_loss);
            if self.at.width > 0 {
                return self.arrive();
            }
            let best = first_where(worst, &mut |rank| {
                let window = &self.window(rank);
                self.bounds.admit(shop, window, &[0; 3])
            });
            self.at.ranks.1 = best - 1;
        }
    }

    fn next_sweep(&mut self) {
        let (budget, at) = (self.units.budget, &mut *self.at);
        if at.found == self.ranking.count || at.ranks.1 == budget {
            return self.finish();
        }
        at.width = if self.bounds.plan.deepens { (2 * at.width).max(1) } else { budget + 1 };
        at.ranks = (at.ranks.1 + 1, budget.min(at.ranks.1 + at.width));
    }

    fn finish(&mut self) {
        let ((low, high), mut unsorted) = (self.at.wounds, self.at.found);
        if low < high {
            let limit = self.ranking.limit;
            let wounds = if self.is_full() { (low, self.worst_wounds()) } else { (limit, high) };
            self.ranking.limit = wounds.0.midpoint(wounds.1).saturating_add(1);
            *self.at = Progress::new(self.ranking, self.units.budget, wounds);
        } else {
            while self.shortlist.pop(&mut unsorted).is_some() {}
            self.at.is_done = true;
        }
    }

    /// The target, with the costs of the ranks still wanted, up to this one.
    fn window(&self, worst: i64) -> Window {
        let mut window = self.at.target.unwrap_or_default();
        let (a, b) = (self.rank(self.at.ranks.0), self.rank(worst));
        (window.low[COST], window.high[COST]) = if self.ranking.is_loss { (b, a) } else { (a, b) };
        window
    }

    /// The rank of a cost, or the cost of a rank.
    fn rank(&self, cost: i64) -> i64 {
        if self.ranking.is_loss { self.units.budget - cost } else { cost }
    }

    /// Picks the block's next promising item, or takes back a pick if there is no block left.
    fn branch(&mut self, first: u32) {
        let (shop, last, bought) = (self.bounds.shop, self.picks().next(), self.at.bought);
        let (slot, window) = (&shop.slot_of(first), &self.window(self.at.ranks.1));
        let (end, taken) = (slot.block(first).end.min(last.unwrap_or(u32::MAX)), self.taken(slot));
        if first >= end {
            self.set_next_pick(0);
            self.at.candidate = last.map(|item| item + 1);
            self.at.bought = last.map_or(bought, |item| minus(&bought, &shop.item(item)));
            self.at.depth = self.at.depth.saturating_sub(1);
            return;
        }
        self.at.candidate = Some(end);
        self.set_next_pick(first + 1);
        if taken < slot.max && self.is_promising(&Rest { slot, end, taken }, window, &bought) {
            for item in first..end {
                let bought = plus(&bought, &shop.item(item));
                self.set_next_pick(item + 1);
                if self.is_promising(&Rest { slot, end: item, taken: taken + 1 }, window, &bought) {
                    (self.at.bought, self.at.depth) = (bought, self.at.depth + 1);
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
        let [mut window, better] = [0, 1].map(|less| self.window(self.at.ranks.1 - less));
        if self.bounds.admit(rest, &better, bought) {
            self.at.is_in_tie = false;
            return true;
        }
        let is_earlier = self.path.get(HEAD_WORDS..) < self.shortlist.get(0).get(HEAD_WORDS..);
        [window.low[DAMAGE], window.low[ARMOR]] = self.at.tie_floors[usize::from(is_earlier)];
        self.bounds.work += self.at.depth as u64;
        let (may_tie, at) = (self.bounds.admit(rest, &window, bought), &mut *self.at);
        at.is_in_tie |= may_tie;
        let allowed = if self.bounds.plan.is_hard { TIE_WORK / 8 } else { TIE_WORK };
        at.ties_gave_way |= may_tie && at.tie_work > allowed;
        may_tie && !at.ties_gave_way
    }

    /// Finds the path's first candidate, and shortlists the path if it is a good loadout already.
    fn arrive(&mut self) {
        let slot = self.bounds.shop.slot_of(self.picks().next().unwrap_or(u32::MAX));
        let (is_filled, [cost, damage, armor]) = (self.taken(&slot) >= slot.min, self.at.bought);
        self.at.candidate = Some(if is_filled { slot.needed.max(1) - 1 } else { slot.start });
        let missing = self.window(self.at.ranks.1).after(&self.at.bought);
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
        self.shortlist.push(&mut self.at.found, self.ranking.count, self.path);
        self.bounds.work += ITEM * self.path.len() as u64;
        if self.at.wounds.0 < self.at.wounds.1 {
            self.finish();
        } else if self.is_full() {
            let worst = join(self.shortlist.get(0)).cast_signed();
            // Ties that were passed over do not matter once their rank is off the shortlist.
            self.at.ties_gave_way &= worst == self.at.ranks.1;
            (self.at.ranks.1, self.at.tie_work) = (worst, 0);
            self.find_tie_floors();
        }
    }

    fn find_tie_floors(&mut self) {
        if let (true, Some(Window { low, high })) = (self.is_full(), self.at.target) {
            self.at.tie_floors = [0, 1].map(|more| self.worst_wounds() + more).map(|limit| {
                let damage = least_damage(self.units, high[ARMOR], limit).max(low[DAMAGE]);
                [damage, least_armor(self.units, high[DAMAGE], limit).max(low[ARMOR])]
            });
            self.bounds.work += 4 * STEP;
        }
    }

    fn is_full(&self) -> bool {
        self.at.found == self.ranking.count
    }

    fn worst_wounds(&self) -> u64 {
        join(self.shortlist.get(0).get(2..).unwrap_or_default())
    }

    /// The items on the path, the latest pick first.
    fn picks(&self) -> impl Iterator<Item = u32> {
        let picks = self.path.get(HEAD_WORDS..HEAD_WORDS + self.at.depth).unwrap_or_default();
        picks.iter().rev().map(|pick| pick - 1)
    }

    /// How many items on the path are from this slot, which none of them precedes.
    fn taken(&self, slot: &SlotLayout) -> u32 {
        self.picks().take_while(|&item| item < slot.end).fold(0, |count, _| count + 1)
    }

    fn set_next_pick(&mut self, pick: u32) {
        self.path.iter_mut().skip(HEAD_WORDS + self.at.depth).take(1).for_each(|word| *word = pick);
    }
}
