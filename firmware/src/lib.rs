//! What all boards share: a main loop round the link's [`Session`], with a light, a button and sleep.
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

pub use day21_link::{Buffers, RamFlash};
pub use indicator::{Indicator, Led, Status};
pub use shared::Shared;

use crate::{button::Button, crash::Note, inbox::Port};

/// The speed of every board's serial port.
pub const BAUD: u32 = 115_200;

/// The `SIDE` of [`Buffers`] for this many cells that are wider than 32 bits or beyond the rest.
pub const fn side_for(cells: usize) -> usize {
    CompactMemory::side_storage_for(cells)
}

/// What a board brings.
pub struct Board<S, F, I, B> {
    /// What hosts and the text stream call it.
    pub name: &'static str,
    /// The sending half of the serial port.
    pub serial: S,
    /// Where the uploaded program is kept.
    pub flash: F,
    /// Whether a program may take only half of it: see [`Session::keep_room_for_two`].
    pub keeps_room_for_two: bool,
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
        let Self { name, serial, flash, keeps_room_for_two, ram, indicator, button } = self;
        arch::paint_stack();
        defmt::info!("day21 on {=str}: {=usize} cells in RAM", name, ram.cells.len());
        let session = &mut new_session(name, flash, ram);
        session.set_stack_probe(stack::peak);
        if keeps_room_for_two {
            session.keep_room_for_two();
        }
        serve(session, Port(serial), indicator, Button::new(button))
    }
}

/// Out of line, so that the copies made in building a session do not stay on the stack.
#[inline(never)]
fn new_session<F: NorFlash>(
    name: &'static str,
    flash: F,
    ram: Ram<'static>,
) -> Session<'static, F> {
    Session::new(name, flash, ram)
}

fn serve(
    session: &mut Session<impl NorFlash>,
    mut port: Port<impl Write>,
    mut indicator: impl Indicator,
    mut button: Button<impl InputPin>,
) -> ! {
    let crash = Note::take();
    report(crash.as_ref(), &mut port);
    let mut shown = None;
    loop {
        let now_ms = clock::now_ms();
        if button.was_pressed(now_ms) || inbox::take_port_opened() {
            defmt::info!("the text stream starts again");
            session.restart_demo();
            report(crash.as_ref(), &mut port);
        }
        let activity = session.poll(&mut port, now_ms);
        let status = Status::after(shown, activity, now_ms);
        if shown.replace(status) != Some(status) {
            indicator.show(status);
        }
        if activity == Activity::Idle {
            inbox::wait();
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
