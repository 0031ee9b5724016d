//! Divides the totals that meet a goal into windows, which are searched one at a time.
//!
//! More damage and more armor never hurt, so the wins lie above a staircase, with a stair for each
//! number of rounds. Against a boss of 12/5/0, a player with 7 hit points wins with damage 6 and no
//! armor, with 4 and 2, or with 3 and 3. A linear bound is of no use on the whole staircase, which
//! is not convex, but it is on each stair.

use super::{
    goal::Ranking,
    units::Units,
    window::{ARMOR, DAMAGE, Window},
};

/// How the totals are divided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Division {
    /// One window for all totals.
    #[default]
    Whole,
    /// A window for each cell of the [tables](super::table).
    Cells,
    /// A window for each stair, or for several, so that each adds more than `grain` of damage. Those
    /// of wins are apart; those of losses all start at zero.
    Stairs { grain: i64 },
}

impl Division {
    /// The window after `last`, from the most damage down. Its costs are for the caller to set.
    pub fn next(self, units: &Units, ranking: &Ranking, last: Option<Window>) -> Option<Window> {
        let (&Ranking { is_loss, limit, .. }, [.., top]) = (ranking, units.reach);
        let window = |low, high| Some(Window { low, high });
        let damage = match (self, last) {
            (Self::Whole, _) => return window([0; 3], units.reach).filter(|_| last.is_none()),
            (_, None) if is_loss => least_damage(units, 0, limit) - 1,
            (_, None) => units.reach[DAMAGE],
            (Self::Cells, Some(Window { low: [_, damage, armor], .. })) => {
                let next = [0, damage, if is_loss { armor - 1 } else { armor + 1 }];
                if (0..=top).contains(&next[ARMOR]) {
                    return window(next, next);
                }
                damage - 1
            }
            (_, Some(last)) if !is_loss => last.low[DAMAGE] - 1,
            (_, Some(last)) if last.high[ARMOR] == top => return None,
            (_, Some(last)) => least_damage(units, last.high[ARMOR] + 1, limit) - 1,
        };
        let low = if let Self::Stairs { grain } = self { (damage - grain).max(0) } else { damage };
        let edge = least_armor(units, if is_loss { low } else { damage }, limit);
        let armor = if is_loss { edge - 1 } else { edge };
        match self {
            _ if damage < 0 || armor > top => None,
            Self::Cells => window([0, damage, armor], [0, damage, armor]),
            _ if is_loss => window([0; 3], [0, damage, armor]),
            _ => window([0, least_damage(units, armor, limit).min(low), armor], [0, damage, top]),
        }
    }
}

/// The least damage that has fewer wounds than `limit` with this armor, or more than is in reach.
pub(super) fn least_damage(units: &Units, armor: i64, limit: u64) -> i64 {
    first_where(units.reach[DAMAGE], &mut |damage| units.wounds(damage, armor) < limit)
}

pub(super) fn least_armor(units: &Units, damage: i64, limit: u64) -> i64 {
    first_where(units.reach[ARMOR], &mut |armor| units.wounds(damage.max(0), armor) < limit)
}

/// Binary search from 0 to `last`, for a test that fails at first and then holds.
pub(super) fn first_where(last: i64, passes: &mut dyn FnMut(i64) -> bool) -> i64 {
    let (mut low, mut high) = (0, last + 1);
    while low < high {
        let middle = (low + high) >> 1;
        if passes(middle) { high = middle } else { low = middle + 1 }
    }
    low
}
