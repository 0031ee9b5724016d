//! Keys, and what they do to the line.

use crate::terminal::{PROMPT, SECOND, Terminal};

#[test]
fn each_line_end_counts_once_however_it_is_split() {
    let mut terminal = Terminal::new();
    for (bursts, lines) in [(&["\n"][..], 1), (&["\r"], 1), (&["\r\n\r\n"], 2), (&["\r", "\n"], 1)]
    {
        let said: String = bursts.iter().map(|burst| terminal.send(burst)).collect();
        assert_eq!(said, format!("\n{PROMPT}").repeat(lines), "{bursts:?}");
    }
}

#[test]
fn backspace_erases_a_character_and_never_the_prompt() {
    let mut terminal = Terminal::new();
    assert_eq!(terminal.send("\x08\x7F"), "");
    assert_eq!(terminal.send("ab\x08€\x7F\x7F\x7F"), "ab\x08 \x08?\x08 \x08\x08 \x08");
    let said = terminal.send(format!("boss 30/11/3{}{}\r", "9".repeat(70), "\x7F".repeat(70)));
    assert!(said.contains("163 gold"), "{said}");
}

#[test]
fn other_keys_do_nothing_even_a_byte_at_a_time() {
    // Up, left in application mode, Ctrl-Right, Delete, F1, a bracketed paste's start, Ctrl-G, Esc.
    let keys = "bo\x1B[A\x1BOD\x1B[1;5C\x1B[3~\x1B[[A\x1B[200~\x07\x1Bss 30/11/3\r";
    let mut terminal = Terminal::new();
    let expected = terminal.send("boss 30/11/3\r");
    assert_eq!(terminal.send(keys), expected);
    keys.bytes().for_each(|key| terminal.uart.send(SECOND / 10, &[key]));
    assert_eq!(terminal.text(), expected);
}

#[test]
fn ctrl_c_forgets_half_a_key() {
    let mut terminal = Terminal::new();
    let expected = terminal.command("info");
    terminal.send("\x1B[");
    terminal.send("\x03");
    assert_eq!(terminal.command("info"), expected);
}

#[test]
fn a_line_with_a_gap_is_not_obeyed() {
    let mut terminal = Terminal::new();
    terminal.send("boss 30/1");
    terminal.session.report_loss();
    assert!(terminal.send("/3\r").starts_with("/3\nerror: the port lost some bytes"));
}

#[test]
fn commands_may_be_typed_ahead() {
    let said = Terminal::new().send("boss 30/11/3\r\n".repeat(12));
    assert_eq!(said.matches("163 gold").count(), 12);
}
