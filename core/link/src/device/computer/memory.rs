//! A board's Intcode memory, which a host may limit further.

use day21_core::intcode::{HybridMemory, Memory, MemoryFull, Stop, engine::Run};
use embedded_storage::nor_flash::NorFlash;

use super::{
    cap::Cap,
    source::{Reader, Source},
};

pub(in crate::device) struct BoardMemory<'a, F> {
    pub(super) cells: HybridMemory<'a, Source<F>>,
    cap: Option<Cap>,
}

impl<'a, F: NorFlash> BoardMemory<'a, F> {
    pub(super) fn new(source: Source<F>, cells: &'a mut [i32], side: &'a mut [i64]) -> Self {
        Self { cells: HybridMemory::new(source, cells, side), cap: None }
    }

    pub(super) fn reader(&mut self) -> &mut Reader<F> {
        self.cells.program_mut().0.get_mut()
    }

    /// Takes the program that has just been opened. If a cap stops it, the cells up to there stay.
    pub(super) fn load(&mut self, mut cap: Option<Cap>) -> Result<(), MemoryFull> {
        let reader = self.reader();
        let length = reader.cells;
        let refused = cap.as_mut().and_then(|cap| {
            let mut admit = |at| cap.after(at as u64, 0, reader.cell(at)).map(|left| *cap = left);
            (0..length).find(|&at| admit(at).is_err())
        });
        self.cap = cap;
        self.cells.load(refused.unwrap_or(length))?;
        refused.map_or(Ok(()), |_| Err(MemoryFull))
    }
}

impl<F: NorFlash> Memory for BoardMemory<'_, F> {
    fn read(&self, address: u64) -> i64 {
        self.cells.read(address)
    }

    fn write(&mut self, address: u64, value: i64) -> Result<(), MemoryFull> {
        let cap = self.cap.map(|cap| cap.after(address, self.read(address), value)).transpose()?;
        self.cells.write(address, value)?;
        self.cap = cap;
        Ok(())
    }

    fn clear(&mut self) {
        self.cells.clear();
    }

    fn run_fast(&mut self, run: &mut Run) -> Option<Stop> {
        // A program that misses page after page must not keep the board from its port.
        if self.reader().has_used_slice() {
            return Some(Stop::OutOfFuel);
        }
        // A cap must see every write.
        if self.cap.is_some() { None } else { self.cells.run_fast(run) }
    }
}
