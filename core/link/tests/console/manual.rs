//! The transcript in the manual, replayed.

use std::fs;

use crate::{
    droid,
    terminal::{PROMPT, Terminal},
};

/// The manual leaves out the falls that the solver learns from.
fn abridge(text: &str) -> String {
    let mut lines: Vec<_> = text
        .split('\n')
        .map(|line| if line.contains(" fell: ") { "  ..." } else { line })
        .collect();
    lines.dedup_by(|line, before| line == before && *line == "  ...");
    lines.join("\n")
}

/// Whenever the board waits, the rest of the transcript's line is what the user does next.
#[test]
fn the_transcript_is_true() {
    let page = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/console.md"));
    let page = page.unwrap();
    let transcript = page.split("```text\n").nth(1).unwrap().split("\n```").next().unwrap();
    assert!(transcript.matches(PROMPT).count() > 3);

    let (mut terminal, mut screen) = (Terminal::new(), String::from(PROMPT));
    while screen.trim_end() != transcript {
        let rest = transcript.strip_prefix(&screen);
        let action = rest.unwrap_or_else(|| panic!("the board said:\n{screen}")).lines().next();
        let action = action.unwrap();
        let keys = match action.strip_prefix("(paste ").and_then(|it| it.strip_suffix(')')) {
            Some(what) => {
                screen = format!("{screen}{action}\n");
                (if what == "a droid" { droid() } else { what.into() }) + "\r\r"
            }
            None if action == "^C" => "\x03".into(),
            None => format!("{action}\r"),
        };
        screen += &abridge(&terminal.send(keys));
    }
}
