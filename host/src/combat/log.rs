//! A fight told blow by blow.

use day21_core::combat::Duel;
use serde::Serialize;

use super::table::{Align, table};

/// The longest fight that is told in full. None in the puzzle is longer.
const MAX_BLOWS: u64 = 200;
/// How many blows are told at each end of a longer one.
const ENDS: u64 = 10;

#[derive(Serialize)]
pub struct Log {
    blows: Vec<Blow>,
    /// How many blows are left out of the middle.
    elided: u64,
}

#[derive(Serialize)]
struct Blow {
    number: u64,
    by: Side,
    damage: u64,
    hit_points_left: u32,
    boss_hit_points_left: u32,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Side {
    Player,
    Boss,
}

impl Log {
    pub fn new(duel: Duel) -> Self {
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

    pub fn describe(&self) -> String {
        let mut rows = Vec::new();
        for blow in &self.blows {
            let verb = match blow.by {
                Side::Player => "you deal",
                Side::Boss => "the boss deals",
            };
            rows.push([
                blow.number.div_ceil(2).to_string(),
                format!("{verb} {}", blow.damage),
                blow.hit_points_left.to_string(),
                blow.boss_hit_points_left.to_string(),
            ]);
            if blow.number == ENDS && self.elided > 0 {
                rows.push(
                    ["...", &format!("{} more blows", self.elided), "", ""].map(String::from),
                );
            }
        }
        let (left, right) = (Align::Left, Align::Right);
        table([("round", right), ("blow", left), ("you", right), ("boss", right)], &rows)
    }
}
