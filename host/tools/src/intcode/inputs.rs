//! A program's inputs: numbers, or text.

use std::vec;

use day21_core::intcode::{ParseErrorKind, Parser};

use super::limits::input_exhausted;
use crate::text::{Failure, Source};

/// Inputs that were given together, such as one line.
#[derive(Clone)]
pub enum Input {
    /// These values.
    Numbers(Vec<i64>),
    /// A value for each byte, with CRLF as LF.
    Text(Vec<u8>),
}

impl Input {
    /// Numbers written as in an Intcode file. There may be none. `for_text` is the advice to give
    /// if they turn out to be words.
    pub fn numbers(source: &Source, for_text: &str) -> Result<Self, Failure> {
        let mut reader = NumberReader::default();
        let numbers = reader.read(source, for_text)?;
        reader.finish().map(|()| numbers)
    }

    /// A value for each byte, unchanged.
    pub fn bytes(bytes: &[u8]) -> Self {
        Self::Numbers(bytes.iter().map(|&byte| byte.into()).collect())
    }

    /// What the program reads.
    pub fn into_values(self) -> Result<Vec<i64>, Failure> {
        match self {
            Self::Numbers(values) => Ok(values),
            Self::Text(bytes) => {
                let mut values = Vec::new();
                values.try_reserve_exact(bytes.len())?;
                let kept = (0..bytes.len()).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
                values.extend(kept.map(|at| i64::from(bytes[at])));
                Ok(values)
            }
        }
    }
}

/// Reads numbers as their lines arrive. Each line is a list of its own, unless a `[` is open.
#[derive(Default)]
pub struct NumberReader {
    lines_read: usize,
    open_list: Option<OpenList>,
}

#[derive(Clone)]
struct OpenList {
    parser: Parser,
    bytes_read: usize,
    /// What to say if it never ends.
    unclosed: Failure,
}

impl NumberReader {
    /// The numbers in the next whole lines. A line that is refused can be given again.
    pub fn read(&mut self, lines: &Source, for_text: &str) -> Result<Input, Failure> {
        let (mut values, lines_before) = (Vec::new(), self.lines_read);
        for (start, line) in lines.lines() {
            self.lines_read += 1;
            let open = self.open_list.clone();
            let bytes_before = open.as_ref().map_or(0, |list| list.bytes_read);
            let mut parser = open.as_ref().map_or_else(Parser::new, |list| list.parser.clone());
            let locate = |offset: usize, message: String| {
                let at = start + offset - bytes_before;
                lines.error_at(at..at + 1, message).lines_down(lines_before)
            };
            for byte in line.bytes().chain([b'\n']) {
                values.try_reserve(1)?;
                values.extend(parser.push(byte).map_err(|error| {
                    let message = error.to_string().replace("the program", "the list");
                    let failure = locate(error.offset(), message);
                    let is_words = line.trim_start().starts_with(char::is_alphabetic);
                    if is_words && open.is_none() { failure.with_help(for_text) } else { failure }
                })?);
            }
            let ending = parser.clone().finish().err();
            let unclosed = ending.filter(|error| error.kind() == ParseErrorKind::UnclosedBracket);
            self.open_list = unclosed.map(|error| OpenList {
                parser,
                bytes_read: bytes_before + line.len() + 1,
                unclosed: open
                    .map_or_else(|| locate(error.offset(), error.to_string()), |it| it.unclosed),
            });
        }
        Ok(Input::Numbers(values))
    }

    /// Checks that the lines may end here.
    pub fn finish(self) -> Result<(), Failure> {
        self.open_list.map_or(Ok(()), |list| Err(list.unclosed))
    }
}

/// The inputs that a run has yet to take.
pub struct InputQueue {
    given: vec::IntoIter<Input>,
    values: vec::IntoIter<i64>,
    lacks_line_end: bool,
}

impl InputQueue {
    /// A queue that starts with these.
    pub fn new(given: &[Input]) -> Self {
        let given = Vec::from(given).into_iter();
        Self { given, values: vec::IntoIter::default(), lacks_line_end: false }
    }

    /// At least one value for the instruction at `pc`, from `more` once the given ones are used.
    pub fn waiting(
        &mut self,
        pc: u64,
        mut more: impl FnMut() -> Result<Option<Input>, Failure>,
    ) -> Result<&mut impl Iterator<Item = i64>, Failure> {
        while self.values.as_slice().is_empty() {
            let Some(input) = self.given.next().map_or_else(&mut more, |it| Ok(Some(it)))? else {
                let (failure, help) = (input_exhausted(pc), "the text has no line end: add one");
                return Err(if self.lacks_line_end { failure.with_help(help) } else { failure });
            };
            self.lacks_line_end =
                matches!(&input, Input::Text(text) if text.last().is_some_and(|&it| it != b'\n'));
            self.values = input.into_values()?.into_iter();
        }
        Ok(&mut self.values)
    }
}
