//! A fight told blow by blow.

use day21_core::combat::Duel;
use serde::Serialize;

/// The longest fight that is told in full. None in the puzzle is longer.
const MAX_BLOWS: u64 = 200;
/// How many blows are told at each end of a longer one.
const ENDS: u64 = 10;

/// The blows of one fight.
#[derive(Debug, Serialize)]
pub struct Log {
    /// All of them, or as many from each end.
    pub blows: Vec<Blow>,
    /// How many blows are left out of the middle.
    pub elided: u64,
}

/// One blow, and the hit points that each side has after it.
#[derive(Debug, Serialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Blow {
    pub number: u64,
    pub by: Side,
    pub damage: u64,
    pub hit_points_left: u32,
    pub boss_hit_points_left: u32,
}

/// One of the two who fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Side {
    Player,
    Boss,
}

impl Log {
    pub(super) fn new(duel: Duel) -> Self {
        let last = duel.blows();
        let elided = if last > MAX_BLOWS { last - 2 * ENDS } else { 0 };
        let numbers = (1..=last.min(ENDS)).chain(ENDS + elided + 1..=last);
        let blows = numbers.map(|number| {
            let (by, damage) = match number % 2 {
                1 => (Side::Player, duel.damage_dealt()),
                _ => (Side::Boss, duel.damage_taken()),
            };
            let (hit_points_left, boss_hit_points_left) = duel.hit_points_after(number);
            Blow { number, by, damage, hit_points_left, boss_hit_points_left }
        });
        Self { blows: blows.collect(), elided }
    }
}
