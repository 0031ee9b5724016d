//! Chooses the finest tables that the scratch can hold, and lays the scratch out.

use super::{
    Problem, ScratchTooSmall,
    goal::{Judge, Order},
    grid::{Grid, Scale},
    heap::Heap,
    search::RANK_WORDS,
    tables::{MAX_COST_STEPS, Plane},
};
use crate::combat::{Item, Shop, Slot, duel::saturate};

/// No plane takes more cell updates than this to fill.
const MAX_UPDATES: u64 = 1 << 33;
/// A grid of this many cells is cheap enough to use however few the loadouts are.
const SMALL_GRID: u64 = 1 << 12;
/// A block shift that leaves any slot in one piece.
const WHOLE_SLOT: u32 = Shop::MAX_ITEMS.ilog2();

const ENTRY_WORDS: usize = 4;
const SHELF_WORDS: usize = 10;
const QUEUE_WORDS: usize = 2;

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
    block_shift: u32,
    items: usize,
    slots: usize,
    longest_slot: usize,
    most_picks: usize,
}

/// The scratch, divided up.
pub(super) struct Space<'a> {
    entries: &'a mut [[u32; ENTRY_WORDS]],
    shelves: &'a mut [[u32; SHELF_WORDS]],
    pub queue: Heap<'a>,
    pub path: &'a mut [u32],
    pub tables: &'a mut [u32],
    pub shortlist: Heap<'a>,
}

/// An item, placed on the grid.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub slot: u32,
    pub cell: u32,
    pub spare_damage: u32,
    pub spare_armor: u32,
}

/// A slot, placed among the tables. An empty one follows the last, to stand for the whole shop.
///
/// Its items are cut into blocks, and each block has `max` layers: layer `taken` covers the earlier
/// slots and this slot's items up to the end of the block, given that `taken` are chosen already.
#[derive(Clone, Copy, Default)]
pub(super) struct Shelf {
    pub start: u32,
    pub end: u32,
    pub min: u32,
    pub max: u32,
    block_shift: u32,
    first_layer: u32,
    /// The layer that covers the earlier slots and nothing else.
    pub layer_below: u32,
    /// The most items that the earlier slots supply.
    pub picks_below: u32,
    /// One more than the first item of the last earlier slot that must be filled, or 0 if none must.
    pub required_below: u32,
    /// The highest cell of any of its items.
    top_cell: u32,
}

impl Shelf {
    pub fn layer(&self, item: u32, taken: u32) -> u32 {
        self.first_layer + ((item - self.start) >> self.block_shift) * self.max + taken
    }

    /// The block that holds this item.
    pub fn block(&self, item: u32) -> core::ops::Range<u32> {
        let start = self.start + ((item - self.start) >> self.block_shift << self.block_shift);
        start..self.end.min(start + (1 << self.block_shift))
    }

    /// The highest cell that this many of its items can reach from the cell `from`.
    pub fn reach(&self, from: usize, picks: u32) -> usize {
        from.saturating_add((self.top_cell as usize).saturating_mul(picks as usize))
    }

    #[rustfmt::skip]
    fn to_words(self) -> [u32; SHELF_WORDS] {
        let Self { start, end, min, max, block_shift, first_layer, layer_below, picks_below, required_below, top_cell } = self;
        [start, end, min, max, block_shift, first_layer, layer_below, picks_below, required_below, top_cell]
    }

    #[rustfmt::skip]
    fn from_words(words: [u32; SHELF_WORDS]) -> Self {
        let [start, end, min, max, block_shift, first_layer, layer_below, picks_below, required_below, top_cell] = words;
        Self { start, end, min, max, block_shift, first_layer, layer_below, picks_below, required_below, top_cell }
    }
}

impl Space<'_> {
    pub fn entry(&self, item: u32) -> Option<Entry> {
        let [slot, cell, spare_damage, spare_armor] = *self.entries.get(item as usize)?;
        Some(Entry { slot, cell, spare_damage, spare_armor })
    }

    /// The shelf of this item, or the closing one for an index past the items.
    pub fn shelf_of(&self, item: u32) -> Shelf {
        let words = match self.entry(item) {
            Some(entry) => self.shelves.get(entry.slot as usize),
            None => self.shelves.last(),
        };
        words.copied().map(Shelf::from_words).unwrap_or_default()
    }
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
            layers: layers(shop, WHOLE_SLOT),
            cells: 1,
            block_shift: WHOLE_SLOT,
            items: shop.items.len(),
            slots: shop.slots.len(),
            longest_slot: shop.slots.iter().map(|slot| slot.len).max().unwrap_or(0),
            most_picks: shop.slots.iter().map(|slot| slot.max).sum(),
        };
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

    /// Spends the scratch: first on cells, then on residues, then on smaller blocks.
    fn refine(&mut self, shop: &Shop, judge: &Judge, words: usize) {
        // Indexes into the tables are 32-bit.
        let fits = |plan: &Self| plan.words(judge) <= words.min(u32::MAX as usize);
        let worthwhile = (most_loadouts(shop) / 4).max(SMALL_GRID);
        loop {
            self.cells = self.grid.cells();
            let is_cheap = self.cells as u64 <= worthwhile && self.updates(shop) <= MAX_UPDATES;
            if self.cells == 1 || is_cheap && fits(self) {
                break;
            }
            self.grid.coarsen();
        }
        if self.planes.len() > 1 {
            let with_residues = Self { planes: Plane::RANGE_AND_RESIDUES, ..self.clone() };
            // Few items are outdone by their twins when every residue counts.
            let picks: u64 = shop.slots.iter().map(|slot| slot.len as u64 * slot.max as u64).sum();
            if fits(&with_residues) && picks.saturating_mul(self.cells as u64) <= MAX_UPDATES / 4 {
                *self = with_residues;
            }
        }
        for block_shift in 1..WHOLE_SLOT {
            let finer = Self { block_shift, layers: layers(shop, block_shift), ..self.clone() };
            if fits(&finer) {
                *self = finer;
                break;
            }
        }
    }

    /// About how many cell updates fill one plane. Only `max` items of a slot count in each cell.
    fn updates(&self, shop: &Shop) -> u64 {
        let Grid { damage, armor } = &self.grid;
        let passes = shop.shelves().map(|(slot, items)| {
            let steps = |scale: &Scale, stat: fn(&Item) -> u32| {
                u64::from(scale.steps(items.iter().map(stat).max().unwrap_or(0))) + 1
            };
            let kinds = steps(damage, |item| item.damage).saturating_mul(steps(armor, |i| i.armor));
            kinds.saturating_mul(slot.max as u64).min(slot.len as u64) * slot.max as u64
        });
        passes.sum::<u64>().saturating_mul(self.cells as u64)
    }

    /// Writes the entries and the shelves.
    fn place(&self, shop: &Shop, space: &mut Space) {
        let Grid { damage, armor } = &self.grid;
        let (mut entries, mut shelves) = (space.entries.iter_mut(), space.shelves.iter_mut());
        // Layer 0 covers no slot at all.
        let mut next = Shelf { first_layer: 1, ..Shelf::default() };
        for (index, ((slot, items), words)) in shop.shelves().zip(&mut shelves).enumerate() {
            let mut shelf = Shelf {
                end: next.start + word(slot.len),
                min: word(slot.min),
                max: word(slot.max),
                block_shift: block_shift(slot, self.block_shift),
                ..next
            };
            for (item, entry) in items.iter().zip(&mut entries) {
                let cell = self.grid.cell(item);
                shelf.top_cell = shelf.top_cell.max(cell);
                *entry =
                    [word(index), cell, damage.remainder(item.damage), armor.remainder(item.armor)];
            }
            *words = shelf.to_words();
            next.start = shelf.end;
            next.picks_below += shelf.max;
            if shelf.max > 0 {
                next.layer_below = shelf.layer(shelf.end - 1, 0);
                next.first_layer = next.layer_below + shelf.max;
            }
            if shelf.min > 0 {
                next.required_below = shelf.start + 1;
            }
        }
        if let Some(words) = shelves.next() {
            *words = Shelf { end: next.start, ..next }.to_words();
        }
    }

    /// The size of the path, and of each loadout on the shortlist.
    pub fn record_words(&self) -> usize {
        RANK_WORDS + self.most_picks
    }

    /// The sizes of everything before the shortlist, in the order of [`Space`].
    fn sizes(&self) -> [usize; 5] {
        [
            ENTRY_WORDS * self.items,
            SHELF_WORDS * (self.slots + 1),
            QUEUE_WORDS * self.longest_slot,
            self.record_words(),
            self.cells.saturating_mul(self.layers).saturating_mul(self.planes.len()),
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
        let [entries, shelves, queue, path, tables] = self.sizes();
        Space {
            entries: take(entries).as_chunks_mut().0,
            shelves: take(shelves).as_chunks_mut().0,
            queue: Heap { words: take(queue), width: QUEUE_WORDS },
            path: take(path),
            tables: take(tables),
            shortlist: Heap { words: scratch, width: self.record_words() },
        }
    }
}

/// A layer may count on items of its block that the search has ruled out. With two picks that costs
/// the search little; with more it adds up, so those slots get blocks as small as will fit.
fn block_shift(slot: Slot, shift: u32) -> u32 {
    if slot.max > 2 { shift } else { WHOLE_SLOT }
}

fn layers(shop: &Shop, shift: u32) -> usize {
    let blocks = |slot: Slot| (slot.len.saturating_sub(1) >> block_shift(slot, shift)) + 1;
    let layers = shop.slots.iter().map(|&slot| blocks(slot).saturating_mul(slot.max));
    layers.fold(1, usize::saturating_add)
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
