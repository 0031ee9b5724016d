//! The shop and the player that every puzzle input shares.

use super::{Boss, Item, Shop, Slot};

/// The player's hit points.
pub const HIT_POINTS: u32 = 100;

/// A boss for when there is no input.
pub const BUILT_IN_BOSS: Boss = Boss { hit_points: 109, damage: 8, armor: 2 };

/// Scratch that is enough for an [`Optimiser`](super::Optimiser) on [`SHOP`], with any boss, and any
/// goal that asks for one loadout.
pub const SCRATCH_WORDS: usize = 384;

/// One of five weapons, up to one of five suits of armor, and up to two of six rings.
pub const SHOP: Shop<'static> = Shop {
    items: &[
        item(8, 4, 0),
        item(10, 5, 0),
        item(25, 6, 0),
        item(40, 7, 0),
        item(74, 8, 0),
        item(13, 0, 1),
        item(31, 0, 2),
        item(53, 0, 3),
        item(75, 0, 4),
        item(102, 0, 5),
        item(25, 1, 0),
        item(50, 2, 0),
        item(100, 3, 0),
        item(20, 0, 1),
        item(40, 0, 2),
        item(80, 0, 3),
    ],
    slots: &[Slot::new(5, 1..=1), Slot::new(5, 0..=1), Slot::new(6, 0..=2)],
};

/// The names of the items in [`SHOP`], in order.
pub const ITEM_NAMES: [&str; 16] = [
    "Dagger",
    "Shortsword",
    "Warhammer",
    "Longsword",
    "Greataxe",
    "Leather",
    "Chainmail",
    "Splintmail",
    "Bandedmail",
    "Platemail",
    "Damage +1",
    "Damage +2",
    "Damage +3",
    "Defense +1",
    "Defense +2",
    "Defense +3",
];

const fn item(cost: u32, damage: u32, armor: u32) -> Item {
    Item { cost, damage, armor }
}
