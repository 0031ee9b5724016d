//! What the optimiser is asked.

use crate::combat::{Boss, Shop, puzzle};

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
    /// Any one of the cheapest loadouts that win for a player who has some stats already. Asking
    /// with each item's stats tells what it is worth, for far less work than a new problem each.
    CheapestWinGiven {
        /// Added to every loadout's damage.
        damage: u32,
        /// Added to every loadout's armor.
        armor: u32,
    },
    /// The costliest loadout that loses.
    CostliestLoss,
    /// The loadout with the fewest [wounds](crate::combat::Duel::wounds), and the cheapest of those. Where nothing
    /// wins, it comes closest.
    FewestWounds,
}

/// A goal as a filter and an order. A loadout is *safe* if it has fewer wounds than `limit`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ranking {
    /// Whether it wants unsafe loadouts, the costliest first, or safe ones, the cheapest first.
    pub is_loss: bool,
    /// Whether any loadout of the best cost will do.
    pub ignores_ties: bool,
    pub limit: u64,
    pub count: usize,
}

impl Ranking {
    pub fn new(problem: &Problem, goal: Goal) -> Self {
        let life = u64::from(problem.hit_points);
        let limit = match goal {
            Goal::CheapestWinLeaving(left @ 1..) => (life + 1).saturating_sub(left.into()),
            Goal::FewestWounds => u64::MAX,
            _ => life.max(1),
        };
        let count = if let Goal::CheapestWins(count) = goal { count } else { 1 };
        let ignores_ties = matches!(goal, Goal::CheapestWinGiven { .. });
        Self { is_loss: matches!(goal, Goal::CostliestLoss), ignores_ties, limit, count }
    }
}
