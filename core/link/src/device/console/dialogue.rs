//! A running program's outputs as text, and typed lines as its inputs.

use super::{
    editor::FOREIGN,
    mistake::{Cause, Mistake},
};
use crate::{device::outbox::Outbox, wire::packing::unpack};
use day21_core::intcode::{ParseError, ParseErrorKind, Parser};

/// Few enough packed bytes that their text, and a fault's after it, fit in the outbox.
pub(super) const BATCH_BYTES: usize = 20;

#[derive(Clone, Copy)]
pub(super) struct Dialogue {
    pub ascii: bool,
    /// How many inputs the program has taken from the line, if it is reading one.
    pub taken: Option<u8>,
}

impl Dialogue {
    /// What is not plain text is shown as a number, so that no program can upset the terminal.
    pub fn show(self, outputs: &[u8], text: &mut Outbox) {
        for value in unpack(outputs.iter().copied()) {
            match u8::try_from(value) {
                Ok(byte @ (b'\t' | b'\n' | b' '..=b'~')) if self.ascii => text.put_byte(byte),
                _ => {
                    text.fresh_line();
                    writeln!(text, "{value}");
                }
            }
        }
    }

    pub const fn prompt(self) -> &'static str {
        if self.ascii { "" } else { "? " }
    }

    /// The input in `line` that the program takes next. It fails if any of the line is wrong, so
    /// that the program takes all of a line or none.
    pub fn next_input(&mut self, line: &[u8]) -> Result<Option<i64>, Mistake> {
        let Some(index) = self.taken else { return Ok(None) };
        let input = if self.ascii { character(line, index.into()) } else { number(line, index) }?;
        self.taken = input.map(|_| index.saturating_add(1));
        Ok(input)
    }
}

fn character(line: &[u8], index: usize) -> Result<Option<i64>, Mistake> {
    match line.iter().position(|&byte| byte == FOREIGN) {
        Some(offset) => Err(Mistake::at(offset, "expected an ASCII character")),
        None => Ok(line.iter().chain(b"\n").nth(index).map(|&byte| byte.into())),
    }
}

fn number(line: &[u8], index: u8) -> Result<Option<i64>, Mistake> {
    let mistake = |error: ParseError| Mistake {
        column: Some(error.offset() + 1),
        ..match error.kind() {
            ParseErrorKind::MissingNumber => Cause::Text("expected a number before `,`"),
            _ => Cause::Intcode(error),
        }
        .into()
    };
    let (mut parser, mut count, mut found) = (Parser::new(), 0_u8, None);
    for &byte in line.iter().chain(b"\n") {
        if let Some(value) = parser.push(byte).map_err(mistake)? {
            found = found.or((count == index).then_some(value));
            count = count.saturating_add(1);
        }
    }
    if count == 0 { Ok(None) } else { parser.finish().map(|_| found).map_err(mistake) }
}
