//! The tables and cuts of a plan, and the test that the search puts each branch to.

use super::{
    catalogue::{Catalogue, Rest},
    cuts::Cuts,
    filling::Filling,
    heap::Heap,
    plan::{Plan, WORK_PER_ITEM},
    table::Table,
    window::{ARMOR, COST, Totals, Window},
};
use crate::combat::Shop;

/// A plan with its scratch. Without `HAS_BOUNDS`, the code for tables and cuts is left out.
pub(super) struct Bounds<'a, const HAS_BOUNDS: bool> {
    pub plan: &'a Plan,
    pub shop: Catalogue<'a>,
    cuts: Cuts<'a>,
    queue: Heap<'a>,
    tables: &'a mut [u32],
    layers: usize,
    /// The work done that is not yet charged to the caller's steps.
    pub work: u64,
}

impl<'a, const HAS_BOUNDS: bool> Bounds<'a, HAS_BOUNDS> {
    /// Takes its words from the front of the scratch, and gives back the rest.
    pub fn new(shop: &Shop, plan: &'a Plan, mut words: &'a mut [u32]) -> (Self, &'a mut [u32]) {
        let parts = plan.sizes(shop).map(|size| words.split_off_mut(..size).unwrap_or_default());
        let ([items, cuts, queue, tables], layers) = (parts, plan.layers(shop));
        let cuts = Cuts { numbers: cuts.as_chunks_mut().0, count: plan.cuts };
        let (shop, queue) = (Catalogue::read(shop, items), Heap { words: queue, width: 3 });
        (Self { plan, shop, cuts, queue, tables, layers, work: 0 }, words)
    }

    /// Fills a little more of the tables. `None` if they were full already.
    pub fn fill(&mut self, filling: &mut Filling) -> Option<()> {
        let table = self.plan.tables.get(filling.full).filter(|_| HAS_BOUNDS)?.as_ref()?;
        let full = self.plan.tables.iter().take(filling.full).flatten();
        let before: usize = full.map(Table::layer_words).sum();
        let words = self.tables.get_mut(before * self.layers..)?;
        self.work += filling.advance(self.shop, table, words, &mut self.queue)?;
        Some(())
    }

    /// Moves a window of one cell along its row, past those whose least cost is over `most`.
    pub fn skip_dear_cells(&mut self, cell: &mut Window, most: i64) {
        if let Some(Some(least)) = self.plan.tables.first() {
            let skipped = least.count_dearer(self.tables, self.layers - 1, &cell.low, most);
            cell.low[ARMOR] += i64::from(skipped);
            cell.high = cell.low;
            self.work += u64::from(skipped);
        }
    }

    /// Suits the cuts to a window.
    pub fn aim(&mut self, window: &Window, reach: &Totals, is_loss: bool) {
        if HAS_BOUNDS && self.cuts.count > 0 {
            let signs = if is_loss { &[-1, 1, 1] } else { &[1, -1, -1] };
            let passes = self.cuts.aim(self.shop, reach, signs, window, &mut self.queue);
            self.work += passes * 2 * WORK_PER_ITEM * u64::from(self.shop.slot_of(u32::MAX).end);
        }
    }

    /// Whether some picks from `rest` might bring what is `bought` into the window.
    #[inline]
    pub fn admit(&mut self, rest: &Rest, window: &Window, bought: &Totals) -> bool {
        let (&Rest { slot, end, taken }, mut words) = (rest, &*self.tables);
        self.work += WORK_PER_ITEM;
        let can_fill = taken + end - slot.start >= slot.min;
        let Some(mut window) = window.after(bought).filter(|_| can_fill) else { return false };
        let layer = slot.layer(end, if end > slot.start { slot.max - taken } else { 0 });
        if layer == 0 || !HAS_BOUNDS {
            return layer > 0 || window.low == [0; 3];
        }
        for table in self.plan.tables.iter().map_while(Option::as_ref) {
            let own = words.split_off(..table.layer_words() * self.layers).unwrap_or_default();
            self.work += table.narrow(own, layer, &mut window) * WORK_PER_ITEM / 2;
            if window.low[COST] > window.high[COST] {
                return false;
            }
        }
        let refuter = self.cuts.refute(rest, &window);
        self.work += refuter.unwrap_or(self.cuts.count) as u64 * WORK_PER_ITEM / 2;
        refuter.is_none()
    }
}
