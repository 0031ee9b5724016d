//! The one program that a board keeps in flash.
//!
//! A 16-byte header comes first: `D21`, the layout's version, and the [`ProgramId`]. The packed
//! cells follow. An upload erases the header first and writes it last, and a program is trusted
//! only if its checksum holds, so a power cut at any moment leaves a whole program or none.

use core::iter;

use embedded_storage::nor_flash::NorFlash;

use crate::wire::{
    ProgramId, Refusal, Request,
    packing::{pack, unpack},
};

/// The size of the header, and the unit of all reads and writes.
const BLOCK: usize = 16;
const BLOCK_U32: u32 = 16;
const SIGNATURE: [u8; 4] = *b"D21\x01";

pub(super) struct Store<F> {
    flash: F,
    state: State,
}

/// The block that was read last. It goes stale when the store is written.
#[derive(Default)]
pub(super) struct Window {
    address: Option<u32>,
    block: [u8; BLOCK],
}

#[derive(Clone, Copy)]
enum State {
    /// This host has not said which program it means.
    Unchosen,
    Receiving {
        program: ProgramId,
        received: u32,
        erased: u32,
    },
    /// A program of unknown length arrives cell by cell. `block` has its unwritten end.
    Pasting {
        length: u32,
        block: [u8; BLOCK],
    },
    Holding(ProgramId),
}

impl<F: NorFlash> Store<F> {
    pub const fn new(flash: F) -> Self {
        const {
            assert!(BLOCK.is_multiple_of(F::READ_SIZE) && BLOCK.is_multiple_of(F::WRITE_SIZE));
            assert!(F::ERASE_SIZE > 0 && F::ERASE_SIZE.is_multiple_of(BLOCK));
            assert!(Request::CHUNK_BYTES.is_multiple_of(BLOCK));
        }
        Self { flash, state: State::Unchosen }
    }

    /// The most bytes of program that fit.
    pub fn room(&self) -> u32 {
        let capacity = self.flash.capacity().min(1 << 30);
        let whole_pages = capacity - capacity % F::ERASE_SIZE;
        u32::try_from(whole_pages.saturating_sub(BLOCK)).unwrap_or(0)
    }

    pub fn forget_choice(&mut self) {
        self.state = State::Unchosen;
    }

    /// Chooses the program for the jobs to come, and says whether it is here already.
    pub fn offer(&mut self, program: ProgramId) -> Result<bool, Refusal> {
        self.state = State::Unchosen;
        if program.length > self.room() {
            return Err(Refusal::NoRoom);
        }
        let mut found = [0; BLOCK];
        self.flash.read(0, &mut found).or(Err(Refusal::Flash))?;
        let held = found == header(program) && self.has_cells_of(program)?;
        self.state = if held {
            State::Holding(program)
        } else {
            State::Receiving { program, received: 0, erased: 0 }
        };
        Ok(held)
    }

    /// Writes the next chunk, erasing only the pages that it reaches. An error ends the upload.
    pub fn append(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Refusal> {
        let State::Receiving { program, received, mut erased } = self.state else {
            return Err(Refusal::OutOfOrder);
        };
        self.state = State::Unchosen;
        let left = usize::try_from(program.length - received).unwrap_or(usize::MAX);
        if offset != received || bytes.len() != left.min(Request::CHUNK_BYTES) {
            return Err(Refusal::OutOfOrder);
        }
        let received = received + u32::try_from(bytes.len()).or(Err(Refusal::NoRoom))?;
        let page = u32::try_from(F::ERASE_SIZE).or(Err(Refusal::Flash))?;
        while erased < BLOCK_U32 + received {
            self.flash.erase(erased, erased + page).or(Err(Refusal::Flash))?;
            erased += page;
        }
        let mut address = BLOCK_U32 + offset;
        for part in bytes.chunks(BLOCK) {
            let mut block = [0xFF; BLOCK];
            iter::zip(&mut block, part).for_each(|(to, &byte)| *to = byte);
            self.flash.write(address, &block).or(Err(Refusal::Flash))?;
            address += BLOCK_U32;
        }

        self.state = if received < program.length {
            State::Receiving { program, received, erased }
        } else if self.has_cells_of(program)? {
            self.flash.write(0, &header(program)).or(Err(Refusal::Flash))?;
            State::Holding(program)
        } else {
            return Err(Refusal::Checksum);
        };
        Ok(())
    }

    /// The length in bytes of the chosen program.
    pub const fn length(&self) -> Result<u32, Refusal> {
        match self.state {
            State::Holding(program) => Ok(program.length),
            _ => Err(Refusal::OutOfOrder),
        }
    }

    /// A byte of the program. `window` keeps its block, so that the next byte is cheap.
    pub fn byte(&mut self, position: u32, window: &mut Window) -> Result<u8, Refusal> {
        let address = BLOCK_U32 + position - position % BLOCK_U32;
        if window.address != Some(address) {
            window.address = None;
            self.flash.read(address, &mut window.block).or(Err(Refusal::Flash))?;
            window.address = Some(address);
        }
        Ok(window.block[position as usize % BLOCK])
    }

    /// The length in cells of the chosen program.
    pub fn count_cells(&mut self) -> Result<usize, Refusal> {
        let (bytes, mut window) = (0..self.length()?, Window::default());
        Ok(unpack(bytes.map_while(|at| self.byte(at, &mut window).ok())).count())
    }

    fn has_cells_of(&mut self, program: ProgramId) -> Result<bool, Refusal> {
        Ok(self.identify(program.length)? == program)
    }

    /// What the first `length` bytes after the header are.
    fn identify(&mut self, length: u32) -> Result<ProgramId, Refusal> {
        let mut window = Window::default();
        let found = ProgramId::of((0..length).map_while(|at| self.byte(at, &mut window).ok()));
        if found.length == length { Ok(found) } else { Err(Refusal::Flash) }
    }

    /// Chooses the program that the flash holds, and says whether there is one.
    pub fn choose_stored(&mut self) -> Result<bool, Refusal> {
        let mut found = [0; BLOCK];
        self.flash.read(0, &mut found).or(Err(Refusal::Flash))?;
        let [_, _, _, _, l0, l1, l2, l3, checksum @ ..] = found;
        let length = u32::from_le_bytes([l0, l1, l2, l3]);
        let program = ProgramId { length, checksum: u64::from_le_bytes(checksum) };
        Ok(length <= self.room() && self.offer(program)?)
    }

    /// Erases all of the flash, since a paste does not wait for an erase.
    pub fn begin_paste(&mut self) -> Result<(), Refusal> {
        self.state = State::Unchosen;
        self.flash.erase(0, BLOCK_U32 + self.room()).or(Err(Refusal::Flash))?;
        self.state = State::Pasting { length: 0, block: [0xFF; BLOCK] };
        Ok(())
    }

    pub fn push_cell(&mut self, cell: i64) -> Result<(), Refusal> {
        let room = self.room();
        let State::Pasting { length, block } = &mut self.state else {
            return Err(Refusal::OutOfOrder);
        };
        for byte in pack(cell) {
            if *length == room {
                return Err(Refusal::NoRoom);
            }
            block[*length as usize % BLOCK] = byte;
            *length += 1;
            if length.is_multiple_of(BLOCK_U32) {
                write_checked(&mut self.flash, *length, block)?;
                *block = [0xFF; BLOCK];
            }
        }
        Ok(())
    }

    pub fn finish_paste(&mut self) -> Result<(), Refusal> {
        let State::Pasting { length, block } = self.state else { return Err(Refusal::OutOfOrder) };
        self.state = State::Unchosen;
        if !length.is_multiple_of(BLOCK_U32) {
            write_checked(&mut self.flash, length.next_multiple_of(BLOCK_U32), &block)?;
        }
        let program = self.identify(length)?;
        write_checked(&mut self.flash, 0, &header(program))
    }
}

/// A paste brings no checksum, so each of its blocks is read back.
fn write_checked(flash: &mut impl NorFlash, at: u32, block: &[u8; BLOCK]) -> Result<(), Refusal> {
    let mut found = [0; BLOCK];
    flash.write(at, block).and_then(|()| flash.read(at, &mut found)).or(Err(Refusal::Flash))?;
    if found == *block { Ok(()) } else { Err(Refusal::Flash) }
}

fn header(ProgramId { length, checksum }: ProgramId) -> [u8; BLOCK] {
    let signature = u32::from_le_bytes(SIGNATURE);
    (u128::from(checksum) << 64 | u128::from(length) << 32 | u128::from(signature)).to_le_bytes()
}
