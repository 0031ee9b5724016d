//! A loadout from the puzzle's shop, in two bytes.

use serde::{Deserialize, Serialize};

use day21_core::combat::{Total, puzzle};

/// Some of the items in [`puzzle::SHOP`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Purchase(u16);

impl Purchase {
    pub(crate) fn of(items: impl IntoIterator<Item = usize>) -> Self {
        Self(items.into_iter().fold(0, |bits, item| bits | 1 << (item % 16)))
    }

    /// Its indexes into the shop's items and [`puzzle::ITEM_NAMES`], rising.
    pub fn items(self) -> impl Iterator<Item = usize> {
        (0..puzzle::ITEM_NAMES.len()).filter(move |item| self.0 >> item & 1 == 1)
    }

    pub(crate) fn total(self) -> Total {
        self.items().filter_map(|item| puzzle::SHOP.items().get(item).copied()).collect()
    }
}
