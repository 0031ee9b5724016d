//! Cells at any address, which take memory as they come into use.
//!
//! The lowest addresses are *dense*: an array, which grows when a write lands near its end. Any
//! other cell is [`Sparse`], and slow. Once the program has spent a while on those, the latest is
//! *promoted*: the array grows to hold it or, past the limit, a window is opened around it.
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
/// An array this long reserves eight times its length. The system lends the pages only as they are
/// touched, and growing then seldom copies.
const RESERVING_CELLS: usize = 1 << 14;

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
    /// The dense cells, and then zeros that are reserved for more.
    array: Vec<i64>,
    dense_count: usize,
    sparse: Sparse,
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
            dense_count: 0,
            sparse: Sparse::new(WideMemory::near_and_far(limit)),
            byte_limit: usize::MAX,
            shortage: Shortage::CellLimit,
        }
    }

    #[inline]
    pub fn dense(&self) -> &[i64] {
        &self.array[..self.dense_count]
    }

    #[inline]
    pub fn parts(&mut self) -> (&mut [i64], &mut Sparse) {
        (&mut self.array[..self.dense_count], &mut self.sparse)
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
            return self.sparse.write(address, value, self.bytes_left());
        }
        self.grow_past(index(address))?;
        self.array[index(address)] = value;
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
        let count = (cell + cell / 4 + SPARE_CELLS).min(most);
        if count > self.array.len() {
            let reserved = if count < RESERVING_CELLS { count } else { count.saturating_mul(8) };
            let array = try_zeroed_vec(reserved.min(most)).or_else(|()| try_zeroed_vec(count));
            let mut array: Vec<i64> = array.or(Err(Shortage::System))?;
            pages::prefer_large(&mut array);
            array[..self.dense_count].copy_from_slice(self.dense());
            self.array = array;
        }
        self.dense_count = count;
        self.sparse.move_into(&mut self.array[..count]);
        Ok(())
    }

    /// Makes the latest sparse cell fast, if the program has paid for that in slow visits.
    #[inline]
    pub fn promote_if_due(&mut self) {
        // Without the memory for it, the cell just stays slow.
        if let Some(address) = self.sparse.take_due_visit()
            && self.grow_past(index(address)) == Err(Shortage::CellLimit)
        {
            self.sparse.move_window(address, self.bytes_left());
        }
    }

    /// Promotes after only a few visits, so that tests reach the window.
    pub fn hasten(&mut self) {
        self.sparse.patience = 4;
    }

    pub fn clear(&mut self) {
        (self.array, self.dense_count) = (Vec::new(), 0);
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
            limited.sparse.patience = self.sparse.patience;
            self.differences(&Self::new(0)).try_for_each(|(at, value)| limited.write(at, value))?;
            *self = limited;
        }
        Ok(())
    }

    pub fn shrink_to_fit(&mut self) {
        self.array.truncate(self.dense_count);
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
        Ok(Self { array, sparse: self.sparse.try_clone()?, ..*self })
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
        Self { array: self.dense().to_vec(), sparse: self.sparse.clone(), ..*self }
    }
}
