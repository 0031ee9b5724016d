//! Frames and typing on one port.

use std::time::Duration;

use day21_core::intcode::parse;
use day21_link::{Decoder, Envelope, MAX_FRAME, ProgramId, Reply, Request, pack};

use crate::{
    ENDLESS, TRIPLE,
    terminal::{PROMPT, SECOND, Terminal},
};

/// Its bytes are keys too: Enter, Ctrl-C and Enter, and Backspace.
const SESSION: u32 = 0x080D_030D;
const LOAD: Request = Request::Load { wrapping: false, max_steps: None, max_cells: None };

fn frame(sequence: u16, request: Request) -> Vec<u8> {
    let envelope = Envelope { session: SESSION, sequence };
    request.encode(envelope, &mut [0; MAX_FRAME]).unwrap().to_vec()
}

/// The board's one reply, as `Debug` shows it.
#[track_caller]
fn ask(terminal: &mut Terminal, sequence: u16, request: Request) -> String {
    terminal.uart.send(Duration::ZERO, &frame(sequence, request));
    let (said, mut decoder) = (terminal.settle(), Decoder::default());
    let reply = |&byte| Some(format!("{:?}", decoder.push(byte)?.reply()?));
    said.iter().find_map(reply).unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&said)))
}

fn offer(program: &str) -> Request<'static> {
    Request::Offer(ProgramId::of(parse(program).flat_map(|cell| pack(cell.unwrap()))))
}

/// A board whose host has used sequence numbers 0 to 2 to load this program.
fn hosted(program: &str) -> Terminal {
    let mut terminal = Terminal::with(program);
    ask(&mut terminal, 0, Request::Hello);
    assert_eq!(ask(&mut terminal, 1, offer(program)), format!("{:?}", Reply::Done));
    ask(&mut terminal, 2, LOAD);
    terminal
}

/// A frame full of commands, damaged in many ways that leave it one zero or its version.
fn damaged_frames() -> Vec<Vec<u8>> {
    let bytes = b"\x03\rload\r\n1,2\r\r".repeat(8);
    let whole = frame(0x0D0D, Request::Chunk { offset: 13, bytes: &bytes[..96] });
    let last = whole.len() - 1;
    let mut all = vec![whole[1..last].to_vec()];
    for at in 1..last {
        all.extend([whole[..at].into(), whole[last + 1 - at..].into()]);
        for byte in [0, b'\r', 0xFF].into_iter().filter(|&byte| byte != whole[at]) {
            all.push([b"\r", &whole[1..at], &[byte], &whole[at + 1..]].concat());
            all.push([&whole[..at], &[byte], &whole[at + 1..last], b"\r"].concat());
        }
    }
    all
}

#[test]
fn a_host_takes_over_from_anything_and_enter_takes_the_board_back() {
    for keys in ["", "half", "load\r", "try\r", "run\r", &format!("run\r{}", "x".repeat(400))] {
        let mut terminal = Terminal::with(ENDLESS);
        terminal.uart.send(Duration::ZERO, keys.as_bytes());
        terminal.watch(SECOND * 3);
        assert!(ask(&mut terminal, 0, Request::Hello).starts_with("Info"), "{keys}");
        terminal.watch(SECOND);
        assert!(terminal.send("\r").ends_with(PROMPT), "{keys}");
        assert!(ask(&mut terminal, 1, Request::Continue).contains("NoSession"), "{keys}");
    }
}

#[test]
fn enter_works_after_a_host_that_died_in_mid_frame() {
    let mut terminal = hosted(ENDLESS);
    terminal.uart.send(Duration::ZERO, &frame(3, Request::Continue)[..6]);
    (0..10).for_each(|_| terminal.uart.send(SECOND / 10, b"\r"));
    assert!(terminal.text().ends_with(PROMPT));
}

#[test]
fn the_console_runs_what_a_host_stored() {
    let mut terminal = Terminal::new();
    ask(&mut terminal, 0, Request::Hello);
    ask(&mut terminal, 1, offer("104,13,99"));
    let bytes: Vec<_> = [104, 13, 99].into_iter().flat_map(pack).collect();
    ask(&mut terminal, 2, Request::Chunk { offset: 0, bytes: &bytes });
    terminal.watch(SECOND);
    assert!(terminal.send("\rrun\r").contains("run\n13\n"));
}

#[test]
fn no_damaged_frame_starts_a_command() {
    let mut terminal = Terminal::with(TRIPLE);
    for (index, damaged) in damaged_frames().iter().enumerate() {
        // Every other time, an Enter is all that it would take to erase the program.
        terminal.send(if index % 2 == 0 { "\x03" } else { "\x03load" });
        assert_eq!(terminal.send(damaged), "", "{damaged:?}");
        terminal.watch(SECOND / 5);
    }
    terminal.send("\x03");
    assert!(terminal.command("info").contains("11 cells"));
}

#[test]
fn no_damaged_frame_or_noise_ends_a_host_s_job() {
    let mut terminal = hosted(TRIPLE);
    let noise = [b"\r\xF0".to_vec(), b"\x1F\x03".to_vec()];
    for (sequence, damaged) in (3..).zip(damaged_frames().iter().chain(&noise)) {
        // The host has been silent for a while, as when it waits for its user.
        terminal.uart.send(SECOND, damaged);
        assert_eq!(terminal.text(), "", "{damaged:?}");
        let reply = ask(&mut terminal, sequence, Request::Continue);
        assert!(reply.contains("NeedsInput"), "{damaged:?}: {reply}");
    }
}

#[test]
fn nor_does_a_stray_enter_between_its_requests() {
    let mut terminal = hosted(ENDLESS);
    for (sequence, gap_ms) in (3..).zip([0, 50, 150, 250, 400]) {
        terminal.uart.send(Duration::ZERO, &frame(sequence, Request::Continue));
        terminal.uart.send(Duration::from_millis(gap_ms), b"\r");
        assert!(terminal.settle().ends_with(&[0]));
    }
    assert!(ask(&mut terminal, 8, Request::Continue).contains("Running"));
}
