//! The cells past the dense array: a hash table, and one *window* of consecutive cells.
//!
//! A stack at address 10¹² starts in the table. After a thousand visits, the 4,096 cells around it
//! move to the window, which compiled code reaches directly. Each later move waits twice as long
//! and takes twice as many cells, so moving never costs more than the visits did.

use std::mem;

use bytemuck::allocation::try_zeroed_vec;
use day21_core::intcode::MemoryFull;
use rustc_hash::FxHashMap;

use super::{Shortage, index};

const FIRST_VISITS_TO_PROMOTE: usize = 1 << 10;
const WINDOW_CELLS: std::ops::RangeInclusive<usize> = 256..=1 << 20;
/// Below this, no sum of a base and an offset that overflows can wrap into the window.
const WINDOW_END: u64 = 1 << 60;
/// An entry, its control byte, and its share of the table's empty places.
const BYTES_PER_ENTRY: usize = 20;

#[derive(Clone)]
pub struct Sparse {
    /// Addresses below this do not count toward the limit. Those from here on are *far*.
    pub near_limit: usize,
    /// How many far cells may be other than zero.
    pub far_limit: usize,
    /// It holds no zero.
    table: FxHashMap<u64, i64>,
    far_in_table: usize,
    /// Its cells are all near or all far, and all fit within the limit, so a write needs no counting.
    pub window: Vec<i64>,
    pub window_start: u64,
    visits: usize,
    latest_visit: u64,
    /// How many visits pay for a promotion.
    pub visits_to_promote: usize,
}

impl Sparse {
    pub fn new((near_limit, far_limit): (usize, usize)) -> Self {
        Self {
            near_limit,
            far_limit,
            table: FxHashMap::default(),
            far_in_table: 0,
            window: Vec::new(),
            window_start: 0,
            visits: 0,
            latest_visit: 0,
            visits_to_promote: FIRST_VISITS_TO_PROMOTE,
        }
    }

    pub fn clear(&mut self) {
        let visits_to_promote = self.visits_to_promote.min(FIRST_VISITS_TO_PROMOTE);
        *self = Self { visits_to_promote, ..Self::new((self.near_limit, self.far_limit)) };
    }

    pub fn bytes(&self) -> usize {
        self.table.capacity() * BYTES_PER_ENTRY + size_of_val(&self.window[..])
    }

    /// Those that are not zero.
    pub fn cells(&self) -> impl Iterator<Item = (u64, i64)> {
        let window = (self.window_start..).zip(self.window.iter().copied());
        window.filter(|&(_, value)| value != 0).chain(self.table.iter().map(|(&at, &it)| (at, it)))
    }

    #[inline]
    pub fn place_in_window(&self, address: u64) -> Option<usize> {
        Some(index(address.wrapping_sub(self.window_start))).filter(|&at| at < self.window.len())
    }

    pub fn read(&self, address: u64) -> i64 {
        let in_table = || self.table.get(&address).copied().unwrap_or(0);
        self.place_in_window(address).map_or_else(in_table, |at| self.window[at])
    }

    pub fn write(&mut self, address: u64, value: i64, bytes_left: usize) -> Result<(), Shortage> {
        let far = usize::from(self.is_far(address));
        if self.overwrite(address, value).is_some() {
            return Ok(());
        } else if value == 0 {
            self.far_in_table -= self.table.remove(&address).map_or(0, |_| far);
            return Ok(());
        }
        let far_in_window = if self.is_far(self.window_start) { self.window.len() } else { 0 };
        if self.far_in_table + far_in_window + far > self.far_limit {
            self.close_window(bytes_left)?;
            if self.far_in_table + far > self.far_limit {
                return Err(Shortage::CellLimit);
            }
        }
        self.reserve(1, bytes_left)?;
        self.table.insert(address, value);
        self.far_in_table += far;
        self.count_visit(address);
        Ok(())
    }

    fn is_far(&self, address: u64) -> bool {
        index(address) >= self.near_limit
    }

    /// Sets a cell if that changes no count.
    fn overwrite(&mut self, address: u64, value: i64) -> Option<()> {
        let cell = match self.place_in_window(address) {
            Some(at) => &mut self.window[at],
            None => self.table.get_mut(&address).filter(|_| value != 0)?,
        };
        *cell = value;
        Some(())
    }

    /// For the direct engine, to which an address above `isize::MAX` is a negative one.
    #[inline(never)]
    pub fn visit_to_read(&mut self, address: usize) -> Option<i64> {
        let address = u64::try_from(address.cast_signed()).ok()?;
        self.count_visit(address);
        Some(self.read(address))
    }

    /// For the direct engine too. A write that needs room is left to a plain step.
    #[inline(never)]
    pub fn visit_to_overwrite(&mut self, address: usize, value: i64) -> Option<()> {
        let address = u64::try_from(address.cast_signed()).ok()?;
        self.count_visit(address);
        self.overwrite(address, value)
    }

    #[inline]
    pub fn count_visit(&mut self, address: u64) {
        if self.place_in_window(address).is_none() {
            (self.visits, self.latest_visit) = (self.visits + 1, address);
        }
    }

    /// Promoting looks through the whole table, so a large one waits longer.
    #[inline]
    pub fn is_promotion_due(&self) -> bool {
        self.visits >= self.visits_to_promote + self.table.len() / 4
    }

    pub fn take_latest_visit(&mut self) -> u64 {
        self.visits = 0;
        self.latest_visit
    }

    /// A length for the array, raised if it would end inside the window.
    pub fn past_window(&self, length: usize) -> usize {
        let start = index(self.window_start);
        if start < length { length.max(start + self.window.len()) } else { length }
    }

    /// Hands over the cells that a longer array now holds.
    pub fn move_into(&mut self, dense: &mut [i64]) {
        self.table.retain(|&at, value| dense.get_mut(index(at)).map(|it| *it = *value).is_none());
        if self.table.is_empty() {
            self.table = FxHashMap::default();
        }
        if index(self.window_start) < dense.len() {
            let (start, window) = (mem::take(&mut self.window_start), mem::take(&mut self.window));
            dense[index(start)..][..window.len()].copy_from_slice(&window);
        }
    }

    /// Opens the window around an address past the dense cells, if the limits leave room for one.
    pub fn move_window(&mut self, address: u64, dense_count: usize, bytes_left: usize) {
        let wanted = (4 * self.visits_to_promote).clamp(*WINDOW_CELLS.start(), *WINDOW_CELLS.end());
        self.visits_to_promote = self.visits_to_promote.saturating_mul(2).min(1 << 28);
        if address >= WINDOW_END || self.close_window(bytes_left / 2).is_err() {
            return;
        }
        let (is_far, wanted) = (self.is_far(address), wanted.min(bytes_left / 16));
        let length = if is_far { wanted.min(self.far_limit - self.far_in_table) } else { wanted };
        let lowest = if is_far { self.near_limit } else { dense_count };
        let start = address.saturating_sub(length as u64 / 2).max(lowest as u64);
        let length = if is_far { length } else { length.min(self.near_limit - index(start)) };
        let (true, Ok(mut window)) = (WINDOW_CELLS.contains(&length), try_zeroed_vec(length))
        else {
            return;
        };
        let place = |address: u64| index(address.wrapping_sub(start));
        for (address, value) in self.table.extract_if(|&address, _| place(address) < length) {
            window[place(address)] = value;
            self.far_in_table -= usize::from(is_far);
        }
        (self.window, self.window_start) = (window, start);
    }

    fn close_window(&mut self, bytes_left: usize) -> Result<(), Shortage> {
        let used = self.window.iter().filter(|&&value| value != 0).count();
        self.reserve(used, bytes_left)?;
        self.far_in_table += if self.is_far(self.window_start) { used } else { 0 };
        let cells = (self.window_start..).zip(mem::take(&mut self.window));
        self.table.extend(cells.filter(|&(_, value)| value != 0));
        Ok(())
    }

    fn reserve(&mut self, entries: usize, bytes_left: usize) -> Result<(), Shortage> {
        let (needed, capacity) = (self.table.len() + entries, self.table.capacity());
        if needed > capacity && (2 * needed - capacity) * BYTES_PER_ENTRY > bytes_left {
            return Err(Shortage::ByteLimit);
        }
        self.table.try_reserve(entries).or(Err(Shortage::System))
    }

    pub fn try_clone(&self) -> Result<Self, MemoryFull> {
        let (mut table, mut window) = (FxHashMap::default(), Vec::new());
        table.try_reserve(self.table.len()).or(Err(MemoryFull))?;
        window.try_reserve_exact(self.window.len()).or(Err(MemoryFull))?;
        table.extend(&self.table);
        window.extend(&self.window);
        Ok(Self { table, window, ..*self })
    }
}
