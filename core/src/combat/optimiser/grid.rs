//! Maps damage, armor and cost onto numbers small enough for tables.

use core::num::{NonZeroU32, NonZeroU64};

use super::Problem;
use crate::combat::{Item, Shop, duel::saturate};

/// One stat, counted in *units* (the greatest common divisor of its values), and in *steps* of a
/// power of two units. Units lose nothing; steps round down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    unit: NonZeroU32,
    /// More than this makes no difference to the fight.
    enough: Option<u32>,
    shift: u32,
    /// No loadout has more units than this.
    pub reach: u64,
}

impl Scale {
    pub fn new(shop: &Shop, stat: fn(&Item) -> u32, enough: Option<u32>) -> Self {
        let values = shop.items.iter().map(stat).filter(|&value| enough.is_none_or(|e| value < e));
        let unit = NonZeroU32::new(values.fold(0, gcd))
            .or(enough.and_then(NonZeroU32::new))
            .unwrap_or(NonZeroU32::MIN);
        let mut scale = Self { unit, enough, shift: 0, reach: 0 };
        for (slot, items) in shop.aisles() {
            let units = items.iter().map(|item| u64::from(scale.units(stat(item))));
            let (sum, top) = units.fold((0, 0), |(sum, top), n| (sum + n, n.max(top)));
            scale.reach += sum.min(top * slot.max as u64);
        }
        scale
    }

    pub fn units(&self, value: u32) -> u32 {
        value.min(self.enough.unwrap_or(value)).div_ceil(self.unit.get())
    }

    /// The most units that come to no more than `total`.
    pub fn units_within(&self, total: u64) -> u64 {
        self.reach.min(total / NonZeroU64::from(self.unit))
    }

    pub fn steps(&self, value: u32) -> u32 {
        saturate(u64::from(self.units(value)) >> self.shift)
    }

    /// The units that [`steps`](Self::steps) rounds away.
    pub fn remainder(&self, value: u32) -> u32 {
        self.units(value) & saturate((1 << self.shift) - 1)
    }

    pub fn steps_to_units(&self, steps: u64) -> u64 {
        steps << self.shift
    }

    /// The greatest total that has these steps, these remainders, and the remainders of `unknown`
    /// more items.
    pub fn total(&self, steps: usize, remainders: u64, unknown: u32) -> u64 {
        let unknown = u64::from(unknown).saturating_mul((1 << self.shift) - 1);
        let units = (self.steps_to_units(steps as u64) + remainders).saturating_add(unknown);
        units.saturating_mul(self.unit.get().into())
    }

    /// How many different numbers of steps a loadout may have.
    pub fn len(&self) -> u64 {
        (self.reach >> self.shift) + 1
    }

    pub fn coarsen(&mut self) {
        self.shift += 1;
    }

    /// Whether a step is one unit.
    pub fn is_exact(&self) -> bool {
        self.shift == 0
    }
}

fn gcd(mut a: u32, mut b: u32) -> u32 {
    while let Some(rest) = b.checked_rem(a) {
        (a, b) = (rest, a);
    }
    b
}

/// Rows of damage and columns of armor. A loadout's cell is the sum of its items' cells: no sum of
/// columns is long enough to spill into the next row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub damage: Scale,
    pub armor: Scale,
}

impl Grid {
    /// The grid with a cell for every total.
    pub fn finest(Problem { shop, boss, .. }: &Problem) -> Self {
        Self {
            damage: Scale::new(shop, |item| item.damage, boss.hit_points.checked_add(boss.armor)),
            armor: Scale::new(shop, |item| item.armor, Some(boss.damage)),
        }
    }

    /// Halves the longer side.
    pub fn coarsen(&mut self) {
        if self.rows() > self.columns() { self.damage.coarsen() } else { self.armor.coarsen() }
    }

    pub fn rows(&self) -> usize {
        usize::try_from(self.damage.len()).unwrap_or(usize::MAX)
    }

    pub fn columns(&self) -> usize {
        usize::try_from(self.armor.len()).unwrap_or(usize::MAX)
    }

    pub fn cells(&self) -> usize {
        self.rows().saturating_mul(self.columns())
    }

    pub fn cell(&self, item: &Item) -> u32 {
        let (row, column) = (self.damage.steps(item.damage), self.armor.steps(item.armor));
        row.saturating_mul(saturate(self.armor.len())).saturating_add(column)
    }
}
