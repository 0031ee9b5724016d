//! What the optimiser is asked.

use core::ops::Range;

use crate::combat::{Boss, Duel, Shop, puzzle};

/// A shop, and the fight to shop for.
#[derive(Clone, Copy, Debug)]
pub struct Problem<'a> {
    pub(super) shop: Shop<'a>,
    hit_points: u32,
    pub(super) boss: Boss,
    pub(super) budget: u64,
}

impl<'a> Problem<'a> {
    /// A player with these hit points and any amount of gold.
    pub const fn new(shop: Shop<'a>, hit_points: u32, boss: Boss) -> Self {
        Self { shop, hit_points, boss, budget: u64::MAX }
    }

    /// The puzzle's shop and player.
    pub const fn puzzle(boss: Boss) -> Self {
        Self::new(puzzle::SHOP, puzzle::HIT_POINTS, boss)
    }

    /// Leaves out every loadout that costs more than this, win or lose.
    #[must_use]
    pub const fn with_budget(self, gold: u64) -> Self {
        Self { budget: gold, ..self }
    }

    pub(super) fn wounds(&self, damage: u64, armor: u64) -> u64 {
        Duel::new(self.hit_points, damage, armor, self.boss).wounds()
    }
}

/// Which loadouts to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Goal {
    /// This many of the cheapest loadouts that win, or as many as there are.
    CheapestWins(usize),
    /// The cheapest loadout that wins with at least this many hit points left. Asking each time for
    /// one more than the last answer left traces the frontier of cost against hit points.
    CheapestWinLeaving(u32),
    /// The costliest loadout that loses.
    CostliestLoss,
    /// The loadout with the fewest [wounds](Duel::wounds), and the cheapest of those. Where nothing
    /// wins, it comes closest.
    FewestWounds,
}

/// What loadouts are ranked by first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Cheapest,
    Costliest,
    Safest,
}

/// A goal as a filter and an order.
#[derive(Clone, Debug)]
pub(super) struct Judge {
    pub order: Order,
    pub wounds: Range<u64>,
    pub count: usize,
}

impl Judge {
    pub fn new(problem: &Problem, goal: Goal) -> Self {
        let hit_points = u64::from(problem.hit_points);
        let fatal = hit_points.max(1);
        let (order, wounds, count) = match goal {
            Goal::CheapestWins(count) => (Order::Cheapest, 0..fatal, count),
            Goal::CheapestWinLeaving(left) => {
                (Order::Cheapest, 0..fatal.min((hit_points + 1).saturating_sub(left.into())), 1)
            }
            Goal::CostliestLoss => (Order::Costliest, fatal..u64::MAX, 1),
            Goal::FewestWounds => (Order::Safest, 0..u64::MAX, 1),
        };
        Self { order, wounds, count }
    }
}
