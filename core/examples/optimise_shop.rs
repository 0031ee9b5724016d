//! Finds the cheapest win in a shop of one's own, in 1 KiB. Only `main` uses `std`.

#![no_std]

extern crate std;

use day21_core::combat::{Boss, Goal, Item, Optimiser, Problem, Shop, Slot, Total};

const ITEMS: [Item; 5] = [
    Item { cost: 10, damage: 4, armor: 0 },
    Item { cost: 35, damage: 7, armor: 0 },
    Item { cost: 12, damage: 0, armor: 1 },
    Item { cost: 20, damage: 0, armor: 2 },
    Item { cost: 25, damage: 1, armor: 1 },
];
/// One of the two weapons, and up to two of the three charms.
const SLOTS: [Slot; 2] = [Slot::new(2, 1..=1), Slot::new(3, 0..=2)];

fn cheapest_win(boss: Boss) -> Option<Total> {
    let shop = Shop::new(&ITEMS, &SLOTS).expect("the slots cover the items");
    let mut scratch = [0; 256];
    let mut optimiser = Optimiser::new(Problem::new(shop, 100, boss), &mut scratch);
    optimiser.seek(Goal::CheapestWins(1)).expect("enough scratch for five items");
    while optimiser.run(&mut 1_000).is_pending() {}
    optimiser.loadouts().next().map(|loadout| loadout.total())
}

fn main() {
    std::println!("{:?}", cheapest_win(Boss { hit_points: 90, damage: 8, armor: 2 }));
}
