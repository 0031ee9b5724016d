//! The board's Intcode machine, and where its programs come from.

mod built_in;
mod cap;
mod memory;
mod source;

use embedded_storage::nor_flash::NorFlash;

pub(super) use self::source::Origin;
use self::{
    cap::Cap,
    memory::{BoardMemory, Layout},
    source::Source,
};
use super::store::Store;
use crate::wire::{Refusal, Size};
use day21_core::intcode::{Arithmetic, Fault, Machine, Memory, Registers, Stop};

/// The fewest packed bytes of a cell that needs more than 32 bits.
const WIDE_CELL_BYTES: u32 = 5;

pub(super) struct Computer<'a, F> {
    /// The largest program that it can take.
    pub room: Size,
    pub registers: Registers,
    arithmetic: Arithmetic,
    layout: Layout<'a>,
    source: Source<F>,
}

impl<'a, F: NorFlash> Computer<'a, F> {
    pub fn new(flash: F, cells: &'a mut [i32], side: &'a mut [i64]) -> Self {
        let count = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        let (ram_cells, layout) = (count(cells.len()), Layout::new(cells, side));
        let source = Source::new(flash);
        let bytes = source.store.room();
        // Never below the RAM's length: a host takes it to bound the cells that can be written.
        let cells = count(layout.longest_program()).min(bytes).max(ram_cells);
        let room = Size { cells, wide_cells: cells.min(bytes / WIDE_CELL_BYTES), bytes };
        let (registers, arithmetic) = Default::default();
        Self { room, registers, arithmetic, layout, source }
    }

    /// The store, to choose or change its program. A paged one is unloaded, as it lies there.
    pub fn store(&mut self) -> &mut Store<F> {
        if self.layout.is_paged() {
            self.memory().clear();
        }
        &mut self.source.store
    }

    /// Makes the machine a fresh one with this program, which may use up to `max_cells`.
    #[inline(never)]
    pub fn load(
        &mut self,
        origin: Origin,
        arithmetic: Arithmetic,
        max_cells: Option<u32>,
    ) -> Result<(), Refusal> {
        (self.registers, self.arithmetic) = (Registers::default(), arithmetic);
        let opened = self.source.open(origin);
        let loaded = self.layout.load(&mut self.source, max_cells.map(Cap::new));
        opened.and(self.source.check()).and(loaded.or(Err(Refusal::NoRoom)))
    }

    pub fn peek(&mut self, address: u64) -> Result<i64, Refusal> {
        let value = self.memory().read(address);
        self.source.check().and(Ok(value))
    }

    pub fn poke(&mut self, address: u64, value: i64) -> Result<(), Refusal> {
        let written = self.memory().write(address, value);
        self.source.check().and(written.or(Err(Refusal::NoRoom)))
    }

    /// As [`Machine::run`], but it may stop with fuel left once it has read much from flash.
    pub fn run(&mut self, fuel: &mut u64) -> Result<Stop, Fault> {
        self.with_machine(|machine| machine.run(fuel))
    }

    /// Lends the machine out, as a part of a slice that [`end_slice`](Self::end_slice) must end.
    pub fn with_machine<T>(
        &mut self,
        work: impl FnOnce(&mut Machine<BoardMemory<'_, 'a, F>>) -> T,
    ) -> T {
        let mut machine = Machine::new(BoardMemory::new(&mut self.layout, &mut self.source));
        machine.set_arithmetic(self.arithmetic);
        *machine.registers_mut() = self.registers;
        let result = work(&mut machine);
        self.registers = *machine.registers();
        result
    }

    /// An error means that the flash has failed, and that the slice's results must not be told.
    pub fn end_slice(&mut self) -> Result<(), Refusal> {
        self.source.check()
    }

    const fn memory(&mut self) -> BoardMemory<'_, 'a, F> {
        BoardMemory::new(&mut self.layout, &mut self.source)
    }
}
