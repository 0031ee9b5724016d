//! A catalogue under the user's slot rules, pins and bans: the shop that the optimiser sees.

use day21_core::combat::{Item, Loadout, Shop, Slot};

use super::{
    catalogue::{Catalogue, Category},
    loadout::{Matchup, NamedLoadout},
    rules::{Choice, Picks},
};
use crate::text::{Cure, Failure, Warning, printable, words::counted};

const MAX_SLOTS_DESCRIBED: usize = 12;

pub struct Stock<'a> {
    pub catalogue: &'a Catalogue,
    /// The rule of each category.
    pub picks: Vec<Picks>,
    /// What becomes of each of the catalogue's items.
    pub choices: Vec<Choice>,
    /// The price of the cheapest loadout that keeps the rules.
    pub least_cost: u64,
    items: Vec<Item>,
    slots: Vec<Slot>,
    /// One for each of `items`.
    pub origins: Vec<Origin>,
}

/// An item on sale, as indexes into the catalogue's categories and its items.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Origin {
    pub slot: usize,
    pub item: usize,
}

impl<'a> Stock<'a> {
    pub fn new(
        catalogue: &'a Catalogue,
        picks: Vec<Picks>,
        choices: Vec<Choice>,
    ) -> Result<Self, Failure> {
        let (least_cost, items, slots, origins) = Default::default();
        let mut stock = Self { catalogue, picks, choices, least_cost, items, slots, origins };
        for (index, category) in catalogue.categories.iter().enumerate() {
            let [pinned, open] = [Choice::Pinned, Choice::Open].map(|wanted| {
                let members = category.members.iter().copied();
                members.filter(|&at| stock.choices[at] == wanted).collect::<Vec<_>>()
            });
            check(category, stock.picks[index], pinned.len(), open.len())
                .map_err(|failure| catalogue.locate(category, failure))?;
            stock.add(index, &pinned, &open);
        }
        Ok(stock)
    }

    fn add(&mut self, category: usize, pinned: &[usize], open: &[usize]) {
        let Picks { min, max } = self.picks[category];
        let (min, max) = (min.saturating_sub(pinned.len()), open.len().min(max - pinned.len()));
        let cost = |&at: &usize| u64::from(self.catalogue.items[at].item.cost);
        let mut costs: Vec<_> = open.iter().map(cost).collect();
        costs.sort_unstable();
        self.least_cost += pinned.iter().map(cost).chain(costs.into_iter().take(min)).sum::<u64>();
        // Where there is nothing to count, a slot for each item spares the optimiser the counting.
        self.slots.extend(pinned.iter().map(|_| Slot::new(1, 1..=1)));
        if max == open.len() && (min == 0 || min == max) {
            self.slots.extend(open.iter().map(|_| Slot::new(1, min.min(1)..=1)));
        } else {
            self.slots.push(Slot::new(open.len(), min..=max));
        }
        for &at in pinned.iter().chain(open) {
            self.items.push(self.catalogue.items[at].item);
            self.origins.push(Origin { slot: category, item: at });
        }
    }

    /// The same with these items banned, unless a slot can then not be filled.
    pub fn without(&self, items: impl IntoIterator<Item = usize>) -> Result<Self, Failure> {
        let mut choices = self.choices.clone();
        items.into_iter().for_each(|item| choices[item] = Choice::Banned);
        Self::new(self.catalogue, self.picks.clone(), choices)
    }

    /// What is left to choose once one more item of this slot is bought, if the slot has room.
    pub fn with_a_pick_fewer(&self, slot: usize) -> Option<Self> {
        let (Picks { min, max }, mut picks) = (self.picks[slot], self.picks.clone());
        picks[slot] = Picks { min: min.saturating_sub(1), max: max.checked_sub(1)? };
        Self::new(self.catalogue, picks, self.choices.clone()).ok()
    }

    /// Whether this item may be bought as well as those.
    pub fn has_room(&self, item: Origin, bought: &[Origin]) -> bool {
        let in_slot = bought.iter().filter(|it| it.slot == item.slot).count();
        in_slot < self.picks[item.slot].max && !bought.contains(&item)
    }

    pub fn shop(&self) -> Result<Shop<'_>, Failure> {
        Shop::new(&self.items, &self.slots).map_err(|error| Failure::bad_input(error.to_string()))
    }

    pub fn name(&self, loadout: Loadout, matchup: Matchup) -> NamedLoadout {
        let mut origins: Vec<_> = loadout.items().map(|item| self.origins[item]).collect();
        origins.sort_unstable();
        NamedLoadout::new(origins.iter().map(|it| self.catalogue.items[it.item].clone()), matchup)
    }

    /// Notes that buying nothing is allowed, where that is only for want of a slot called weapon.
    pub fn optional_slots(&self) -> Option<Warning> {
        let mut slots = self.catalogue.categories.iter().zip(&self.picks);
        let is_optional = slots.all(|(slot, it)| it.min == 0 && !Picks::is_compulsory(&slot.name));
        is_optional.then(|| {
            Warning::new("no slot is compulsory, because none is called weapon")
                .with_cure(Cure::RequireSlot)
        })
    }

    /// The rule of each slot, as a sentence.
    pub fn describe(&self) -> String {
        let rule = |(category, picks): (&Category, &Picks)| {
            let members = category.members.iter();
            let offered = members.filter(|&&at| self.choices[at] != Choice::Banned).count();
            let picks = Picks { max: picks.max.min(offered), ..*picks };
            format!("{} ({picks} of {offered})", printable(&category.name))
        };
        let rules = self.catalogue.categories.iter().zip(&self.picks);
        let shown: Vec<_> = rules.take(MAX_SLOTS_DESCRIBED).map(rule).collect();
        match self.picks.len() - shown.len() {
            0 => format!("You buy {}.", shown.join(", ")),
            hidden => format!("You buy {} and {hidden} more.", shown.join(", ")),
        }
    }
}

/// Refuses a rule that no loadout can keep.
fn check(category: &Category, picks: Picks, pinned: usize, open: usize) -> Result<(), Failure> {
    let (Category { name, members, .. }, Picks { min, max }) = (category, picks);
    let items = |number| counted(number as u64, "item");
    let message = if pinned > max {
        format!("the slot `{name}` takes at most {}, but {pinned} are pinned", items(max))
    } else if min > members.len() {
        format!("the slot `{name}` needs {}, but the shop has {}", items(min), members.len())
    } else if min > pinned + open {
        format!("the slot `{name}` needs {}, but the bans leave {}", items(min), pinned + open)
    } else {
        return Ok(());
    };
    Err(Failure::usage(message).with_cure(Cure::ChangeSlotRule))
}
