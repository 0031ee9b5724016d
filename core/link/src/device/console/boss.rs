//! A boss as it is pasted or typed.

use day21_core::combat::{Boss, ParseError, Parser};

use super::{
    editor::Editor,
    mistake::{Cause, Mistake},
};

#[derive(Default)]
pub(super) struct BossLines {
    parser: Parser,
    /// How many lines the parser has had, and how many bytes.
    lines: usize,
    offset: usize,
    has_text: bool,
}

impl BossLines {
    /// Takes a line, and returns the boss at the empty one. Empty lines before the first stat do
    /// not count if `more` keys are right behind them.
    pub fn push(&mut self, line: &Editor, more: bool) -> Result<Option<Boss>, Mistake> {
        if line.is_blank() && (self.has_text || !more) {
            return Ok(Some(self.parser.clone().finish().map_err(Cause::Boss)?));
        }
        self.lines = self.lines.saturating_add(1);
        let text = line.statement().map_err(|it| Mistake { line: Some(self.lines), ..it })?;
        for &byte in text.iter().chain(b"\n") {
            self.parser.push(byte).map_err(|error| {
                let offset = error.offset().saturating_sub(self.offset);
                Mistake { line: Some(self.lines), ..mistake(offset, error) }
            })?;
        }
        self.offset = self.offset.saturating_add(text.len() + 1);
        self.has_text |= !text.trim_ascii().is_empty();
        Ok(None)
    }
}

/// The boss that a command's line has from `start` on.
pub(super) fn parse_from(line: &[u8], start: usize) -> Result<Boss, Mistake> {
    let mut parser = Parser::new();
    let read = line.iter().skip(start).try_for_each(|&byte| parser.push(byte));
    read.and_then(|()| parser.finish()).map_err(|error| mistake(start + error.offset(), error))
}

const fn mistake(offset: usize, error: ParseError) -> Mistake {
    Mistake { line: None, column: Some(offset + 1), cause: Cause::Boss(error) }
}
