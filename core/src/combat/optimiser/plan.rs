//! Chooses the finest tables that the scratch can hold, and lays the scratch out.

use core::num::NonZeroUsize;

use super::{
    Problem, ScratchTooSmall,
    goal::{Judge, Order},
    grid::{Grid, Scale},
    heap::Heap,
    search::RANK_WORDS,
    space::{AISLE_WORDS, Aisle, ENTRY_WORDS, Entry, QUEUE_WORDS, Space},
    tables::{MAX_COST_STEPS, Plane, TABLE_WORDS_PER_STEP},
};
use crate::combat::{Item, Shop, Slot, duel::saturate};

/// No plane takes more cell updates than this to fill.
const MAX_UPDATES: u64 = 1 << 32;
/// A grid of this many cells is cheap enough to use however few the loadouts are.
const SMALL_GRID: u64 = 1 << 12;
/// A block shift that leaves any slot in one piece.
const WHOLE_SLOT: u32 = Shop::MAX_ITEMS.ilog2();
/// How many slots may share layers, by rising compromise.
const GROUP_SIZES: [usize; 4] = [1, 2, 4, 8];

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub grid: Grid,
    pub cost: Scale,
    /// The most that a loadout may cost, in units.
    pub budget: u64,
    pub planes: &'static [Plane],
    /// How many tables each plane has.
    pub layers: usize,
    /// The grid's size, which the search needs often.
    pub cells: usize,
    /// The words that a table has for each cell.
    pub width: NonZeroUsize,
    /// After this many steps of search, it pays to [tabulate the sums](Self::tabulate_sums).
    pub patience: u64,
    block_shift: u32,
    group_size: usize,
    items: usize,
    slots: usize,
    longest_slot: usize,
    most_picks: usize,
}

impl Plan {
    pub fn new(
        problem: &Problem,
        judge: &Judge,
        scratch: &mut [u32],
    ) -> Result<Self, ScratchTooSmall> {
        let shop = &problem.shop;
        let mut cost = Scale::new(shop, |item| item.cost, None);
        while cost.len() > MAX_COST_STEPS {
            cost.coarsen();
        }
        let budget = cost.units_within(problem.budget);
        let mut plan = Self {
            grid: Grid::finest(problem),
            cost,
            budget,
            planes: match judge.order {
                Order::Costliest if budget < cost.reach => Plane::RANGE,
                Order::Costliest => &[Plane::Costliest],
                Order::Cheapest | Order::Safest => &[Plane::Cheapest],
            },
            layers: 0,
            cells: 1,
            width: NonZeroUsize::MIN,
            patience: u64::MAX,
            block_shift: WHOLE_SLOT,
            group_size: 1,
            items: shop.items.len(),
            slots: shop.slots.len(),
            longest_slot: shop.slots.iter().map(|slot| slot.len).max().unwrap_or(0),
            most_picks: shop.slots.iter().map(|slot| slot.max).sum(),
        }
        .with_layers(shop, WHOLE_SLOT, 1);
        match plan.words(judge) {
            needed if needed > scratch.len() => return Err(ScratchTooSmall { needed }),
            _ => plan.refine(shop, judge, scratch.len()),
        }
        plan.place(shop, &mut plan.divide(scratch));
        Ok(plan)
    }

    /// Whether these tables are also right for another goal.
    pub fn serves(&self, judge: &Judge, words: usize) -> bool {
        let ranks_by_least_cost = matches!(self.planes, [Plane::Cheapest]);
        ranks_by_least_cost == (judge.order != Order::Costliest) && self.words(judge) <= words
    }

    /// Whether the goal is the greatest cost, and the budget stands in its way.
    pub fn is_subset_sum(&self) -> bool {
        !matches!(self.planes, [Plane::Cheapest | Plane::Costliest])
    }

    /// Changes to tables of every cost, which must then be filled afresh.
    pub fn tabulate_sums(&mut self, shop: &Shop, judge: &Judge, scratch: &mut [u32]) {
        *self = self.with_sums(shop);
        self.split_blocks(shop, judge, scratch.len());
        self.place(shop, &mut self.divide(scratch));
    }

    fn with_sums(&self, shop: &Shop) -> Self {
        let width = NonZeroUsize::MIN.saturating_add(saturate(self.budget / 32) as usize);
        let plan = self.with_layers(shop, WHOLE_SLOT, self.group_size);
        Self { planes: &[Plane::Sums], width, patience: u64::MAX, ..plan }
    }

    fn fits(&self, judge: &Judge, words: usize) -> bool {
        // Indexes into the tables are 32-bit.
        self.words(judge) <= words.min(u32::MAX as usize)
    }

    /// Spends the scratch: first on cells, then on residues, then on smaller blocks.
    fn refine(&mut self, shop: &Shop, judge: &Judge, words: usize) {
        let fits = |plan: &Self| plan.fits(judge, words);
        let worthwhile = (most_loadouts(shop) / 4).max(SMALL_GRID);
        // A cell for every total is worth sharing layers for. A coarser grid is not.
        let mut group_sizes = GROUP_SIZES.len();
        while self.grid.cells() > 1 {
            let plan = Self { cells: self.grid.cells(), ..self.clone() };
            let sizes = GROUP_SIZES.iter().take(group_sizes);
            if plan.cells as u64 <= worthwhile
                && plan.updates(shop) <= MAX_UPDATES
                && let Some(plan) = sizes.map(|&n| plan.with_layers(shop, WHOLE_SLOT, n)).find(fits)
            {
                *self = plan;
                break;
            }
            self.grid.coarsen();
            group_sizes = 1;
        }
        if self.is_subset_sum() {
            let with_residues = Self { planes: Plane::RANGE_AND_RESIDUES, ..self.clone() };
            // Few items are outdone by their twins when every residue counts.
            let picks: u64 = shop.slots.iter().map(|slot| slot.len as u64 * slot.max as u64).sum();
            if fits(&with_residues) && picks.saturating_mul(self.cells as u64) <= MAX_UPDATES / 2 {
                *self = with_residues;
            }
            let with_sums = self.with_sums(shop);
            let updates = picks.saturating_mul(with_sums.layer_words() as u64);
            let is_exact =
                [self.cost, self.grid.damage, self.grid.armor].iter().all(Scale::is_exact);
            if is_exact && fits(&with_sums) && updates <= MAX_UPDATES {
                // A search that has had a quarter of their price is likely to go on for much longer.
                self.patience = updates / TABLE_WORDS_PER_STEP as u64 / 4;
            }
        }
        self.split_blocks(shop, judge, words);
    }

    fn split_blocks(&mut self, shop: &Shop, judge: &Judge, words: usize) {
        for block_shift in 1..WHOLE_SLOT {
            let finer = self.with_layers(shop, block_shift, self.group_size);
            if finer.fits(judge, words) {
                *self = finer;
                break;
            }
        }
    }

    fn with_layers(&self, shop: &Shop, block_shift: u32, group_size: usize) -> Self {
        // Layer 0 covers no slot at all, and sharing needs a spare one at the end.
        let layers = 1 + usize::from(group_size > 1);
        let mut plan = Self { layers, block_shift, group_size, ..self.clone() };
        for (index, &slot) in shop.slots.iter().enumerate() {
            if !plan.shares_layers(shop, index) {
                let blocks = (slot.len.saturating_sub(1) >> plan.block_shift(slot)) + 1;
                plan.layers = plan.layers.saturating_add(blocks.saturating_mul(slot.max));
            }
        }
        plan
    }

    /// A layer may count on items of its block that the search has ruled out. With two picks that
    /// costs the search little; with more it adds up, so those slots get blocks as small as will fit.
    fn block_shift(&self, slot: Slot) -> u32 {
        if slot.max > 2 { self.block_shift } else { WHOLE_SLOT }
    }

    /// Whether a slot overwrites the layers of the one before. It can if the two are alike and may
    /// be left empty, for then its layers cover all that theirs did.
    fn shares_layers(&self, shop: &Shop, index: usize) -> bool {
        match shop.slots.get(index.saturating_sub(1)..=index) {
            Some([before, slot]) if !index.is_multiple_of(self.group_size) => {
                (before.min, slot.min) == (0, 0)
                    && before.max == slot.max
                    && matches!(slot.max, 1 | 2)
            }
            _ => false,
        }
    }

    /// About how many cell updates fill one plane. Only `max` items of a slot count in each cell.
    fn updates(&self, shop: &Shop) -> u64 {
        let Grid { damage, armor } = &self.grid;
        let passes = shop.aisles().map(|(slot, items)| {
            let steps = |scale: &Scale, stat: fn(&Item) -> u32| {
                u64::from(scale.steps(items.iter().map(stat).max().unwrap_or(0))) + 1
            };
            let kinds = steps(damage, |item| item.damage).saturating_mul(steps(armor, |i| i.armor));
            kinds.saturating_mul(slot.max as u64).min(slot.len as u64) * slot.max as u64
        });
        passes.sum::<u64>().saturating_mul(self.cells as u64)
    }

    /// Writes the entries and the aisles.
    fn place(&self, shop: &Shop, space: &mut Space) {
        let Grid { damage, armor } = &self.grid;
        let (mut entries, mut aisles) = (space.entries.iter_mut(), space.aisles.iter_mut());
        let mut next = Aisle { first_layer: 1, ..Aisle::default() };
        for (index, ((slot, items), words)) in shop.aisles().zip(&mut aisles).enumerate() {
            let mut aisle = Aisle {
                end: next.start + word(slot.len),
                min: word(slot.min),
                max: word(slot.max),
                block_shift: self.block_shift(slot),
                first_layer: if self.shares_layers(shop, index) {
                    next.layer_below
                } else {
                    next.first_layer
                },
                ..next
            };
            for (item, entry) in items.iter().zip(&mut entries) {
                let cell = self.grid.cell(item);
                aisle.top_cell = aisle.top_cell.max(cell);
                *entry = Entry {
                    slot: word(index),
                    cell,
                    cost: self.cost.units(item.cost),
                    spare_damage: damage.remainder(item.damage),
                    spare_armor: armor.remainder(item.armor),
                }
                .to_words();
            }
            *words = aisle.to_words();
            next.start = aisle.end;
            next.picks_below += aisle.max;
            if aisle.max > 0 {
                next.layer_below = aisle.layer(aisle.end - 1, 0);
                next.first_layer = next.layer_below + aisle.max;
            }
            if aisle.min > 0 {
                next.required_below = aisle.start + 1;
            }
        }
        if let Some(words) = aisles.next() {
            *words = Aisle { end: next.start, ..next }.to_words();
        }
    }

    /// The size of the path, and of each loadout on the shortlist.
    pub fn record_words(&self) -> usize {
        RANK_WORDS + self.most_picks
    }

    pub fn layer_words(&self) -> usize {
        self.cells.saturating_mul(self.width.get())
    }

    /// The sizes of everything before the shortlist, in the order of [`Space`].
    fn sizes(&self) -> [usize; 5] {
        [
            ENTRY_WORDS * self.items,
            AISLE_WORDS * (self.slots + 1),
            QUEUE_WORDS * self.longest_slot,
            self.record_words(),
            self.layer_words().saturating_mul(self.layers).saturating_mul(self.planes.len()),
        ]
    }

    fn shortlist_start(&self) -> usize {
        self.sizes().into_iter().fold(0, usize::saturating_add)
    }

    fn words(&self, judge: &Judge) -> usize {
        self.shortlist_start().saturating_add(self.record_words().saturating_mul(judge.count))
    }

    pub fn shortlist<'a>(&self, scratch: &'a [u32]) -> &'a [u32] {
        scratch.get(self.shortlist_start()..).unwrap_or_default()
    }

    pub fn divide<'a>(&self, mut scratch: &'a mut [u32]) -> Space<'a> {
        let mut take = |size| scratch.split_off_mut(..size).unwrap_or_default();
        let [entries, aisles, queue, path, tables] = self.sizes();
        Space {
            entries: take(entries).as_chunks_mut().0,
            aisles: take(aisles).as_chunks_mut().0,
            queue: Heap { words: take(queue), width: QUEUE_WORDS },
            path: take(path),
            tables: take(tables),
            shortlist: Heap { words: scratch, width: self.record_words() },
        }
    }
}

/// An upper bound on the number of loadouts.
fn most_loadouts(shop: &Shop) -> u64 {
    let choices = shop.slots.iter().map(|slot| {
        let sequences = (slot.len as u64 + 1).saturating_pow(word(slot.max));
        sequences.min(2_u64.saturating_pow(word(slot.len)))
    });
    choices.fold(1, u64::saturating_mul)
}

fn word(count: usize) -> u32 {
    saturate(count as u64)
}
