//! Lines split into cells that know where they are in the text.

use std::{borrow::Cow, ops::Range};

use csv_core::{ReadFieldResult, ReaderBuilder};
use rustc_hash::FxHashMap;

use super::line::{self, BARS};
use crate::text::Source;

/// As in a spreadsheet. A wider row is cut off one cell past this.
pub const MAX_COLUMNS: usize = 1 << 14;

/// What sets a table's cells apart.
#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    /// Bars between the cells and around them, as in Markdown or a box.
    Bars,
    /// CSV with this delimiter. A quoted cell may run over several lines.
    Csv(u8),
    /// A name, which may have spaces in it, and three words.
    Spaces,
}

impl Separator {
    pub const ALL: [Self; 6] = [
        Self::Bars,
        Self::Csv(b','),
        Self::Csv(b';'),
        Self::Csv(b'\t'),
        Self::Csv(b'|'),
        Self::Spaces,
    ];
}

/// A value, and where the file has it.
#[derive(Clone, Debug)]
pub struct Cell<'a> {
    pub text: Cow<'a, str>,
    pub span: Range<usize>,
}

impl<'a> Cell<'a> {
    /// A slice of the source's text, without the spaces and the quotes around it.
    pub fn new(source: &Source, raw: &'a str) -> Self {
        let raw = raw.trim();
        let text = match raw.strip_prefix('"').and_then(|raw| raw.strip_suffix('"')) {
            Some(quoted) => quoted.trim().replace("\"\"", "\"").into(),
            None => raw.into(),
        };
        Self { text, span: source.span_of(raw) }
    }

    pub fn is_filled(&self) -> bool {
        !self.text.is_empty()
    }

    /// As much of it as a message should quote.
    pub fn shown(&self) -> String {
        format!("`{:.40}`", self.text)
    }
}

pub struct Row<'a> {
    /// All of it, without the last line end.
    pub text: &'a str,
    pub cells: Vec<Cell<'a>>,
}

impl<'a> Row<'a> {
    /// A cell that is left off the end is empty.
    pub fn cell(&self, column: usize) -> Cell<'a> {
        let end = self.cells.last().map_or(0, |last| last.span.end);
        self.cells.get(column).cloned().unwrap_or(Cell { text: "".into(), span: end..end })
    }

    pub fn filled(&self) -> impl Iterator<Item = &Cell<'a>> {
        self.cells.iter().filter(|cell| cell.is_filled())
    }
}

pub struct Splitter<'a> {
    pub source: &'a Source,
    /// One for each delimiter, kept because each builds a table.
    scanners: FxHashMap<u8, csv_core::Reader>,
}

impl<'a> Splitter<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, scanners: FxHashMap::default() }
    }

    /// The row that `text`, a slice of the source's, starts with.
    pub fn row(&mut self, separator: Separator, text: &'a str) -> Row<'a> {
        let line = text.lines().next().unwrap_or(text);
        let parts = match separator {
            Separator::Csv(delimiter) => return self.csv_row(delimiter, text),
            Separator::Bars => {
                let inside = line.trim().strip_prefix(BARS);
                let inside = inside.map_or(line, |rest| rest.strip_suffix(BARS).unwrap_or(rest));
                let cells = inside.split(BARS).take(MAX_COLUMNS + 1);
                cells.map(|cell| cell.trim().trim_matches(['*', '`'])).collect()
            }
            Separator::Spaces => {
                // `Ring # 2  30  1  0` has no comment.
                let uncommented = name_and_words(line::before_comment(line));
                let is_whole =
                    uncommented.iter().skip(1).filter(|it| line::is_number(it)).count() == 3;
                if is_whole { uncommented } else { name_and_words(line) }
            }
        };
        Row { text: line, cells: parts.into_iter().map(|it| Cell::new(self.source, it)).collect() }
    }

    fn csv_row(&mut self, delimiter: u8, text: &'a str) -> Row<'a> {
        let scanner = self.scanners.entry(delimiter);
        let scanner = scanner.or_insert_with(|| ReaderBuilder::new().delimiter(delimiter).build());
        let (mut cells, mut start, mut next, mut end) = (Vec::new(), 0, 0, 0);
        scanner.reset();
        while cells.len() <= MAX_COLUMNS {
            let (result, read, _) = scanner.read_field(&text.as_bytes()[next..], &mut [0; 64]);
            next += read;
            match result {
                ReadFieldResult::Field { record_end } => {
                    // Only the end of the text ends a cell without a byte of its own.
                    end = next - read.min(1);
                    cells.push(Cell::new(self.source, &text[start..end]));
                    start = next;
                    if record_end {
                        break;
                    }
                }
                ReadFieldResult::End => break,
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
            }
        }
        Row { text: &text[..end], cells }
    }
}

/// The line without the box around it.
pub fn unboxed(line: &str) -> &str {
    line.trim().trim_matches(BARS).trim()
}

/// Up to three words from the end of a line, after what comes before them.
fn name_and_words(line: &str) -> Vec<&str> {
    let mut parts = vec![unboxed(line)];
    while parts.len() < 4
        && let Some((before, word)) = parts[0].rsplit_once(char::is_whitespace)
    {
        parts.splice(..1, [before.trim_end(), word]);
    }
    parts
}
