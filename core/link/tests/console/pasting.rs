//! A program arrives at full speed, and is stored whole or not at all.

use std::time::Duration;

use day21_core::intcode::parse;

use crate::{
    ECHO, TRIPLE, droid,
    terminal::{PROMPT, SECOND, Terminal},
    uart::BYTE_TIME,
};

#[track_caller]
fn assert_refused(terminal: &mut Terminal, said: &str, cause: &str) {
    let (error, rest) = said.split_once('\n').unwrap();
    assert!(error.starts_with("error: ") && error.contains(cause), "{said}");
    assert_eq!(rest, format!("none of the paste is kept\n{PROMPT}"));
    let info = terminal.command("info");
    assert!(info.ends_with("no program is stored") || info.ends_with("has 11 cells"), "{info}");
}

#[test]
fn a_paste_at_full_speed_loses_nothing_and_is_not_echoed() {
    for program in [droid(), "0,".repeat(2000), "-2147483647,".repeat(1500)] {
        let mut terminal = Terminal::new();
        let cells = parse(&program).count();
        assert_eq!(terminal.load(&program), format!("stored {cells} cells\n{PROMPT}"));
        assert_eq!(terminal.uart.overruns, 0);
    }
}

#[test]
fn a_program_may_be_written_as_in_a_file() {
    let expected = Terminal::with("104,-7,99").flash.chip().bytes.clone();
    for text in [
        "104,-7,99\n\n",
        "\n# mine\n\n[104, # é\r\n -7,\t99,]\r\n \r\n",
        "104 -7\r99,\r\r",
        "104,\r\n\r\n-7,\r\r \r# the end\r\r99\r\r",
        "\u{FEFF}104,-7,99\r\r",
        "\u{FEFF}\r\n104,-7,99\r\r",
    ] {
        let mut terminal = Terminal::new();
        terminal.send("load\r\n");
        assert_eq!(terminal.send(text), format!("stored 3 cells\n{PROMPT}"), "{text:?}");
        assert_eq!(terminal.flash.chip().bytes, expected, "{text:?}");
    }
}

#[test]
fn a_program_outlasts_a_reset() {
    let mut terminal = Terminal::at_prompt(Terminal::with(TRIPLE).flash);
    assert!(terminal.send("run\r7\r").contains("21"));
}

#[test]
fn a_paste_that_does_not_wait_for_the_erase_is_lost_and_says_so() {
    let mut terminal = Terminal::new();
    let said = terminal.send(format!("load\r{}\r\r", droid()));
    assert!(terminal.uart.overruns > 0);
    assert_refused(&mut terminal, said.split_once("echoed\n").unwrap().1, "lost some bytes");
}

#[test]
fn a_board_that_cannot_keep_up_says_so() {
    let mut terminal = Terminal::new();
    terminal.byte_cost = BYTE_TIME * 5 / 4;
    let said = terminal.load(&droid());
    assert_refused(&mut terminal, &said, "lost some bytes");
}

#[test]
fn a_hiccup_anywhere_gives_the_whole_program_or_none() {
    let program = "1234567,".repeat(60);
    let whole = Terminal::with(&program).flash.chip().bytes.clone();
    for bytes_before in (0..500).step_by(3) {
        let mut terminal = Terminal::new();
        terminal.send("load\r");
        terminal.uart.send(Duration::ZERO, format!("{program}\r\r").as_bytes());
        assert_eq!(terminal.watch(BYTE_TIME * bytes_before), []);
        terminal.uart.stall(BYTE_TIME * 14);
        let said = terminal.text();
        if terminal.uart.overruns == 0 {
            assert_eq!(terminal.flash.chip().bytes, whole);
        } else {
            assert_refused(&mut terminal, &said, "lost some bytes");
        }
    }
}

#[test]
fn a_bad_paste_is_named_and_its_rest_is_not_obeyed() {
    for (program, cause) in [
        ("1,2,x,4", "line 1, column 5: expected a whole number or a comma"),
        ("1,2,\r\n3,,4", "line 2, column 3: a gap in the program"),
        ("\u{FEFF}1,x", "line 1, column 3: expected a whole number"),
        ("1,-", "line 1, column 3: expected digits"),
        ("1,99999999999999999999", "line 1, column 3: the number is too big"),
        ("1,2\x7F3", "line 1, column 4: a program cannot be edited"),
        ("1,\x002", "lost some bytes"),
        ("<html>\r\rdemo", "line 1, column 1: expected a whole number"),
    ] {
        let mut terminal = Terminal::with(TRIPLE);
        let said = terminal.load(&format!("{program}\rhelp\rload"));
        assert_refused(&mut terminal, &said, cause);
    }
    let too_long = "1,".repeat(9000);
    let wrapped = "1234,".repeat(50).as_bytes().chunks(72).collect::<Vec<_>>().join(&b'\r');
    let wrapped = String::from_utf8(wrapped).unwrap();
    let after_a_sign = format!("{wrapped}{}-\r1", "1,".repeat(18) + "1");
    for (program, cause) in [
        ("[1,2", "never closed"),
        ("# nothing", "is empty"),
        (&too_long, "does not fit: room for "),
        (&wrapped, "line 4: the lines up to here look wrapped"),
        (&after_a_sign, "look wrapped"),
    ] {
        let mut terminal = Terminal::new();
        let said = terminal.load(program);
        assert_refused(&mut terminal, &said, cause);
    }
}

#[test]
fn nor_is_the_rest_obeyed_if_the_terminal_pauses_after_each_line() {
    let mut terminal = Terminal::new();
    terminal.send("load\r");
    for line in ["1,x\r", "help\r", "load\r", "\r"] {
        terminal.uart.send(SECOND / 2, line.as_bytes());
    }
    let said = terminal.text();
    assert_refused(&mut terminal, &said, "column 3");
}

#[test]
fn an_empty_line_does_not_end_a_bad_script() {
    let mut terminal = Terminal::with(TRIPLE);
    terminal.send("try\r");
    for line in ["NTO A J\r", "\r", "RUN\r"] {
        terminal.uart.send(SECOND / 2, line.as_bytes());
    }
    let said = terminal.text();
    assert!(said.ends_with(&format!("WALK or RUN\n{PROMPT}")), "{said}");
}

#[test]
fn inputs_that_outlast_their_program_are_not_obeyed() {
    let mut terminal = Terminal::with("3,0,99");
    assert_eq!(
        terminal.send("run\r1\rload\r"),
        format!("run\n? 1\nhalted after 2 steps\n{PROMPT}")
    );
    assert!(terminal.command("info").contains("3 cells"));
}

#[test]
fn a_paste_at_the_prompt_is_one_mistake() {
    let mut terminal = Terminal::with(TRIPLE);
    for text in [droid() + "\rload\r", "NOT A J\nRUN\nload\n".into()] {
        let said = terminal.send(text);
        assert!(said.matches("error").count() == 1 && said.lines().count() <= 3, "{said}");
    }
    assert!(terminal.command("info").contains("11 cells"));
}

#[test]
fn inputs_that_outrun_their_program_are_never_taken_with_a_gap() {
    let mut terminal = Terminal::with(ECHO);
    terminal.send("run\r");
    let said = terminal.send("1 2 3 4 5 6 7 8 9\r".repeat(200));
    let (outputs, _) = said.split_once("error: the port lost some bytes").unwrap();
    let digits = outputs.bytes().filter(u8::is_ascii_digit).collect::<Vec<_>>();
    assert!(digits.chunks(9).all(|line| line == b"123456789"), "{said}");
}
