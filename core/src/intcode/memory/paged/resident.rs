//! The pages that are in RAM, as the direct engine sees them.

#![expect(clippy::inline_always, reason = "a chip's build is for size, and would call these")]

use crate::intcode::engine::{Cells, WIDE};

/// A droid changes 1,088 bytes' worth of pages this long, and 1,664 of pages twice as long.
pub(super) const PAGE_CELLS: usize = 8;

const HALF: usize = PAGE_CELLS / 2;

/// The RAM that holds one page.
pub(super) type PageFrame = [i32; PAGE_CELLS];

/// In the page table, for a page that is in no frame. No frame has this number.
pub(super) const ABSENT: u16 = u16::MAX;

pub(super) struct Resident<'s> {
    pub table: &'s [u16],
    pub frames: &'s mut [PageFrame],
    /// How many frames, from the first, hold changed pages. The others are read-only.
    pub changed: usize,
    pub lookup: &'s mut Lookup,
}

/// What looking up cells needs to write, besides the cells.
#[derive(Default)]
pub(super) struct Lookup {
    /// The page that the engine stopped for want of.
    pub missed: Option<usize>,
    /// The second half of a page and the first of the next, for an instruction across the two.
    joined: PageFrame,
}

impl Resident<'_> {
    /// The number of the frame that has this page.
    #[inline(always)]
    fn find(&mut self, page: usize) -> Option<usize> {
        let frame = usize::from(*self.table.get(page)?);
        if frame >= self.frames.len() {
            core::hint::cold_path();
            self.lookup.missed = Some(page);
            return None;
        }
        Some(frame)
    }
}

impl Cells for Resident<'_> {
    type Cell = i32;

    #[inline(always)]
    fn fetch(&mut self, pc: usize) -> Option<&[i32; 4]> {
        let (page, mut offset) = (pc / PAGE_CELLS, pc % PAGE_CELLS);
        let frame = self.find(page)?;
        let cells = if offset <= HALF {
            self.frames.get(frame)?
        } else {
            let joined = &mut self.lookup.joined;
            [.., joined[1], joined[2], joined[3]] = *self.frames.get(frame)?;
            let next = self.find(page + 1)?;
            let joined = &mut self.lookup.joined;
            [joined[4], joined[5], joined[6], ..] = *self.frames.get(next)?;
            offset -= HALF;
            &*joined
        };
        cells.get(offset..)?.first_chunk()
    }

    #[inline(always)]
    fn get(&mut self, address: usize) -> Option<i32> {
        let frame = self.find(address / PAGE_CELLS)?;
        Some(self.frames.get(frame)?[address % PAGE_CELLS])
    }

    #[inline(always)]
    fn set(&mut self, address: usize, value: i32) -> Option<()> {
        let frame = self.find(address / PAGE_CELLS)?;
        let cell = &mut self.frames.get_mut(frame)?[address % PAGE_CELLS];
        // Overwriting a wide value must free its entry in the spill list.
        if *cell != value && (frame >= self.changed || *cell == WIDE) {
            return None;
        }
        *cell = value;
        Some(())
    }
}
