//! The memory for a program that stays in flash: demand paging with copy-on-write.
//!
//! Addresses are cut into pages of eight cells, and RAM into frames that hold one page each. A
//! page table says which frame has a page, if any does. When `1101,2,3,21` first changes cell 21,
//! cells 16 to 23 are copied from the program to a frame, which page 2 then keeps. Frames that no
//! such page needs are a cache of the pages that the engine reads, and are reused in turn.

mod adopt;
mod hybrid;
mod pager;
mod program;
mod resident;
mod spill;

pub use hybrid::HybridMemory;
pub use program::Program;

use self::{pager::Pager, program::Prefix};
use crate::intcode::{
    seam::{Memory, MemoryFull},
    state::{Run, Stop},
};

/// A memory that reads its [`Program`] where it lies, and needs RAM only for what changes.
///
/// A springdroid has over 2,000 cells, and changes 34 pages of eight: that is 1.7 KB here. Results
/// are exact to 64 bits. With RAM to spare for the code in use, it is about two thirds as fast as
/// [`CompactMemory`](crate::intcode::CompactMemory).
///
/// ```
/// use day21_core::intcode::{Machine, Memory, PagedMemory, Registers, Stop, paged_storage_for};
///
/// static PROGRAM: &[i16] = &[1001, 7, 1, 7, 4, 7, 99, 41]; // adds 1 to its last cell
/// let mut storage = [0; paged_storage_for(8, 1)];
/// let mut machine = Machine::new(PagedMemory::new(PROGRAM, 8, &mut storage));
/// assert_eq!(machine.run(&mut 10)?, Stop::Output(42));
///
/// // Back to the start, with nothing to load.
/// machine.memory_mut().revert();
/// *machine.registers_mut() = Registers::default();
/// assert_eq!(machine.memory().read(7), 41);
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct PagedMemory<'a, P> {
    program: Prefix<P>,
    pager: Pager<'a>,
}

impl<'a, P: Program> PagedMemory<'a, P> {
    /// A memory that holds `program`. It pages the lowest `addresses`, up to about half a million,
    /// which should take in the program's stack. The others work too, but slowly.
    ///
    /// The content of `storage` does not matter. For its length, see [`paged_storage_for`].
    pub fn new(program: P, addresses: usize, storage: &'a mut [i32]) -> Self {
        let program = Prefix { program, length: usize::MAX };
        Self { program, pager: Pager::new(addresses, storage) }
    }

    /// Undoes every write, and any [`clear`](Memory::clear): the memory holds the fresh program.
    pub fn revert(&mut self) {
        self.program.length = usize::MAX;
        self.pager.revert();
    }
}

/// How long a [`PagedMemory`]'s storage must be to page this many `addresses`, with room for this
/// many `pages` of eight cells to change.
///
/// A changed cell takes half a page more if its value needs over 32 bits. One past the paged
/// addresses takes just that half.
pub const fn paged_storage_for(addresses: usize, pages: usize) -> usize {
    Pager::storage_for(addresses, pages)
}

impl<P: Program> Memory for PagedMemory<'_, P> {
    fn read(&self, address: u64) -> i64 {
        self.pager.read(&self.program, address)
    }

    fn write(&mut self, address: u64, value: i64) -> Result<(), MemoryFull> {
        self.pager.write(&self.program, address, value)
    }

    fn clear(&mut self) {
        self.program.length = 0;
        self.pager.revert();
    }

    fn run_fast(&mut self, run: &mut Run) -> Option<Stop> {
        self.pager.run(&self.program, run);
        None
    }
}
