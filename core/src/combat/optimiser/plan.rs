//! Chooses the bounds that a problem is worth and the scratch can hold.
//!
//! Stronger bounds take longer to prepare, and weaker ones often finish the search first. So each
//! [`Strength`] gets half the time that the next would take to prepare, and then gives way to it.

use core::num::NonZeroU32;

use super::{
    catalogue::{Catalogue, SlotLayout, WHOLE_SLOT},
    cuts::{Cuts, MAX_CUTS},
    goal::Ranking,
    simplex::bits,
    table::{COST_BITS, Fact, Table},
    targets::{Division, least_damage},
    units::Units,
    window::COST,
};
use crate::combat::{Shop, duel::saturate};

/// Work is counted in updates of one word of a table. Testing one item against the bounds takes
/// about as long as this many, and the caller's step is four such tests.
pub(super) const WORK_PER_ITEM: u64 = 16;
pub(super) const WORK_PER_STEP: u64 = 4 * WORK_PER_ITEM;
/// The most work to spend on filling one table: of each cell's least or greatest cost, of each
/// cell's residues, of each cell's sums, and of the sums of the whole shop.
const MAX_EXTREMES_WORK: u64 = 1 << 32;
const MAX_RESIDUES_WORK: u64 = 1 << 30;
const MAX_CELL_SUMS_WORK: u64 = 1 << 28;
const MAX_SHOP_SUMS_WORK: u64 = 1 << 26;
/// Tables that take up to this much work are filled at once. Weaker bounds are not worth a trial.
const QUICK_FILL_WORK: u64 = 1 << 24;
/// Nor are cuts worth one, if tables take up to this much for each item: cuts pass over the whole
/// shop many times for each stair.
const QUICK_FILL_WORK_PER_ITEM: u64 = 1 << 18;
/// Tables that take over this much work are not filled only to settle ties under a budget.
const MAX_FILL_WORK_FOR_TIES: u64 = 1 << 28;
/// Up to this many loadouts, trying them all is quicker than making cuts.
const MAX_LOADOUTS_WITHOUT_CUTS: u64 = 1 << 12;
/// Over this many loadouts, trying them all is out of the question.
const MAX_LOADOUTS_TO_LIST: u64 = 1 << 24;
/// Up to this many items, a long search among ties usually settles them, even with cuts alone.
const MAX_ITEMS_FOR_TIES: usize = 100;
/// Remainders by these show which sums round prices cannot make: if every price is a multiple of 5,
/// every remainder by 30 is. The small ones fit a word, and between them have the factors 2, 3, 4,
/// 5, 7 and 25. The large ones add 100, 1,000 and more; the first that fits is used.
const SMALL_MODULI: [u32; 3] = [30, 25, 28];
const LARGE_MODULI: [u32; 4] = [2_100_000, 84_000, 12_000, 800];

/// What is known of each total of damage and armor. One that does not fit is as the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Strength {
    /// Nothing: cuts bound whole windows.
    Cuts,
    /// Its least cost for a win, its greatest for a loss, and both for a loss under a budget.
    Extremes,
    /// For a loss under a budget, also the costs in between, or their residues.
    Sums,
}

/// By default there are no bounds, and the search tries every loadout in one sweep.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plan {
    pub division: Division,
    pub tables: [Option<Table>; 6],
    pub cuts: usize,
    /// A table has layers for each block of `1 << block_shift` items.
    pub block_shift: u32,
    /// Whether to search by widening bands of ranks.
    pub deepens: bool,
    /// Whether ties may be countless, with only cuts to tell them apart.
    pub is_hard: bool,
    /// The steps that are left to this plan, and the strength that then takes over.
    pub trial: Option<(u32, Strength)>,
}

impl Plan {
    /// The next plan to try, of this strength or more, in this many words.
    pub fn new(
        shop: &Shop,
        units: &Units,
        ranking: &Ranking,
        words: usize,
        least: Strength,
    ) -> Self {
        let of = |strength| {
            let plan = Self::of(shop, units, ranking, words, strength);
            (plan, plan.tables.iter().flatten().map(|it| fill_work(shop, units, it)).sum::<u64>())
        };
        let (mut next, (mut plan, mut work)) = (Strength::Sums, of(Strength::Sums));
        for strength in [Strength::Extremes, Strength::Cuts] {
            let per_item = if strength == Strength::Cuts { QUICK_FILL_WORK_PER_ITEM } else { 0 };
            let is_quick = work <= QUICK_FILL_WORK.max(per_item * shop.items.len() as u64);
            if next == least || plan.division != Division::Cells || is_quick {
                break;
            }
            let (mut weaker, own_work) = of(strength);
            if own_work < work {
                weaker.trial = Some((saturate((own_work + work / 2) / WORK_PER_STEP), next));
                weaker.is_hard &= is_subset_sum(units, ranking) && work > MAX_FILL_WORK_FOR_TIES;
                (plan, work) = (weaker, own_work);
            }
            next = strength;
        }
        plan
    }

    fn of(shop: &Shop, units: &Units, ranking: &Ranking, words: usize, strength: Strength) -> Self {
        let no_bounds = Self { block_shift: WHOLE_SLOT, ..Self::default() };
        let ([cost, damage, armor], loadouts) = (units.reach, most_loadouts(shop));
        let (is_loss, words) = (ranking.is_loss, words.min(i32::MAX as usize));
        let is_subset_sum = is_subset_sum(units, ranking);
        let with = |mut plan: Self, table: Table, max_work: u64| {
            *plan.tables.iter_mut().find(|place| place.is_none())? = Some(table);
            // No table is worth more than it would take to try every loadout.
            let max_work = max_work.min(loadouts.saturating_mul(WORK_PER_ITEM));
            (fill_work(shop, units, &table) <= max_work && plan.words(shop) <= words)
                .then_some(plan)
        };
        let rows = if is_loss { least_damage(units, 0, ranking.limit) } else { damage + 1 };
        let [rows, columns] = [rows.max(1), armor + 1].map(|count| saturate(count.unsigned_abs()));
        let per_cell = |fact| Table { fact, cells: rows.saturating_mul(columns), columns };
        let shift = bits(cost).saturating_sub(COST_BITS);
        let [least, greatest] = [Fact::Least(shift), Fact::Greatest(shift)].map(per_cell);
        let size = |bits| NonZeroU32::new(bits).unwrap_or(NonZeroU32::MIN);
        let sums = Fact::Sums(size(saturate((units.budget.unsigned_abs() | 31) + 1)));
        let residues = |modulus| Fact::Residues(size(modulus));
        let with_sums_of_the_whole_shop = |plan| {
            let mut facts = [sums].into_iter().chain(LARGE_MODULI.map(residues));
            let table = |fact| Table { fact, cells: 1, columns: 0 };
            facts.find_map(|fact| with(plan, table(fact), MAX_SHOP_SUMS_WORK)).unwrap_or(plan)
        };

        let extreme = if is_loss { greatest } else { least };
        let mut by_cells =
            with(no_bounds, extreme, MAX_EXTREMES_WORK).filter(|_| strength != Strength::Cuts);
        if is_subset_sum {
            let with_sets = |plan, fact, max_work| {
                with(plan, per_cell(fact), max_work).filter(|_| strength == Strength::Sums)
            };
            let with_residues = |plan, modulus| {
                with_sets(plan, residues(modulus), MAX_RESIDUES_WORK).unwrap_or(plan)
            };
            by_cells = by_cells.and_then(|plan| {
                with_sets(plan, sums, MAX_CELL_SUMS_WORK).or_else(|| {
                    // The greatest cost alone would leave every cell over the budget to be searched.
                    let plan = with(plan, least, MAX_EXTREMES_WORK)?;
                    Some(with_sums_of_the_whole_shop(
                        SMALL_MODULI.into_iter().fold(plan, with_residues),
                    ))
                })
            });
        }
        let mut plan = no_bounds;
        if let Some(by_cells) = by_cells {
            plan = Self { division: Division::Cells, ..by_cells };
        } else {
            let room =
                words.saturating_sub(plan.words(shop)).checked_div(Cuts::words_for_each(shop));
            let size = (loadouts / MAX_LOADOUTS_WITHOUT_CUTS).checked_ilog2();
            if let (Some(room @ 1..), Some(size)) = (room, size) {
                // Each stair is a search of its own, so a small shop gets few, and a subset sum fewer.
                let grain = damage >> (size / if is_subset_sum { 4 } else { 2 });
                (plan.division, plan.cuts) = (Division::Stairs { grain }, room.min(MAX_CUTS));
            }
            plan.is_hard = loadouts > MAX_LOADOUTS_TO_LIST && shop.items.len() > MAX_ITEMS_FOR_TIES;
            if is_subset_sum {
                plan = with_sums_of_the_whole_shop(plan);
            }
        }
        // In a subset sum, a narrow band can take as long as trying every loadout.
        plan.deepens =
            plan.division != Division::Whole && (!is_subset_sum || loadouts > MAX_LOADOUTS_TO_LIST);
        let mut finer = (1..WHOLE_SLOT).map(|block_shift| Self { block_shift, ..plan });
        finer.find(|plan| plan.words(shop) <= words).unwrap_or(plan)
    }

    /// Writes the catalogue into the scratch, and cuts of all zeros, which rule nothing out.
    pub fn lay_out(&self, shop: &Shop, units: &Units, scratch: &mut [u32]) {
        let [catalogue, cuts, ..] = self.sizes(shop);
        scratch.iter_mut().skip(catalogue).take(cuts).for_each(|word| *word = 0);
        Catalogue::write(shop, units, self.block_shift, scratch);
    }

    pub fn layers(&self, shop: &Shop) -> usize {
        let closing = SlotLayout::all(shop, self.block_shift).last().unwrap_or_default();
        closing.below.saturating_add(1) as usize
    }

    /// The sizes of the catalogue, the cuts, the queue and the tables.
    pub fn sizes(&self, shop: &Shop) -> [usize; 4] {
        let tables = self.tables.iter().flatten().map(Table::layer_words);
        let tables = tables.fold(0, usize::saturating_add).saturating_mul(self.layers(shop));
        let queue = 3 * shop.slots.iter().map(|slot| slot.len).fold(0, usize::max);
        [Catalogue::words(shop), self.cuts * Cuts::words_for_each(shop), queue, tables]
    }

    pub fn words(&self, shop: &Shop) -> usize {
        self.sizes(shop).into_iter().fold(0, usize::saturating_add)
    }
}

/// Whether the goal is a sum of prices as near to the budget as can be.
fn is_subset_sum(units: &Units, ranking: &Ranking) -> bool {
    ranking.is_loss && units.budget < units.reach[COST]
}

/// About how much work fills a table. Of the items with the same stats in one slot, only as many
/// as the slot takes are added, unless the cells hold sets.
fn fill_work(shop: &Shop, units: &Units, table: &Table) -> u64 {
    let passes = shop.by_slot().map(|(slot, items)| {
        let span = |n: usize| items.iter().map(|item| units.of(item)[n]).fold(0, u32::max);
        let cells = (u64::from(span(1)) + 1).saturating_mul(u64::from(span(2)) + 1);
        let counted = if table.is_set() { u64::MAX } else { cells.saturating_mul(slot.max as u64) };
        counted.min(slot.len as u64) * slot.max as u64
    });
    (passes.sum::<u64>() + 1).saturating_mul(table.layer_words() as u64)
}

/// An upper bound on the number of loadouts.
fn most_loadouts(shop: &Shop) -> u64 {
    let power = |base: usize, times: usize| (base as u64).saturating_pow(saturate(times as u64));
    let ways = shop.slots.iter().map(|slot| power(slot.len + 1, slot.max).min(power(2, slot.len)));
    ways.fold(1, u64::saturating_mul)
}
