//! Random access to a packed program, where it lies.
//!
//! Packed cells differ in length, so a sparse index counts the cells that end before each of 32
//! evenly spaced bytes. With marks 300 bytes apart that count 0, 140 and 290, cell 200 starts
//! after the 60th cell end from byte 300. Reading cells in order needs no search.

use core::{cell::RefCell, iter};

use day21_core::intcode::Program;
use embedded_storage::nor_flash::NorFlash;

use super::built_in;
use crate::{
    device::store::{Store, Window},
    wire::{
        Refusal,
        packing::{MAX_BYTES, is_last, unpack},
    },
};

const MARKS: u32 = 32;
/// Reading this many takes about as long as a slice of plain work.
const SLICE_BYTES: u32 = 4096;

/// Where a program is.
#[derive(Clone, Copy)]
pub(in crate::device) enum Origin {
    BuiltInDroid,
    Stored,
}

/// A memory reads its program through a shared reference, and reading a flash changes the reader.
pub(super) struct Source<F>(pub RefCell<Reader<F>>);

impl<F: NorFlash> Program for Source<F> {
    fn cell(&self, address: usize) -> i64 {
        self.0.try_borrow_mut().map_or(0, |mut reader| reader.cell(address))
    }
}

pub(super) struct Reader<F> {
    pub store: Store<F>,
    origin: Origin,
    /// The program's length.
    pub cells: usize,
    /// The distance between marks, in bytes.
    stride: u32,
    marks: [usize; MARKS as usize],
    /// The next byte to read, and the cell that it is a part of.
    position: u32,
    address: usize,
    window: Window,
    bytes_read: u32,
    outcome: Result<(), Refusal>,
}

impl<F: NorFlash> Source<F> {
    /// A source with no cells.
    pub fn new(flash: F) -> Self {
        Self(RefCell::new(Reader {
            store: Store::new(flash),
            origin: Origin::Stored,
            cells: 0,
            stride: 0,
            marks: [0; _],
            position: 0,
            address: 0,
            window: Window::default(),
            bytes_read: 0,
            outcome: Ok(()),
        }))
    }
}

impl<F: NorFlash> Reader<F> {
    /// Turns to a program, and indexes it. It ends where [`unpack`] would end it.
    pub fn open(&mut self, origin: Origin) -> Result<(), Refusal> {
        (self.origin, self.window, self.outcome) = (origin, Window::default(), Ok(()));
        (self.cells, self.position, self.address) = (0, 0, 0);
        let length = match origin {
            Origin::BuiltInDroid => built_in::PACKED.len().try_into().unwrap_or(u32::MAX),
            Origin::Stored => self.store.length()?,
        };
        self.stride = length / MARKS + 1;
        let (mut end, mut unfinished) = (0, 0);
        for mark in 0..self.marks.len() {
            self.marks[mark] = self.address;
            end = length.min(end + self.stride);
            while self.position < end && unfinished < MAX_BYTES {
                let byte = self.next_byte().ok_or(Refusal::Flash)?;
                unfinished = if is_last(byte) { 0 } else { unfinished + 1 };
            }
        }
        self.cells = self.address;
        Ok(())
    }

    /// One of its cells. If the flash fails it is 0, and [`check`](Self::check) tells.
    pub fn cell(&mut self, address: usize) -> i64 {
        if address != self.address {
            self.seek(address);
        }
        unpack(iter::from_fn(|| self.next_byte())).next().unwrap_or(0)
    }

    /// Whether a slice's worth of reading has been done since the last [`check`](Self::check).
    pub const fn has_used_slice(&self) -> bool {
        self.bytes_read >= SLICE_BYTES
    }

    /// Whether every cell since [`open`](Self::open) was really read.
    pub fn check(&mut self) -> Result<(), Refusal> {
        self.bytes_read = 0;
        self.outcome
    }

    /// Goes to the first byte of a cell, from the nearest mark or from here if that is nearer.
    fn seek(&mut self, address: usize) {
        let (mut position, mut start) = (0, (0, 0));
        for &ended in self.marks.iter().take_while(|&&ended| ended < address) {
            start = (position, ended);
            position += self.stride;
        }
        if !(start.1..address).contains(&self.address) {
            (self.position, self.address) = start;
        }
        while self.address < address && self.next_byte().is_some() {}
    }

    fn next_byte(&mut self) -> Option<u8> {
        let byte = match self.origin {
            Origin::BuiltInDroid => *built_in::PACKED.get(self.position as usize)?,
            Origin::Stored => {
                let read = self.store.byte(self.position, &mut self.window);
                read.inspect_err(|&why| self.outcome = Err(why)).ok()?
            }
        };
        self.position += 1;
        self.address += usize::from(is_last(byte));
        self.bytes_read = self.bytes_read.saturating_add(1);
        Some(byte)
    }
}
