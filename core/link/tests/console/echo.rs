//! A port that sends the board's text back to it, as Linux's does until a program turns that off.

use std::time::Duration;

use day21_testing::flash::Flash;

use crate::terminal::{PROMPT, SECOND, Terminal};

/// Returns all that the board says, in pieces that take this long, until it has been silent a while.
fn echo(terminal: &mut Terminal, piece: Duration) -> String {
    let (mut said, mut last_word) = (Vec::new(), terminal.uart.now);
    while terminal.uart.now < last_word + SECOND * 3 {
        let heard = terminal.watch(piece);
        if !heard.is_empty() {
            last_word = terminal.uart.now;
        }
        terminal.uart.send(Duration::ZERO, &heard);
        said.extend(heard);
        assert!(said.len() < 10_000, "{}", String::from_utf8_lossy(&said));
    }
    String::from_utf8(said).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_demo_runs_to_its_end_and_enter_still_works() {
    let whole = Terminal::at_reset(Flash::filled(1024, 0)).send("");
    for ms in [1, 16, 45, 200] {
        let mut terminal = Terminal::at_reset(Flash::filled(1024, 0));
        assert_eq!(echo(&mut terminal, Duration::from_millis(ms)), whole, "{ms} ms");
        assert!(terminal.send("\rboss 30/11/3\r").contains("163 gold"));
    }
}

#[test]
fn the_console_says_so_and_falls_silent() {
    let mut terminal = Terminal::new();
    terminal.uart.send(Duration::ZERO, b"info\r");
    let said = echo(&mut terminal, Duration::from_millis(5));
    assert!(said.ends_with("this port echoes; turn that off, and press Enter\n"), "{said}");
    assert!(terminal.send("\r").ends_with(PROMPT));
}
