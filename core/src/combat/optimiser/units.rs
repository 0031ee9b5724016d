//! Counts cost, damage and armor each in the greatest common divisor of its values.
//!
//! Prices of 50, 150 and 200 become 1, 3 and 4, and a budget of 349 becomes 6. Nothing is lost,
//! tables shrink, and no search looks for a total between two multiples.

use core::{array::from_fn, num::NonZeroU32};

use super::{
    goal::Problem,
    window::{ARMOR, DAMAGE, Totals},
};
use crate::combat::{Boss, Duel, Item};

#[derive(Clone, Debug)]
pub(super) struct Units {
    boss: Boss,
    /// The size of a unit of cost, of damage and of armor.
    sizes: [NonZeroU32; 3],
    /// More than this makes no difference, so one huge item need not stretch the tables.
    enough: [Option<u32>; 3],
    /// No loadout has more than this.
    pub reach: Totals,
    pub budget: i64,
    /// The damage and armor that the player has before buying anything, not in units.
    pub given: [u32; 2],
}

impl Units {
    pub fn new(&Problem { shop, boss, budget, .. }: &Problem) -> Self {
        let enough = [None, boss.hit_points.checked_add(boss.armor), Some(boss.damage)];
        let sizes = from_fn(|n| {
            let values = shop.items.iter().map(|item| [item.cost, item.damage, item.armor][n]);
            let size = values.filter(|&value| enough[n].is_none_or(|e| value < e)).fold(0, gcd);
            NonZeroU32::new(size).or(enough[n].and_then(NonZeroU32::new)).unwrap_or(NonZeroU32::MIN)
        });
        let mut units = Self { boss, sizes, enough, reach: [0; 3], budget: 0, given: [0; 2] };
        for (slot, items) in shop.by_slot() {
            units.reach = from_fn(|n| {
                let values = items.iter().map(|item| u64::from(units.of(item)[n]));
                let (sum, top) = values.fold((0, 0), |(sum, top), n| (sum + n, n.max(top)));
                units.reach[n] + sum.min(top * slot.max as u64).cast_signed()
            });
        }
        let budget = budget / core::num::NonZeroU64::from(sizes[0]);
        Self { budget: budget.min(units.reach[0].unsigned_abs()).cast_signed(), ..units }
    }

    pub fn of(&self, item: &Item) -> [u32; 3] {
        let values = [item.cost, item.damage, item.armor];
        from_fn(|n| values[n].min(self.enough[n].unwrap_or(u32::MAX)).div_ceil(self.sizes[n].get()))
    }

    pub fn wounds(&self, damage: i64, armor: i64) -> u64 {
        let amount = |count: i64, n: usize| count.unsigned_abs() * u64::from(self.sizes[n].get());
        let [given_damage, given_armor] = self.given.map(u64::from);
        Duel::new(
            0,
            amount(damage, DAMAGE) + given_damage,
            amount(armor, ARMOR) + given_armor,
            self.boss,
        )
        .wounds()
    }
}

fn gcd(a: u32, b: u32) -> u32 {
    b.checked_rem(a).map_or(b, |rest| gcd(rest, a))
}
