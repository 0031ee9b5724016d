//! Which page is in which frame.

use bytemuck::{must_cast_slice, must_cast_slice_mut};

use super::{
    program::Program,
    resident::{ABSENT, Lookup, PAGE_CELLS, PageFrame, Resident},
    spill::{self, Entry},
};
use crate::intcode::{
    engine::{WIDE, run_direct},
    memory::compact::CompactMemory,
    seam::{MemoryFull, index},
    state::Run,
};

/// Pages and frames are numbered in 16 bits, less [`ABSENT`].
const MAX_COUNT: usize = ABSENT as usize;
/// The 16-bit halves of storage that a frame takes, with the note of its page.
const FRAME_HALVES: usize = 2 * PAGE_CELLS + 1;
const ENTRIES_IN_A_FRAME: usize = size_of::<PageFrame>() / size_of::<Entry>();
/// Two for the instruction itself, and one for each operand.
const PAGES_OF_AN_INSTRUCTION: usize = 5;

/// A [`PagedMemory`](super::PagedMemory) less its program. Each call must pass the same one, until
/// [`revert`](Self::revert).
///
/// ```text
/// storage:  changed pages -> | cached pages | <- spill list || page table | page in each frame
/// ```
#[derive(Debug)]
pub(super) struct Pager<'a> {
    pub(super) storage: &'a mut [i32],
    /// The length of the page table.
    pub(super) pages: usize,
    /// How many frames there are while the spill list is empty.
    pub(super) frames: usize,
    pub(super) changed: usize,
    spilled: usize,
    /// The frame that took the latest cached page.
    last_cached: usize,
}

/// The storage, cut up.
pub(super) struct Parts<'s> {
    pub frames: &'s mut [PageFrame],
    spill: &'s mut [Entry],
    pub table: &'s mut [u16],
    /// The page last put in each frame. It is still there only if the table agrees.
    frame_pages: &'s mut [u16],
}

impl<'a> Pager<'a> {
    pub fn new(addresses: usize, storage: &'a mut [i32]) -> Self {
        let mut pager = Self::planned(addresses, storage.len());
        pager.storage = storage;
        pager.revert();
        pager
    }

    /// Shares out this many words of storage, which it does not have yet.
    pub(super) fn planned(addresses: usize, words: usize) -> Self {
        let halves = words.saturating_mul(2);
        let pages = addresses.div_ceil(PAGE_CELLS).min(MAX_COUNT).min(halves);
        let frames = ((halves - pages) / FRAME_HALVES).min(MAX_COUNT);
        Self { storage: &mut [], pages, frames, changed: 0, spilled: 0, last_cached: 0 }
    }

    pub const fn storage_for(addresses: usize, pages: usize) -> usize {
        let table = addresses.div_ceil(PAGE_CELLS);
        table.saturating_add(pages.saturating_mul(FRAME_HALVES)).div_ceil(2)
    }

    pub fn revert(&mut self) {
        (self.changed, self.spilled) = (0, 0);
        self.parts().table.fill(ABSENT);
    }

    pub fn read(&self, program: &dyn Program, address: u64) -> i64 {
        let (pool, tables) =
            self.storage.split_at_checked(self.frames * PAGE_CELLS).unwrap_or_default();
        let (page, offset) = (index(address) / PAGE_CELLS, index(address) % PAGE_CELLS);
        let frame = must_cast_slice::<_, u16>(tables).get(page).filter(|_| page < self.pages);
        match frame.and_then(|&frame| pool.get(usize::from(frame) * PAGE_CELLS + offset)) {
            Some(&WIDE) | None => {
                let entries: &[Entry] = pool.as_chunks().0.as_chunks().0;
                let list = entries.get(entries.len().wrapping_sub(self.spilled)..);
                let spilled = spill::get(list.unwrap_or_default(), address);
                spilled.unwrap_or_else(|| fresh(program, address))
            }
            Some(&cell) => cell.into(),
        }
    }

    pub fn write(
        &mut self,
        program: &dyn Program,
        address: u64,
        value: i64,
    ) -> Result<(), MemoryFull> {
        if self.read(program, address) == value {
            return Ok(());
        }
        let (page, offset) = (index(address) / PAGE_CELLS, index(address) % PAGE_CELLS);
        let frame = self.parts().table.get(page).map(|&frame| usize::from(frame));
        let is_first_change = frame.is_some_and(|frame| frame >= self.changed);
        let narrow = CompactMemory::narrow(value);
        let spills = (frame.is_none() || narrow.is_none()) && value != fresh(program, address);
        let place = spill::find(self.parts().spill, address);

        let spilled = self.spilled + usize::from(spills) - usize::from(place.is_ok());
        let changed = self.changed + usize::from(is_first_change);
        if changed + spilled.div_ceil(ENTRIES_IN_A_FRAME) > self.frames {
            return Err(MemoryFull);
        }
        self.set_spill(place, spills.then(|| spill::entry(address, value)));
        let Some(mut frame) = frame else { return Ok(()) };
        if is_first_change {
            frame = self.changed;
            self.fill(frame, program, page);
            self.changed = changed;
        }
        if let Some(frame) = self.parts().frames.get_mut(frame) {
            frame[offset] = narrow.unwrap_or(WIDE);
        }
        Ok(())
    }

    /// Runs the direct engine, and caches the pages that it misses. The tries are few, so that a
    /// plain step gets past an instruction whose pages do not all fit.
    pub fn run(&mut self, program: &dyn Program, run: &mut Run) {
        for _ in 0..=PAGES_OF_AN_INSTRUCTION {
            let (changed, mut lookup) = (self.changed, Lookup::default());
            let Parts { frames, table, .. } = self.parts();
            let cache = changed..frames.len();
            run_direct(Resident { table, frames, changed, lookup: &mut lookup }, run);
            let Some(page) = lookup.missed.filter(|_| !cache.is_empty()) else { return };
            let next = self.last_cached + 1;
            self.last_cached = if cache.contains(&next) { next } else { cache.start };
            self.fill(self.last_cached, program, page);
        }
    }

    /// How many frames the spill list leaves.
    const fn frames_left(&self) -> usize {
        self.frames.saturating_sub(self.spilled.div_ceil(ENTRIES_IN_A_FRAME))
    }

    /// Replaces, adds or removes the entry at a place that [`spill::find`] gave.
    fn set_spill(&mut self, place: Result<usize, usize>, entry: Option<Entry>) {
        match (place, entry) {
            (Ok(at), Some(entry)) => {
                spill::shift_in(entry, self.parts().spill.get_mut(at).into_iter());
            }
            (Ok(at), None) => {
                spill::shift_in(Entry::default(), self.parts().spill.iter_mut().take(at + 1));
                self.spilled -= 1;
            }
            (Err(at), Some(entry)) => {
                self.spilled += 1;
                self.evict(self.frames_left());
                spill::shift_in(entry, self.parts().spill.iter_mut().take(at + 1).rev());
            }
            (Err(_), None) => {}
        }
    }

    /// Copies a fresh page to a frame that holds no changed one.
    fn fill(&mut self, frame: usize, program: &dyn Program, page: usize) {
        self.evict(frame);
        let Parts { frames, table, frame_pages, .. } = self.parts();
        let (Some(cells), Some(frame_page), Some(entry)) =
            (frames.get_mut(frame), frame_pages.get_mut(frame), table.get_mut(page))
        else {
            return;
        };
        (*frame_page, *entry) = (number(page), number(frame));
        for (offset, cell) in cells.iter_mut().enumerate() {
            *cell = CompactMemory::narrow(program.cell(page * PAGE_CELLS + offset)).unwrap_or(WIDE);
        }
    }

    fn evict(&mut self, frame: usize) {
        let Parts { table, frame_pages, .. } = self.parts();
        if let Some(entry) =
            frame_pages.get(frame).and_then(|&page| table.get_mut(usize::from(page)))
            && usize::from(*entry) == frame
        {
            *entry = ABSENT;
        }
    }

    pub(super) fn parts(&mut self) -> Parts<'_> {
        let in_frames = self.frames_left() * PAGE_CELLS;
        let (pool, tables) =
            self.storage.split_at_mut_checked(self.frames * PAGE_CELLS).unwrap_or_default();
        let (frames, rest) = pool.split_at_mut_checked(in_frames).unwrap_or_default();
        let entries: &mut [Entry] = rest.as_chunks_mut().0.as_chunks_mut().0;
        let spill = entries.get_mut(self.spilled % ENTRIES_IN_A_FRAME..).unwrap_or_default();
        let (table, frame_pages) =
            must_cast_slice_mut(tables).split_at_mut_checked(self.pages).unwrap_or_default();
        Parts { frames: frames.as_chunks_mut().0, spill, table, frame_pages }
    }
}

/// A page's or a frame's number, as the tables have it.
pub(super) fn number(index: usize) -> u16 {
    index.try_into().unwrap_or(ABSENT)
}

fn fresh(program: &dyn Program, address: u64) -> i64 {
    usize::try_from(address).map_or(0, |address| program.cell(address))
}
