//! What all boards share: a loop that passes bytes between a serial port and core's [`Session`].
//!
//! It reaches the chip only through `embedded-hal`, `embedded-io` and `embedded-storage` traits,
//! and the processor only through [`arch`]. A board file sets up clocks and pins, calls
//! [`clock::tick`] from a timer interrupt and [`inbox::fill_from`] from the serial one, and ends in
//! [`Board::run`].

#![no_std]

#[cfg_attr(target_arch = "arm", path = "arch/cortex_m.rs")]
#[cfg_attr(target_arch = "riscv32", path = "arch/riscv.rs")]
pub mod arch;
mod button;
pub mod clock;
mod crash;
pub mod flash;
pub mod inbox;
mod indicator;
mod shared;
mod stack;
#[cfg(feature = "usb")]
pub mod usb;

use day21_core::intcode::CompactMemory;
use day21_link::{Activity, Ram, Session};
use defmt_rtt as _;
use embedded_hal::digital::InputPin;
use embedded_io::Write;
use embedded_storage::nor_flash::NorFlash;

pub use indicator::{Indicator, Led, Status};
pub use shared::Shared;

use crate::{button::Button, crash::Note, inbox::Event};

/// The speed of every board's serial port.
pub const BAUD: u32 = 115_200;

/// A session's big buffers, to be kept in a `static`. `SIDE` comes from [`side_for`].
pub struct Buffers<const CELLS: usize, const SIDE: usize> {
    cells: [i32; CELLS],
    side: [i64; SIDE],
    scratch: [u32; Ram::SCRATCH_WORDS],
}

/// The length of a side table for this many cells that are wider than 32 bits or beyond the rest.
pub const fn side_for(cells: usize) -> usize {
    CompactMemory::side_storage_for(cells)
}

impl<const CELLS: usize, const SIDE: usize> Buffers<CELLS, SIDE> {
    /// All zeros, so that it takes no flash.
    pub const EMPTY: Self = Self { cells: [0; _], side: [0; _], scratch: [0; _] };

    /// Lends the buffers out.
    pub fn ram(&mut self) -> Ram<'_> {
        Ram { cells: &mut self.cells, side: &mut self.side, scratch: &mut self.scratch }
    }
}

/// What a board brings.
pub struct Board<S, F, I, B> {
    /// What hosts and the text stream call it.
    pub name: &'static str,
    /// The sending half of the serial port.
    pub serial: S,
    /// Where the uploaded program is kept.
    pub flash: F,
    /// Where it runs.
    pub ram: Ram<'static>,
    /// Shows whether there is work going on.
    pub indicator: I,
    /// Low while pressed. It starts the text stream again.
    pub button: B,
}

impl<S: Write, F: NorFlash, I: Indicator, B: InputPin> Board<S, F, I, B> {
    /// Serves the port for ever.
    pub fn run(self) -> ! {
        let Self { name, serial, flash, ram, indicator, button } = self;
        arch::paint_stack();
        defmt::info!("day21 on {=str}: {=usize} cells in RAM", name, ram.cells.len());
        serve(&mut new_session(name, flash, ram), serial, indicator, Button::new(button))
    }
}

/// Out of line, so that the copies made in building a session do not stay on the stack.
#[inline(never)]
fn new_session<F: NorFlash>(
    name: &'static str,
    flash: F,
    ram: Ram<'static>,
) -> Session<'static, F> {
    let mut session = Session::new(name, flash, ram);
    session.set_stack_probe(stack::peak);
    session.enable_console();
    session
}

fn serve(
    session: &mut Session<impl NorFlash>,
    mut serial: impl Write,
    mut indicator: impl Indicator,
    mut button: Button<impl InputPin>,
) -> ! {
    let crash = Note::take();
    report(crash.as_ref(), &mut serial);
    let mut shown = None;
    loop {
        let now_ms = clock::now_ms();
        let mut pressed = button.was_pressed(now_ms).then_some(Event::Restart);
        while let Some(event) = pressed.take().or_else(|| session.has_room().then(inbox::pop)?) {
            match event {
                Event::Byte(byte) => session.receive(&[byte]),
                Event::Lost => session.report_loss(),
                Event::Restart => {
                    defmt::info!("the text stream starts again");
                    session.restart_demo();
                    report(crash.as_ref(), &mut serial);
                }
            }
        }

        let activity = session.work(now_ms);
        let status = Status::after(shown, activity, now_ms);
        if shown.replace(status) != Some(status) {
            indicator.show(status);
        }
        match activity {
            Activity::Idle => inbox::wait(),
            // What a failing port does not take is lost, as it would be on a bad cable.
            Activity::Sending => {
                session.transmit(|bytes| serial.write(bytes).unwrap_or(bytes.len()));
            }
            Activity::Working => {}
        }
    }
}

/// Heads the text stream with the cause of the last reset, if that was a crash.
fn report(crash: Option<&Note>, serial: &mut impl Write) {
    if let Some(note) = crash {
        for part in [b"\r\nday21 restarted after a crash: ", note.text(), b"\r\n"] {
            serial.write_all(part).ok();
        }
    }
}
