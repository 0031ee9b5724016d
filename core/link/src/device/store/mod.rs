//! The one program that a board keeps in flash.
//!
//! Its record starts a page: a header of `D21`, the layout's version and the [`ProgramId`], and then
//! the packed cells. A record counts only if its checksum holds.
//!
//! A new program goes into the pages that the old one leaves free, and round the end of the flash
//! if need be. Its header is written last, and only then is the old header erased. So whatever
//! stops the writing leaves the old program whole, unless the new one had come round to its pages.

mod ram_flash;
mod ring;
mod writer;

use embedded_storage::nor_flash::NorFlash;

pub use self::ram_flash::RamFlash;
use self::{
    ring::{BLANK, BLOCK_BYTES, Block, Ring},
    writer::Writer,
};
use crate::wire::{
    ProgramId, Refusal, Request,
    packing::{pack, unpack},
};

const SIGNATURE: [u8; 4] = *b"D21\x01";

pub(super) struct Store<F> {
    ring: Ring<F>,
    /// The most bytes of program that it takes.
    pub room: u32,
    /// Where the record starts that is chosen, or being written.
    start: u32,
    state: State,
}

enum State {
    /// Nobody has said which program they mean.
    Unchosen,
    /// A host sends this program.
    Receiving(ProgramId, Writer),
    /// A program of unknown length arrives cell by cell.
    Pasting(Writer),
    Holding {
        length: u32,
    },
}

/// The block that was read last. It goes stale when the store is written.
#[derive(Default)]
pub(super) struct Window {
    address: Option<u32>,
    block: Block,
}

impl<F: NorFlash> Store<F> {
    pub fn new(flash: F) -> Self {
        let ring = Ring::new(flash);
        Self { room: ring.size.saturating_sub(BLOCK_BYTES), ring, start: 0, state: State::Unchosen }
    }

    /// Takes only programs that fit in half of the pages.
    pub fn keep_room_for_two(&mut self) {
        let half = self.ring.size / 2;
        self.room = (half - half % Ring::<F>::PAGE_BYTES).saturating_sub(BLOCK_BYTES);
    }

    pub fn forget_choice(&mut self) {
        self.state = State::Unchosen;
    }

    /// Chooses the program that the flash holds, if there is one.
    ///
    /// A power cut can leave both the old record and the new, and either will do. The longer is
    /// taken, so that cells which merely spell a record never pass for the program.
    pub fn choose_stored(&mut self) -> Result<Option<ProgramId>, Refusal> {
        self.state = State::Unchosen;
        let mut found: Option<(u32, ProgramId)> = None;
        for page in self.ring.pages() {
            self.start = page;
            if let Some(program) = parse_header(self.ring.read(page)?)
                && program.length <= self.ring.size - BLOCK_BYTES
                && found.is_none_or(|(_, other)| other.length < program.length)
                && self.identify(program.length)? == program
            {
                found = Some((page, program));
            }
        }
        self.start = 0;
        Ok(found.map(|(start, program)| {
            (self.start, self.state) = (start, State::Holding { length: program.length });
            program
        }))
    }

    /// Chooses the program for the jobs to come, and says whether it is here already.
    pub fn offer(&mut self, program: ProgramId) -> Result<bool, Refusal> {
        self.state = State::Unchosen;
        if program.length > self.room {
            return Err(Refusal::NoRoom);
        }
        let old = self.choose_stored()?;
        if old == Some(program) {
            return Ok(true);
        }
        // Staying near the start leaves fewer used pages for a paste to erase.
        let old_end = self.start + old.map_or(0, |old| Self::record_bytes(old.length));
        let fits_before = Self::record_bytes(program.length) <= self.start;
        self.start =
            if fits_before && old_end <= self.ring.size { 0 } else { self.ring.wrap(old_end) };
        self.state = State::Receiving(program, Writer::NEW);
        Ok(false)
    }

    /// Writes the next chunk of the offered program. An error ends the upload.
    pub fn append(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Refusal> {
        let State::Receiving(program, mut writer) = self.state else {
            return Err(Refusal::OutOfOrder);
        };
        self.state = State::Unchosen;
        let left = usize::try_from(program.length - writer.length).unwrap_or(usize::MAX);
        if offset != writer.length || bytes.len() != left.min(Request::CHUNK_BYTES) {
            return Err(Refusal::OutOfOrder);
        }
        bytes.iter().try_for_each(|&byte| writer.push(byte, &mut self.ring, self.start))?;
        if writer.length == program.length {
            return self.commit(writer, Some(program));
        }
        self.state = State::Receiving(program, writer);
        Ok(())
    }

    /// Erases all the free pages that a paste may fill, since a paste does not wait for an erase.
    pub fn begin_paste(&mut self) -> Result<(), Refusal> {
        let taken = self.choose_stored()?.map_or(0, |old| Self::record_bytes(old.length));
        (self.start, self.state) = (self.ring.wrap(self.start + taken), State::Unchosen);
        let mut writer = Writer::NEW;
        let free = (self.ring.size - taken).min(Self::record_bytes(self.room));
        writer.erase_up_to(free, &mut self.ring, self.start)?;
        self.state = State::Pasting(writer);
        Ok(())
    }

    pub fn push_cell(&mut self, cell: i64) -> Result<(), Refusal> {
        let State::Pasting(writer) = &mut self.state else { return Err(Refusal::OutOfOrder) };
        for byte in pack(cell) {
            if writer.length == self.room {
                return Err(Refusal::NoRoom);
            }
            writer.push(byte, &mut self.ring, self.start)?;
        }
        Ok(())
    }

    pub fn finish_paste(&mut self) -> Result<(), Refusal> {
        let State::Pasting(writer) = self.state else { return Err(Refusal::OutOfOrder) };
        self.state = State::Unchosen;
        self.commit(writer, None)
    }

    /// The length in bytes of the chosen program.
    pub const fn length(&self) -> Result<u32, Refusal> {
        match self.state {
            State::Holding { length } => Ok(length),
            _ => Err(Refusal::OutOfOrder),
        }
    }

    /// A byte of the program. `window` keeps its block, so that the next byte is cheap.
    pub fn byte(&mut self, position: u32, window: &mut Window) -> Result<u8, Refusal> {
        let address = position - position % BLOCK_BYTES;
        if window.address != Some(address) {
            window.block = self.ring.read(self.start + BLOCK_BYTES + address)?;
            window.address = Some(address);
        }
        Ok(window.block[(position % BLOCK_BYTES) as usize])
    }

    /// The length in cells of the chosen program.
    pub fn count_cells(&mut self) -> Result<usize, Refusal> {
        let (bytes, mut window) = (0..self.length()?, Window::default());
        Ok(unpack(bytes.map_while(|at| self.byte(at, &mut window).ok())).count())
    }

    /// Makes what has been written the stored program, if it is the `expected` one.
    fn commit(&mut self, mut writer: Writer, expected: Option<ProgramId>) -> Result<(), Refusal> {
        let (length, start) = (writer.length, self.start);
        while !writer.length.is_multiple_of(BLOCK_BYTES) {
            writer.push(BLANK[0], &mut self.ring, start)?;
        }
        let program = self.identify(length)?;
        if expected.is_some_and(|expected| expected != program) {
            return Err(Refusal::Checksum);
        }
        writer.erase_up_to(BLOCK_BYTES, &mut self.ring, start)?;
        self.ring.write(start, &header(program))?;
        for page in self.ring.pages().filter(|&page| page >= Self::record_bytes(length)) {
            if parse_header(self.ring.read(start + page)?).is_some() {
                self.ring.clear_page(start + page)?;
            }
        }
        log!(info, "store: {=u32} bytes kept at {=u32:#x}", length, start);
        self.state = State::Holding { length };
        Ok(())
    }

    /// What the first `length` bytes after the header are.
    fn identify(&mut self, length: u32) -> Result<ProgramId, Refusal> {
        let mut window = Window::default();
        let found = ProgramId::of((0..length).map_while(|at| self.byte(at, &mut window).ok()));
        if found.length == length { Ok(found) } else { Err(Refusal::Flash) }
    }

    /// The whole pages that a program of this length takes, with its header.
    const fn record_bytes(length: u32) -> u32 {
        (BLOCK_BYTES + length).next_multiple_of(Ring::<F>::PAGE_BYTES)
    }
}

fn header(ProgramId { length, checksum }: ProgramId) -> Block {
    let signature = u32::from_le_bytes(SIGNATURE);
    (u128::from(checksum) << 64 | u128::from(length) << 32 | u128::from(signature)).to_le_bytes()
}

fn parse_header([s0, s1, s2, s3, l0, l1, l2, l3, checksum @ ..]: Block) -> Option<ProgramId> {
    let (length, checksum) = (u32::from_le_bytes([l0, l1, l2, l3]), u64::from_le_bytes(checksum));
    ([s0, s1, s2, s3] == SIGNATURE).then_some(ProgramId { length, checksum })
}
