//! A named text, and places in it for error messages.

use std::{
    fmt,
    fs::File,
    io::{self, Read},
    ops::Range,
    path::Path,
};

use super::{encoding, stdin};
use crate::failure::Failure;

/// How many bytes of a long line are shown on each side of a fault.
const CONTEXT: usize = 40;

/// The text of a file or an argument. A file's lines all end in `\n`.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// A spot in a [`Source`], with enough of its line to show it.
#[derive(Clone, Debug)]
pub struct Place {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub excerpt: String,
    /// The bytes of `excerpt` to underline.
    pub span: Range<usize>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

impl Source {
    /// The largest file that is read.
    pub const MAX_BYTES: usize = 64 << 20;

    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// Reads a file, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { stdin::NAME.into() } else { path.display().to_string() };
        let (limit, mut bytes) = (Self::MAX_BYTES as u64, Vec::new());
        let read = if is_stdin {
            io::stdin().take(limit + 1).read_to_end(&mut bytes)
        } else {
            File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        };
        let size = read.map_err(|error| Failure::io(format!("cannot read {name}: {error}")))?;
        if size as u64 > limit {
            let message = format!("larger than the limit of {} MiB for a file", limit >> 20);
            return Err(Failure::too_large(message).in_file(&name));
        }
        Self::decode(name, bytes)
    }

    /// The text in a file's bytes.
    pub fn decode(name: String, bytes: Vec<u8>) -> Result<Self, Failure> {
        let not_text = "not a text file; expected UTF-8, UTF-16 or Windows-1252";
        let text =
            encoding::decode(bytes).ok_or_else(|| Failure::bad_input(not_text).in_file(&name))?;
        Ok(Self { name, text })
    }

    /// Each line, with the offset at which it starts.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        self.text.lines().map(|line| (self.span_of(line).start, line))
    }

    /// Where a slice of [`text`](Self::text) lies in it.
    pub fn span_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        start..start + part.len()
    }

    /// A failure about these bytes of the text.
    pub fn error_at(&self, span: Range<usize>, message: impl Into<String>) -> Failure {
        Failure::bad_input(message).at(self.place(span))
    }

    /// A failure about the text as a whole.
    pub fn error(&self, message: impl Into<String>) -> Failure {
        Failure::bad_input(message).in_file(&self.name)
    }

    /// Locates these bytes. It reads all the text before them, so it is for errors only.
    pub fn place(&self, span: Range<usize>) -> Place {
        let text = &self.text;
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |end| end + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        let end = text.ceil_char_boundary(span.end.clamp(start, line_end.min(start + 2 * CONTEXT)));
        let from = text.floor_char_boundary(start.saturating_sub(CONTEXT).max(line_start));
        let to = text.ceil_char_boundary((end + CONTEXT).min(line_end));
        let before = if from > line_start { "..." } else { "" };
        let after = if to < line_end { "..." } else { "" };
        Place {
            file: self.name.clone(),
            line: text[..start].matches('\n').count() + 1,
            column: text[line_start..start].chars().count() + 1,
            excerpt: format!("{before}{}{after}", &text[from..to]),
            span: before.len() + start - from..before.len() + end - from,
        }
    }

    /// Refuses what a failed download leaves in place of a puzzle input.
    pub fn expect_content(&self) -> Result<(), Failure> {
        let text = self.text.trim_start();
        let opening = text[..text.floor_char_boundary(200)].to_lowercase();
        let message = if text.is_empty() {
            return Err(self.error("the file is empty"));
        } else if opening.starts_with('<') {
            "this is a web page (HTML), not a puzzle input"
        } else if !opening.starts_with('#') && opening.contains("please log in") {
            "this is the site's request to log in, not a puzzle input"
        } else {
            return Ok(());
        };
        Err(self.error(message).with_help("log in, open your puzzle input, and save it as text"))
    }
}
