//! The proof for `day21_link`: the session with its console, and a host's side of the wire.

use core::hint::black_box;

use day21_link::{Decoder, Frame, ProgramId, Purchase, RamFlash, Request, Session, Size};
use embedded_io::{ErrorKind, Read, ReadReady, Write};
use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};

use crate::exhaust;

type Board = Session<'static, AnyFlash>;

pub fn prove() {
    prove!(Board::new, Board::set_stack_probe, Board::restart_demo);
    prove!(Board::keep_room_for_two, Board::has_room, Board::report_loss);
    prove!(Board::receive, Board::work, transmit, serve);
    prove!(RamFlash::read, RamFlash::write, RamFlash::erase);

    prove!(Request::encode, Decoder::push, Frame::answers, Frame::reply);
    prove!(Size::of, Size::fits, pack, unpack, list_items);
}

fn transmit(session: &mut Board, taken: usize) {
    session.transmit(|bytes| black_box((bytes, taken)).1);
}

fn serve(session: &mut Board) {
    session.serve(&mut AnyPort, || black_box(0));
}

fn pack(value: i64) -> ProgramId {
    ProgramId::of(day21_link::pack(value))
}

fn unpack(bytes: &[u8]) {
    exhaust(day21_link::unpack(bytes.iter().copied()));
}

fn list_items(purchase: Purchase) {
    exhaust(purchase.items());
}

/// A flash of any size, which may read as anything and fail at any time.
struct AnyFlash;

impl ErrorType for AnyFlash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for AnyFlash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        black_box((Ok(()), offset, bytes)).0
    }

    fn capacity(&self) -> usize {
        black_box(0)
    }
}

impl NorFlash for AnyFlash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 1024;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        black_box((Ok(()), from, to)).0
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        black_box((Ok(()), offset, bytes)).0
    }
}

/// A port that may give any bytes, claim any count, and fail at any time.
struct AnyPort;

impl embedded_io::ErrorType for AnyPort {
    type Error = ErrorKind;
}

impl ReadReady for AnyPort {
    fn read_ready(&mut self) -> Result<bool, ErrorKind> {
        black_box(Ok(true))
    }
}

impl Read for AnyPort {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, ErrorKind> {
        black_box((Ok(0), bytes)).0
    }
}

impl Write for AnyPort {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        black_box((Ok(0), bytes)).0
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        black_box(Ok(()))
    }
}
