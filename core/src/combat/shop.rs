//! What is for sale, and how much of it one player may carry.

use core::{fmt, ops::RangeInclusive};

/// Something to buy. A loadout holds it once at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Item {
    /// Its price in gold.
    pub cost: u32,
    /// What it adds to the player's damage.
    pub damage: u32,
    /// What it adds to the player's armor.
    pub armor: u32,
}

/// The sums over the items of a loadout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Total {
    /// The gold spent.
    pub cost: u64,
    /// The player's damage.
    pub damage: u64,
    /// The player's armor.
    pub armor: u64,
}

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} gold, {} damage, {} armor", self.cost, self.damage, self.armor)
    }
}

impl FromIterator<Item> for Total {
    fn from_iter<I: IntoIterator<Item = Item>>(items: I) -> Self {
        items.into_iter().fold(Self::default(), |total, item| Self {
            cost: total.cost.saturating_add(item.cost.into()),
            damage: total.damage.saturating_add(item.damage.into()),
            armor: total.armor.saturating_add(item.armor.into()),
        })
    }
}

/// A run of neighbouring items of one kind, and how many of them a loadout has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Slot {
    pub(super) len: usize,
    pub(super) min: usize,
    pub(super) max: usize,
}

impl Slot {
    /// The next `len` items, of which a loadout has a number in `picks`.
    pub const fn new(len: usize, picks: RangeInclusive<usize>) -> Self {
        let max = if *picks.end() < len { *picks.end() } else { len };
        Self { len, min: *picks.start(), max }
    }
}

/// Items, divided into slots.
///
/// ```
/// use day21_core::combat::{Item, Shop, Slot};
///
/// let item = |cost, damage, armor| Item { cost, damage, armor };
/// let items = [item(5, 3, 0), item(9, 4, 0), item(7, 0, 2)];
/// let slots = [Slot::new(2, 1..=1), Slot::new(1, 0..=1)]; // one of two swords, perhaps a shield
/// assert_eq!(Shop::new(&items, &slots)?.items().len(), 3);
/// # Ok::<(), day21_core::combat::ShopError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Shop<'a> {
    pub(super) items: &'a [Item],
    pub(super) slots: &'a [Slot],
}

impl<'a> Shop<'a> {
    /// The most items, and the most slots, that a shop may have.
    pub(super) const MAX_ITEMS: usize = 1 << 24;

    /// A shop whose slots divide up `items` in order.
    ///
    /// # Errors
    /// If the slots do not cover the items exactly, or one of them cannot be filled.
    pub fn new(items: &'a [Item], slots: &'a [Slot]) -> Result<Self, ShopError> {
        let covered = slots.iter().try_fold(0, |sum: usize, slot| sum.checked_add(slot.len));
        if items.len().max(slots.len()) > Self::MAX_ITEMS {
            Err(ShopError::TooLarge)
        } else if covered != Some(items.len()) {
            Err(ShopError::LengthMismatch)
        } else if let Some(slot) = slots.iter().position(|slot| slot.min > slot.max) {
            Err(ShopError::CannotFill(slot))
        } else {
            Ok(Self { items, slots })
        }
    }

    /// Every item. A loadout names its items by their indexes here.
    pub const fn items(&self) -> &'a [Item] {
        self.items
    }

    /// Each slot with its items.
    pub(super) fn by_slot(&self) -> impl Iterator<Item = (Slot, &'a [Item])> + use<'a> {
        self.slots.iter().scan(self.items, |rest, &slot| {
            let (items, after) = rest.split_at_checked(slot.len)?;
            *rest = after;
            Some((slot, items))
        })
    }
}

/// Items and slots that do not make a shop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ShopError {
    /// There are more than 16,777,216 items or slots.
    TooLarge,
    /// The slots' lengths do not add up to the number of items.
    LengthMismatch,
    /// The slot with this index needs more items than it has or allows.
    CannotFill(usize),
}

impl fmt::Display for ShopError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => write!(f, "more than {} items or slots", Shop::MAX_ITEMS),
            Self::LengthMismatch => f.write_str("the slots do not add up to the items"),
            Self::CannotFill(slot) => write!(f, "slot {slot} needs more items than it can have"),
        }
    }
}

impl core::error::Error for ShopError {}
