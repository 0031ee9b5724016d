//! What is wrong with something typed or pasted, and where.

use core::fmt;

use crate::wire::{Refusal, Size};
use day21_core::{combat, intcode, spring::ScriptError};

pub(super) struct Mistake {
    /// From 1, in a text of several lines.
    pub line: Option<usize>,
    /// From 1.
    pub column: Option<usize>,
    pub cause: Cause,
}

#[derive(Clone, Copy)]
pub(super) enum Cause {
    Text(&'static str),
    Intcode(intcode::ParseError),
    Boss(combat::ParseError),
    /// What it now holds is unknown.
    Flash,
    /// The program outgrew this room.
    TooLarge(Size),
}

pub(super) const LOST: Cause = Cause::Text("the port lost some bytes; send it again, more slowly");

impl Mistake {
    /// At this offset in the line.
    pub const fn at(offset: usize, cause: &'static str) -> Self {
        Self { line: None, column: Some(offset + 1), cause: Cause::Text(cause) }
    }
}

impl From<Cause> for Mistake {
    fn from(cause: Cause) -> Self {
        Self { line: None, column: None, cause }
    }
}

impl From<ScriptError> for Mistake {
    fn from(ScriptError { line, column, cause, .. }: ScriptError) -> Self {
        Self { line: Some(line), column: Some(column), cause: Cause::Text(cause) }
    }
}

impl From<Refusal> for Mistake {
    fn from(why: Refusal) -> Self {
        Self::from(match why {
            Refusal::NoRoom => Cause::Text("this board has too little memory for it"),
            _ => Cause::Flash,
        })
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}{}", if self.column.is_some() { ", " } else { ": " })?;
        }
        if let Some(column) = self.column {
            write!(f, "column {column}: ")?;
        }
        match self.cause {
            Cause::Text(text) => f.write_str(text),
            Cause::Intcode(error) => error.fmt(f),
            Cause::Boss(error) => error.fmt(f),
            Cause::Flash => f.write_str("the board's flash failed"),
            Cause::TooLarge(room) => write!(f, "the program does not fit: {}", Room(room)),
        }
    }
}

/// The largest program that a board takes, in words.
pub(super) struct Room(pub Size);

impl fmt::Display for Room {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Size { cells, wide_cells, bytes } = self.0;
        write!(f, "room for {cells} cells, {wide_cells} of them past 32 bits, in {bytes} bytes")
    }
}
