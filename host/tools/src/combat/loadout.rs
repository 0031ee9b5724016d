//! A loadout and its fight.

use std::fmt;

use day21_core::combat::{Boss, Duel, Item, Total};
use serde::{Serialize, Serializer, ser::SerializeStruct};

use super::catalogue::NamedItem;
use crate::text::{printable, words::counted};

const TIES_GAVE_WAY: &str =
    " The cost is exact, but another loadout may come first by the rule for ties.";

/// Who fights whom.
#[derive(Clone, Copy, Debug)]
pub struct Matchup {
    /// The player's.
    pub hit_points: u32,
    /// The opponent.
    pub boss: Boss,
}

impl fmt::Display for Matchup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Boss { hit_points, damage, armor } = self.boss;
        let [boss, player] = [hit_points, self.hit_points].map(|it| counted(it, "hit point"));
        write!(f, "The boss has {boss}, {damage} damage and {armor} armor. You have {player}.")
    }
}

/// A loadout, with its items' names and its fight.
#[derive(Clone, Debug)]
pub struct NamedLoadout {
    pub(super) items: Vec<NamedItem>,
    /// The sums over its items.
    pub total: Total,
    /// Its fight.
    pub duel: Duel,
    /// Whether the shop was too hard to tell which loadout of this cost comes first.
    pub ties_gave_way: bool,
}

impl NamedLoadout {
    pub(super) fn new(items: impl IntoIterator<Item = NamedItem>, matchup: Matchup) -> Self {
        let items: Vec<_> = items.into_iter().collect();
        let total: Total = items.iter().map(|named| named.item).collect();
        let duel = Duel::new(matchup.hit_points, total.damage, total.armor, matchup.boss);
        Self { items, total, duel, ties_gave_way: false }
    }

    /// Its items with their names, slot by slot.
    pub fn items(&self) -> impl Iterator<Item = (&str, Item)> {
        self.items.iter().map(|named| (&*named.name, named.item))
    }

    /// The player's hit points when the fight is over.
    pub fn hit_points_left(&self) -> u32 {
        self.duel.hit_points_after(u64::MAX).0
    }

    fn boss_hit_points_left(&self) -> u32 {
        self.duel.hit_points_after(u64::MAX).1
    }

    pub(super) fn rounds(&self) -> u64 {
        self.duel.blows().div_ceil(2)
    }

    /// The items' names on one line, safe to show.
    pub fn names(&self) -> String {
        let names: Vec<_> = self.items().map(|(name, _)| printable(name)).collect();
        if names.is_empty() { "(nothing)".into() } else { names.join(", ") }
    }

    /// How the fight goes and ends, and a caveat if the search among ties was cut short.
    pub fn outcome(&self) -> String {
        let (dealt, taken) = (self.duel.damage_dealt(), self.duel.damage_taken());
        let (loser, winner, left) = if self.duel.player_wins() {
            ("The boss falls", "you have", self.hit_points_left())
        } else {
            ("You fall", "the boss has", self.boss_hit_points_left())
        };
        let (round, left) = (self.rounds(), counted(left, "hit point"));
        let caveat = if self.ties_gave_way { TIES_GAVE_WAY } else { "" };
        format!(
            "You deal {dealt} a blow and take {taken}. \
             {loser} in round {round}; {winner} {left} left.{caveat}"
        )
    }
}

impl Serialize for NamedLoadout {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let names: Vec<_> = self.items().map(|(name, _)| name).collect();
        let mut object = serializer.serialize_struct("NamedLoadout", 8)?;
        object.serialize_field("cost", &self.total.cost)?;
        object.serialize_field("damage", &self.total.damage)?;
        object.serialize_field("armor", &self.total.armor)?;
        object.serialize_field("items", &names)?;
        object.serialize_field("rounds", &self.rounds())?;
        object.serialize_field("hit_points_left", &self.hit_points_left())?;
        object.serialize_field("boss_hit_points_left", &self.boss_hit_points_left())?;
        if self.ties_gave_way {
            object.serialize_field("ties_gave_way", &true)?;
        }
        object.end()
    }
}
