//! What a losing loadout lacks.

use std::fmt;

use serde::Serialize;

use super::loadout::{Matchup, NamedLoadout};
use crate::text::words::counted;

/// How much more of any one of these would turn the loss into a win.
#[derive(Debug, Serialize)]
pub struct Shortfall {
    damage: u64,
    /// No armor is enough where even blows of 1 would win for the boss.
    armor: Option<u64>,
    hit_points: u64,
}

impl Shortfall {
    pub(super) fn new(loss: &NamedLoadout, matchup: Matchup) -> Self {
        let (Matchup { hit_points, boss }, duel) = (matchup, loss.duel);
        // The boss must fall in the rounds that the player lasts, or the player outlast its blows.
        let blow_needed = u64::from(boss.hit_points).div_ceil(loss.rounds());
        let boss_blows = duel.wounds() / duel.damage_taken();
        let blow_borne = u64::from(hit_points.saturating_sub(1)) / boss_blows;
        Self {
            damage: blow_needed + u64::from(boss.armor) - loss.total.damage,
            armor: (blow_borne > 0).then(|| duel.damage_taken() - blow_borne),
            hit_points: duel.wounds() + 1 - u64::from(hit_points),
        }
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let health = counted(self.hit_points, "more hit point");
        write!(f, "It would win with {} more damage", self.damage)?;
        match self.armor {
            Some(armor) => write!(f, ", {armor} more armor or {health}."),
            None => write!(f, " or {health}; no armor is enough."),
        }
    }
}
