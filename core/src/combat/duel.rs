//! One fight, decided without playing it.
//!
//! Each side's blows are all alike, so it needs the other's hit points divided by its blow, rounded
//! up. The player strikes first, and so wins with as many blows as the boss needs, or fewer.

use core::{fmt, num::NonZeroU32};

/// The player's opponent. It is parsed from a puzzle input, or from `109/8/2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Boss {
    /// How much damage it takes to defeat the boss.
    pub hit_points: u32,
    /// What each of its blows deals, before the player's armor.
    pub damage: u32,
    /// What it takes off each of the player's blows.
    pub armor: u32,
}

/// The three lines of a puzzle input.
impl fmt::Display for Boss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { hit_points, damage, armor } = self;
        write!(f, "Hit Points: {hit_points}\nDamage: {damage}\nArmor: {armor}")
    }
}

/// A fight between a player and a [`Boss`].
///
/// Only a blow ends it, so a side that starts with no hit points falls at the first one it takes.
///
/// ```
/// use day21_core::combat::{Boss, Duel};
///
/// let duel = Duel::new(20, 6, 1, Boss { hit_points: 12, damage: 5, armor: 2 });
/// assert!(duel.player_wins());
/// assert_eq!((duel.blows(), duel.hit_points_after(duel.blows())), (5, (12, 0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Duel {
    player_hit_points: u32,
    boss_hit_points: u32,
    dealt: u64,
    taken: u64,
}

impl Duel {
    /// The fight of a player with these hit points, damage and armor.
    pub fn new(hit_points: u32, damage: u64, armor: u64, boss: Boss) -> Self {
        Self {
            player_hit_points: hit_points,
            boss_hit_points: boss.hit_points,
            dealt: damage.saturating_sub(boss.armor.into()).max(1),
            taken: u64::from(boss.damage).saturating_sub(armor).max(1),
        }
    }

    /// What each of the player's blows takes from the boss.
    pub const fn damage_dealt(&self) -> u64 {
        self.dealt
    }

    /// What each of the boss's blows takes from the player.
    pub const fn damage_taken(&self) -> u64 {
        self.taken
    }

    /// Whether the boss falls first.
    pub fn player_wins(&self) -> bool {
        self.player_needs() <= self.boss_needs()
    }

    /// How many blows are struck, by both sides together.
    pub fn blows(&self) -> u64 {
        if self.player_wins() { 2 * self.player_needs() - 1 } else { 2 * self.boss_needs() }
    }

    /// The player's hit points and the boss's after this many blows, or at the end if that is sooner.
    pub fn hit_points_after(&self, blows: u64) -> (u32, u32) {
        let blows = blows.min(self.blows());
        let left = |start: u32, blows: u64, each: u64| {
            start.saturating_sub(saturate(blows.saturating_mul(each)))
        };
        (
            left(self.player_hit_points, blows / 2, self.taken),
            left(self.boss_hit_points, blows.div_ceil(2), self.dealt),
        )
    }

    /// The damage that the player would take before the boss fell, given hit points enough.
    /// A win takes more hit points than this, so it also tells how near a loss came.
    pub fn wounds(&self) -> u64 {
        (self.player_needs() - 1) * self.taken
    }

    fn player_needs(&self) -> u64 {
        blows_to_take(self.boss_hit_points, self.dealt)
    }

    fn boss_needs(&self) -> u64 {
        blows_to_take(self.player_hit_points, self.taken)
    }
}

impl fmt::Display for Duel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let loser = if self.player_wins() { "boss" } else { "player" };
        write!(f, "the {loser} falls in round {}", self.blows().div_ceil(2))
    }
}

/// A blow beyond 32 bits fells anyone, so the division can be a 32-bit one.
fn blows_to_take(hit_points: u32, blow: u64) -> u64 {
    let blow = NonZeroU32::new(saturate(blow)).unwrap_or(NonZeroU32::MIN);
    hit_points.div_ceil(blow.get()).max(1).into()
}

pub(super) fn saturate(value: u64) -> u32 {
    u32::try_from(value).unwrap_or(u32::MAX)
}
