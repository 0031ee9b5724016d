//! A real serial port.

use std::{
    env,
    io::{self, ErrorKind},
    path::Path,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use day21_link::Request;
use day21_tools::text::Failure;
use serialport::SerialPort;

use super::{Wire, discover, failure, link};
use crate::interrupt;

const BAUD: u32 = 115_200;
const WAIT: Duration = Duration::from_millis(50);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Port {
    name: String,
    serial: Box<dyn SerialPort>,
    opened: Instant,
}

impl Port {
    /// Opens the port with this name, listed or not, or for `auto` the only board's. From then on
    /// Ctrl-C cancels the board's job before it ends the program, so a program opens only one.
    pub fn open(name: &str) -> Result<Self, Failure> {
        let name = if name == "auto" { discover::choose(discover::list()?)? } else { name.into() };
        let opened = serialport::new(&name, baud(&name, env::consts::OS)).timeout(WAIT).open();
        let mut serial = opened.map_err(|error| explain(&name, &error))?;
        let is_esp32 = discover::is_esp32(&name, &discover::list().unwrap_or_default());
        for &(line, level) in line_changes(is_esp32) {
            // A pseudo-terminal has no such lines, and works all the same.
            let _ = match line {
                Line::Dtr => serial.write_data_terminal_ready(level),
                Line::Rts => serial.write_request_to_send(level),
            };
        }
        if let Ok(second_handle) = serial.try_clone() {
            cancel_on_interrupt(second_handle);
        }
        Ok(Self { name, serial, opened: Instant::now() })
    }
}

impl Wire for Port {
    fn name(&self) -> &str {
        &self.name
    }

    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        yield_to_interrupt();
        or_nothing(self.serial.write_all(bytes))
    }

    fn receive(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let received = match self.serial.read(bytes) {
            Ok(0) => Err(ErrorKind::UnexpectedEof.into()),
            received => or_nothing(received),
        };
        yield_to_interrupt();
        received
    }
}

/// On macOS a pseudo-terminal, such as an emulator's, opens only if no speed is set.
fn baud(port: &str, system: &str) -> u32 {
    if system == "macos" && port.starts_with("/dev/ttys") { 0 } else { BAUD }
}

#[derive(Clone, Copy)]
enum Line {
    Dtr,
    Rts,
}

/// What to do to a port's control lines once it is open, in order.
///
/// An ESP32 resets on RTS without DTR, and after DTR without RTS its next reset starts the boot
/// loader, unless both were low in between. Other USB boards take DTR to mean that someone listens.
fn line_changes(is_esp32: bool) -> &'static [(Line, bool)] {
    if is_esp32 { &[(Line::Rts, false), (Line::Dtr, false)] } else { &[(Line::Dtr, true)] }
}

/// A port that is merely slow has not failed: the link will try again.
fn or_nothing<T: Default>(result: io::Result<T>) -> io::Result<T> {
    // Windows reports a write that timed out as one of no bytes.
    use ErrorKind::{Interrupted, TimedOut, WouldBlock, WriteZero};
    result.or_else(|error| match error.kind() {
        Interrupted | TimedOut | WouldBlock | WriteZero => Ok(T::default()),
        _ => Err(error),
    })
}

/// The handler does it all, since the main thread may be waiting for standard input.
fn cancel_on_interrupt(serial: Box<dyn SerialPort>) {
    let mut serial = Some(serial);
    interrupt::replace_action(move || {
        INTERRUPTED.store(true, Ordering::SeqCst);
        // Dropping the handle gives up exclusive use, which would outlive us on a pseudo-terminal.
        if let Some(mut serial) = serial.take() {
            let _ = serial.write_all(&link::signal(Request::Stop));
        }
        interrupt::exit();
    });
}

/// Keeps the main thread from reporting the cancelled job as an error.
fn yield_to_interrupt() {
    while INTERRUPTED.load(Ordering::SeqCst) {
        thread::park();
    }
}

fn explain(name: &str, error: &serialport::Error) -> Failure {
    use serialport::ErrorKind::{Io, NoDevice};

    // Windows has one error for a port that is missing and one that is in use.
    let exists = || {
        let listed = || discover::all_ports().unwrap_or_default();
        Path::new(name).exists() || listed().iter().any(|port| port.port_name == name)
    };
    let (kind, problem, help) = match error.kind() {
        NoDevice if exists() => (
            "port_busy",
            "it is in use by another program".into(),
            "close any serial terminal, or other day21, that has it open",
        ),
        NoDevice | Io(ErrorKind::NotFound) => (
            "port_missing",
            "there is no such port".into(),
            "plug the board in; `day21 board list` shows the ports, and --port auto picks one",
        ),
        Io(ErrorKind::PermissionDenied) => (
            "port_denied",
            "permission denied".into(),
            "join the group that owns the port (on Linux often `sudo usermod -aG dialout $USER`), \
             then log in again",
        ),
        _ => (
            "port_error",
            format!("it does not work as a serial port ({error})"),
            "`day21 board list` shows the ports",
        ),
    };
    failure(kind, format!("cannot open {name}: {problem}")).with_help(help)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The chip's rules are table 30.3-2 of the ESP32-C3's Technical Reference Manual.
    #[test]
    fn opening_neither_resets_an_esp32_nor_leaves_it_bound_for_its_boot_loader() {
        // Opening raises both lines on Unix, and lowers both on Windows.
        for opened in [true, false] {
            let (mut dtr, mut rts, mut download) = (opened, opened, true);
            for &(line, level) in line_changes(true) {
                match line {
                    Line::Dtr => dtr = level,
                    Line::Rts => rts = level,
                }
                assert!(dtr || !rts, "it was reset");
                download = if rts { download } else { dtr };
            }
            assert!(!download);
        }
    }

    #[test]
    fn only_a_pseudo_terminal_on_macos_gets_no_speed() {
        assert_eq!(baud("/dev/ttys003", "macos"), 0);
        assert_eq!(baud("/dev/cu.usbmodem1", "macos"), BAUD);
        assert_eq!(baud("/dev/pts/3", "linux"), BAUD);
    }

    #[test]
    fn a_port_that_takes_no_bytes_is_slow_and_not_lost() {
        let mut full: &mut [u8] = &mut [];
        assert!(or_nothing(io::Write::write_all(&mut full, b"frame")).is_ok());
        assert!(or_nothing::<()>(Err(ErrorKind::BrokenPipe.into())).is_err());
    }

    /// Tests may run as a user who is never denied, so this cannot be tried on a file.
    #[test]
    fn a_forbidden_port_names_the_fix() {
        let error = io::Error::from(ErrorKind::PermissionDenied).into();
        let failure = explain("ttyX", &error);
        assert_eq!(failure.kind, "port_denied");
        assert_eq!(failure.message, "cannot open ttyX: permission denied");
        assert!(failure.help.as_ref().unwrap().contains("dialout"));
    }
}
