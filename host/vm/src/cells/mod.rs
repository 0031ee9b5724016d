//! Cells at any address, which take memory as they come into use.
//!
//! The lowest addresses are *dense*: an array, which grows when a write lands near its end. Any
//! other cell is [`Sparse`], and slow. Once the program has spent a while on those, the latest is
//! *promoted*: a small window is opened around it, or, if that has had to move often enough to pay
//! for it, the array grows to hold it. So a distant stack is fast, and its machine still small.
//!
//! None of this shows in a result. The limit follows [`WideMemory::near_and_far`], as on a board.

mod pages;
mod sparse;

use bytemuck::allocation::try_zeroed_vec;
use day21_core::intcode::{MemoryFull, WideMemory};
pub use sparse::Sparse;

/// Room past a program's end, which holds the stack of most.
const SPARE_CELLS: usize = 128;
/// A write up to this far past twice the array's length makes it grow at once.
const NEARBY_CELLS: usize = 1 << 16;
/// An array this long reserves room for this many times its length. The system lends the pages only
/// as they are touched, and growing then seldom copies.
const RESERVING_CELLS: usize = 1 << 15;
const RESERVE_FACTOR: usize = 32;

/// A slow visit takes about as long as the system does to lend this many cells.
const CELLS_PER_VISIT: usize = 64;

/// Why there was no room for a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortage {
    /// It is past [`Vm::set_memory_limit`](crate::Vm::set_memory_limit).
    CellLimit,
    /// It is past [`VmMemory::set_byte_limit`](crate::VmMemory::set_byte_limit).
    ByteLimit,
    /// The system refused the memory.
    System,
}

pub struct Cells {
    /// The dense cells are those from `start` on. All others are zero, and reserved for more.
    array: Vec<i64>,
    start: usize,
    dense_count: usize,
    pub sparse: Sparse,
    pub byte_limit: usize,
    pub shortage: Shortage,
}

/// An address as an index. `as usize` would alias far addresses in WebAssembly.
#[inline]
pub fn index(address: u64) -> usize {
    usize::try_from(address).unwrap_or(usize::MAX)
}

impl Cells {
    pub fn new(limit: usize) -> Self {
        Self {
            array: Vec::new(),
            start: 0,
            dense_count: 0,
            sparse: Sparse::new(WideMemory::near_and_far(limit)),
            byte_limit: usize::MAX,
            shortage: Shortage::CellLimit,
        }
    }

    #[inline]
    pub fn dense(&self) -> &[i64] {
        &self.array[self.start..self.start + self.dense_count]
    }

    #[inline]
    pub fn parts(&mut self) -> (&mut [i64], &mut Sparse) {
        (&mut self.array[self.start..self.start + self.dense_count], &mut self.sparse)
    }

    pub fn limit(&self) -> usize {
        self.sparse.near_limit + self.sparse.far_limit
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.dense()) + self.sparse.bytes()
    }

    #[inline]
    pub fn read(&self, address: u64) -> i64 {
        self.dense().get(index(address)).copied().unwrap_or_else(|| self.sparse.read(address))
    }

    #[inline]
    pub fn write(&mut self, address: u64, value: i64) -> Result<(), MemoryFull> {
        let Some(cell) = self.parts().0.get_mut(index(address)) else {
            return self.write_past_array(address, value).map_err(|it| self.fall_short(it));
        };
        *cell = value;
        Ok(())
    }

    #[cold]
    fn write_past_array(&mut self, address: u64, value: i64) -> Result<(), Shortage> {
        if !self.is_nearby(address) {
            self.sparse.write(address, value, self.bytes_left())?;
            self.promote_if_due();
            return Ok(());
        }
        self.grow_past(index(address))?;
        self.array[self.start + index(address)] = value;
        Ok(())
    }

    /// Whether the array would grow at once to hold this cell.
    pub fn is_nearby(&self, address: u64) -> bool {
        index(address) < self.sparse.near_limit.min(2 * self.dense_count + NEARBY_CELLS)
    }

    /// Makes a cell dense, with a margin for a growing stack or table.
    pub fn grow_past(&mut self, cell: usize) -> Result<(), Shortage> {
        let most = self.sparse.near_limit.min(self.dense_count + self.bytes_left() / 8);
        if cell < self.dense_count {
            return Ok(());
        } else if cell >= most {
            let is_near = cell < self.sparse.near_limit;
            return Err(if is_near { Shortage::ByteLimit } else { Shortage::CellLimit });
        }
        let count = self.sparse.past_window((cell + cell / 4 + SPARE_CELLS).min(most));
        if self.start + count > self.array.len() {
            self.reserve(count, most.max(count))?;
        }
        self.dense_count = count;
        self.sparse.move_into(&mut self.array[self.start..][..count]);
        Ok(())
    }

    /// Moves the dense cells to an array with room for at least `count`.
    fn reserve(&mut self, count: usize, most: usize) -> Result<(), Shortage> {
        let reserved = match count.saturating_mul(RESERVE_FACTOR) {
            _ if count < RESERVING_CELLS => count,
            // Copying a nearly full array would take nearly twice the limit.
            ample if ample > most / 4 => most + pages::ALIGNING_CELLS,
            ample => ample,
        };
        let array = try_zeroed_vec(reserved).or_else(|()| try_zeroed_vec(count));
        let mut array: Vec<i64> = array.or(Err(Shortage::System))?;
        let can_align = array.len() >= count + pages::ALIGNING_CELLS;
        let start = if can_align { pages::prefer_large(&mut array) } else { 0 };
        array[start..][..self.dense_count].copy_from_slice(self.dense());
        (self.array, self.start) = (array, start);
        Ok(())
    }

    /// Makes the latest sparse cell fast, if the program has paid for that in slow visits.
    #[inline]
    pub fn promote_if_due(&mut self) {
        if self.sparse.is_promotion_due() {
            self.promote();
        }
    }

    /// Without the memory for it, the cell just stays slow.
    #[cold]
    fn promote(&mut self) {
        let address = self.sparse.take_latest_visit();
        let is_paid_for = index(address) / CELLS_PER_VISIT < self.sparse.visits_to_promote;
        if !(is_paid_for || self.is_nearby(address)) || self.grow_past(index(address)).is_err() {
            self.sparse.move_window(address, self.dense_count, self.bytes_left());
        }
    }

    /// Promotes after only a few visits, so that tests reach the window.
    pub fn promote_early(&mut self) {
        self.sparse.visits_to_promote = 4;
    }

    pub fn clear(&mut self) {
        (self.array, self.start, self.dense_count) = (Vec::new(), 0, 0);
        self.sparse.clear();
    }

    /// Puts a program in cells that have just been cleared.
    pub fn load(&mut self, mut program: impl Iterator<Item = i64>) -> Result<(), MemoryFull> {
        let most = self.sparse.near_limit.min(self.byte_limit / 8);
        let expected = program.size_hint().0.min(most) + SPARE_CELLS;
        for cell in program.by_ref().take(most) {
            if self.array.capacity() - self.array.len() <= SPARE_CELLS {
                let reserved = self.array.try_reserve(expected + 1);
                reserved.map_err(|_| self.fall_short(Shortage::System))?;
            }
            self.array.push(cell);
        }
        let length = self.array.len();
        self.dense_count = most.min(length + SPARE_CELLS);
        self.array.resize(self.dense_count, 0);
        (length as u64..).zip(program).try_for_each(|(address, cell)| self.write(address, cell))
    }

    pub fn set_limit(&mut self, limit: usize) -> Result<(), MemoryFull> {
        if limit != self.limit() {
            let mut limited = Self { byte_limit: self.byte_limit, ..Self::new(limit) };
            limited.sparse.visits_to_promote = self.sparse.visits_to_promote;
            self.differences(&Self::new(0)).try_for_each(|(at, value)| limited.write(at, value))?;
            *self = limited;
        }
        Ok(())
    }

    pub fn shrink_to_fit(&mut self) {
        self.array.truncate(self.start + self.dense_count);
        self.array.drain(..std::mem::take(&mut self.start));
        self.array.shrink_to_fit();
    }

    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (u64, i64)> {
        let here = (0..).zip(self.dense().iter().copied()).chain(self.sparse.cells());
        let there = (self.dense_count as u64..other.dense_count as u64)
            .chain(other.sparse.cells().map(|(address, _)| address));
        let cleared = there.filter(|&at| index(at) >= self.dense_count && self.read(at) == 0);
        here.chain(cleared.map(|at| (at, 0))).filter(|&(at, value)| other.read(at) != value)
    }

    pub fn try_clone(&self) -> Result<Self, MemoryFull> {
        let mut array = Vec::new();
        array.try_reserve_exact(self.dense_count).or(Err(MemoryFull))?;
        array.extend_from_slice(self.dense());
        Ok(Self { array, start: 0, sparse: self.sparse.try_clone()?, ..*self })
    }

    fn bytes_left(&self) -> usize {
        self.byte_limit.saturating_sub(self.bytes())
    }

    fn fall_short(&mut self, shortage: Shortage) -> MemoryFull {
        self.shortage = shortage;
        MemoryFull
    }
}

impl Clone for Cells {
    #[inline]
    fn clone(&self) -> Self {
        Self { array: self.dense().to_vec(), start: 0, sparse: self.sparse.clone(), ..*self }
    }
}
