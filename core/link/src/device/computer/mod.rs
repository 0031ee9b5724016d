//! The board's Intcode machine, and where its programs come from.

mod built_in;
mod cap;
mod memory;
mod source;

use day21_core::intcode::{Arithmetic, Machine, Memory, Registers};
use embedded_storage::nor_flash::NorFlash;

pub(super) use self::source::Origin;
use self::{cap::Cap, memory::BoardMemory, source::Source};
use super::store::Store;
use crate::wire::{Refusal, Size};

/// The fewest packed bytes of a cell that needs more than 32 bits.
const WIDE_CELL_BYTES: u32 = 5;

pub(super) struct Computer<'a, F> {
    /// It may stop with fuel left, once it has read much from flash. Running it is a part of a
    /// slice, which [`end_slice`](Self::end_slice) must end.
    pub machine: Machine<BoardMemory<'a, F>>,
    ram_cells: usize,
}

impl<'a, F: NorFlash> Computer<'a, F> {
    pub fn new(flash: F, cells: &'a mut [i32], side: &'a mut [i64]) -> Self {
        let ram_cells = cells.len();
        Self { machine: Machine::new(BoardMemory::new(Source::new(flash), cells, side)), ram_cells }
    }

    /// The largest program that it can take.
    pub fn room(&mut self) -> Size {
        let count = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        let memory = self.machine.memory_mut();
        let bytes = memory.reader().store.room;
        // Never below the RAM's length: a host takes it to bound the cells that can be written.
        let cells = count(memory.cells.longest_program()).min(bytes).max(count(self.ram_cells));
        Size { cells, wide_cells: cells.min(bytes / WIDE_CELL_BYTES), bytes }
    }

    /// The store, to choose or change its program. A paged one is unloaded, as it lies there.
    pub fn store(&mut self) -> &mut Store<F> {
        let memory = self.machine.memory_mut();
        if memory.cells.is_paged() {
            memory.clear();
        }
        &mut memory.reader().store
    }

    /// Makes the machine a fresh one with this program, which may use up to `max_cells`.
    #[inline(never)]
    pub fn load(
        &mut self,
        origin: Origin,
        arithmetic: Arithmetic,
        max_cells: Option<u32>,
    ) -> Result<(), Refusal> {
        *self.machine.registers_mut() = Registers::default();
        self.machine.set_arithmetic(arithmetic);
        let memory = self.machine.memory_mut();
        let opened = memory.reader().open(origin);
        let loaded = memory.load(max_cells.map(Cap::new));
        opened.and(self.end_slice()).and(loaded.or(Err(Refusal::NoRoom)))
    }

    pub fn peek(&mut self, address: u64) -> Result<i64, Refusal> {
        let value = self.machine.memory().read(address);
        self.end_slice().and(Ok(value))
    }

    pub fn poke(&mut self, address: u64, value: i64) -> Result<(), Refusal> {
        let written = self.machine.memory_mut().write(address, value);
        self.end_slice().and(written.or(Err(Refusal::NoRoom)))
    }

    /// An error means that the flash has failed, and that the slice's results must not be told.
    pub fn end_slice(&mut self) -> Result<(), Refusal> {
        self.machine.memory_mut().reader().check()
    }
}
