//! The memory that starts flat, and turns to paging when it must.

use super::{
    pager::Pager,
    program::{Prefix, Program},
};
use crate::intcode::{
    memory::compact::CompactMemory,
    seam::{Memory, MemoryFull},
    state::{Run, Stop},
};

/// A program may be this many times as long as the array. With [`HEADROOM`], its page table then
/// takes half of the array.
const LONGEST_PROGRAM: usize = 6;
/// Addresses past a program's end are paged for this many times the length of the array.
const HEADROOM: usize = 2;

/// A [`CompactMemory`], which is fastest, for as long as a program fits. One that is longer, or
/// that outgrows it in mid-run, goes on as in a [`PagedMemory`](super::PagedMemory), in the same RAM.
///
/// ```
/// use day21_core::intcode::{HybridMemory, Machine, Stop};
///
/// static PROGRAM: &[i16] = &[1101, 40, 2, 100, 4, 100, 99]; // writes far past its end
/// let mut cells = [0; 64];
/// let mut machine = Machine::new(HybridMemory::new(PROGRAM, &mut cells, &mut []));
/// machine.memory_mut().load(PROGRAM.len())?;
/// assert!(!machine.memory().is_paged());
/// assert_eq!(machine.run(&mut 10)?, Stop::Output(42));
/// assert!(machine.memory().is_paged());
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct HybridMemory<'a, P> {
    loaded: Prefix<P>,
    array_length: usize,
    /// It lends its array to the pager, while there is one.
    flat: CompactMemory<'a>,
    pager: Option<Pager<'a>>,
}

impl<'a, P: Program> HybridMemory<'a, P> {
    /// An empty memory that can [`load`](Self::load) `program`. The buffers are as for
    /// [`CompactMemory::new`].
    pub fn new(program: P, cells: &'a mut [i32], side: &'a mut [i64]) -> Self {
        let (loaded, array_length) = (Prefix { program, length: 0 }, cells.len());
        Self { loaded, array_length, flat: CompactMemory::new(cells, side), pager: None }
    }

    /// The most cells that it can load: six times the length of its array.
    pub const fn longest_program(&self) -> usize {
        self.array_length.saturating_mul(LONGEST_PROGRAM)
    }

    /// Clears the memory, and takes the first `length` cells of the program.
    ///
    /// # Errors
    /// If they are too many. The memory then holds as many as it can.
    pub fn load(&mut self, length: usize) -> Result<(), MemoryFull> {
        self.clear();
        self.loaded.length = length.min(self.longest_program());
        let is_flat = length <= self.array_length
            && (0..length).all(|at| self.flat.write(at as u64, self.loaded.cell(at)).is_ok());
        if !is_flat {
            self.flat.clear();
            self.pager = Some(Pager::new(self.paged_addresses(), self.flat.swap_cells(&mut [])));
        }
        if self.loaded.length == length { Ok(()) } else { Err(MemoryFull) }
    }

    /// Whether it now reads unchanged cells from the program.
    pub const fn is_paged(&self) -> bool {
        self.pager.is_some()
    }

    /// The program. While the memory [is paged](Self::is_paged), its cells must not change.
    pub const fn program_mut(&mut self) -> &mut P {
        &mut self.loaded.program
    }

    const fn paged_addresses(&self) -> usize {
        self.loaded.length.saturating_add(self.array_length.saturating_mul(HEADROOM))
    }
}

impl<P: Program> Memory for HybridMemory<'_, P> {
    fn read(&self, address: u64) -> i64 {
        match &self.pager {
            Some(pager) => pager.read(&self.loaded, address),
            None => self.flat.read(address),
        }
    }

    fn write(&mut self, address: u64, value: i64) -> Result<(), MemoryFull> {
        let addresses = self.paged_addresses();
        let pager = match &mut self.pager {
            Some(pager) => pager,
            None if self.flat.write(address, value).is_ok() => return Ok(()),
            none => none.insert(Pager::adopt(&mut self.flat, &self.loaded, addresses)?),
        };
        pager.write(&self.loaded, address, value)
    }

    fn clear(&mut self) {
        if let Some(pager) = self.pager.take() {
            self.flat.swap_cells(pager.storage);
        }
        self.flat.clear();
        self.loaded.length = 0;
    }

    fn run_fast(&mut self, run: &mut Run) -> Option<Stop> {
        let Some(pager) = &mut self.pager else { return self.flat.run_fast(run) };
        pager.run(&self.loaded, run);
        None
    }
}
