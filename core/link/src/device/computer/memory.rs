//! A board's Intcode memory. It is flat, which is fastest, for as long as the program fits in RAM.
//! A program that is longer, or that outgrows the RAM while it runs, is paged from its source.

use core::cell::RefCell;

use embedded_storage::nor_flash::NorFlash;

use super::{cap::Cap, source::Source};
use day21_core::intcode::{CompactMemory, Memory, MemoryFull, Pager, Program, Stop, engine::Run};

/// A paged program may be this many times as long as the RAM. With [`HEADROOM`], its page table
/// then takes half of that RAM.
const LONGEST_PROGRAM: usize = 6;
/// Addresses past a program's end are paged for this many times the length of the RAM.
const HEADROOM: usize = 2;

/// The RAM for cells, and how the loaded program uses it.
pub(super) struct Layout<'a> {
    length: usize,
    /// It lends its array to the pager, while there is one.
    flat: CompactMemory<'a>,
    pager: Option<Pager<'a>>,
    cap: Option<Cap>,
}

impl<'a> Layout<'a> {
    pub fn new(cells: &'a mut [i32], side: &'a mut [i64]) -> Self {
        Self { length: cells.len(), flat: CompactMemory::new(cells, side), pager: None, cap: None }
    }

    pub const fn longest_program(&self) -> usize {
        self.length.saturating_mul(LONGEST_PROGRAM)
    }

    pub const fn is_paged(&self) -> bool {
        self.pager.is_some()
    }

    /// Makes it flat, with every cell zero.
    pub fn clear(&mut self) {
        if let Some(pager) = self.pager.take() {
            self.flat.swap_cells(pager.into_storage());
        }
        self.flat.clear();
    }

    /// Takes a program that has just been opened. If a cap stops it, the cells up to there stay.
    pub fn load(
        &mut self,
        source: &mut Source<impl NorFlash>,
        cap: Option<Cap>,
    ) -> Result<(), MemoryFull> {
        self.clear();
        self.cap = cap;
        let cells = source.cells;
        if let Some(cap) = &mut self.cap {
            let mut admit = |at| cap.after(at as u64, 0, source.cell(at)).map(|left| *cap = left);
            source.cells = (0..cells).find(|&at| admit(at).is_err()).unwrap_or(cells);
        }
        source.cells = source.cells.min(self.longest_program());

        let is_flat = source.cells <= self.length
            && (0..source.cells).all(|at| self.flat.write(at as u64, source.cell(at)).is_ok());
        if !is_flat {
            self.flat.clear();
            let addresses = self.paged_addresses(source.cells);
            self.pager = Some(Pager::new(addresses, self.flat.swap_cells(&mut [])));
        }
        if source.cells == cells { Ok(()) } else { Err(MemoryFull) }
    }

    const fn paged_addresses(&self, program_cells: usize) -> usize {
        program_cells.saturating_add(self.length.saturating_mul(HEADROOM))
    }
}

/// A layout joined to its source for one call. A session cannot keep the `RefCell` that reading
/// needs, since it must stay `Sync`.
pub(in crate::device) struct BoardMemory<'m, 'a, F> {
    layout: &'m mut Layout<'a>,
    source: SharedSource<'m, F>,
}

struct SharedSource<'m, F>(RefCell<&'m mut Source<F>>);

impl<F: NorFlash> Program for SharedSource<'_, F> {
    fn cell(&self, address: usize) -> i64 {
        self.0.try_borrow_mut().map_or(0, |mut source| source.cell(address))
    }
}

impl<'m, 'a, F: NorFlash> BoardMemory<'m, 'a, F> {
    pub(super) const fn new(layout: &'m mut Layout<'a>, source: &'m mut Source<F>) -> Self {
        Self { layout, source: SharedSource(RefCell::new(source)) }
    }

    fn write_uncapped(&mut self, address: u64, value: i64) -> Result<(), MemoryFull> {
        let Self { layout, source } = self;
        let addresses = layout.paged_addresses(source.0.get_mut().cells);
        let pager = match &mut layout.pager {
            Some(pager) => pager,
            None if layout.flat.write(address, value).is_ok() => return Ok(()),
            none => none.insert(Pager::adopt(&mut layout.flat, source, addresses)?),
        };
        pager.write(source, address, value)
    }
}

impl<F: NorFlash> Memory for BoardMemory<'_, '_, F> {
    fn read(&self, address: u64) -> i64 {
        match &self.layout.pager {
            Some(pager) => pager.read(&self.source, address),
            None => self.layout.flat.read(address),
        }
    }

    fn write(&mut self, address: u64, value: i64) -> Result<(), MemoryFull> {
        let cap = self.layout.cap.map(|cap| cap.after(address, self.read(address), value));
        let cap = cap.transpose()?;
        self.write_uncapped(address, value)?;
        self.layout.cap = cap;
        Ok(())
    }

    fn clear(&mut self) {
        self.source.0.get_mut().cells = 0;
        self.layout.clear();
    }

    fn run_fast(&mut self, run: &mut Run) -> Option<Stop> {
        // A program that misses page after page must not keep the board from its port.
        if self.source.0.get_mut().has_used_slice() {
            return Some(Stop::OutOfFuel);
        }
        match self.layout {
            // A cap must see every write.
            Layout { cap: Some(_), .. } => None,
            Layout { pager: None, flat, .. } => flat.run_fast(run),
            Layout { pager: Some(pager), .. } => {
                pager.run(&self.source, run);
                None
            }
        }
    }
}
