//! A named text.

use std::{borrow::Cow, ops::Range};

use super::{
    encoding::{self, room_for},
    failure::Failure,
    place::Place,
};

/// A web page leaves the first in a copied text, and a joining of files the second.
const NO_BREAK_SPACE: char = '\u{A0}';
const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// The text of a file or an argument.
#[derive(Clone, Debug)]
pub struct Source {
    /// What messages call it.
    pub name: String,
    /// Once decoded, it has `\n` for every line end, and plain spaces for no-break ones.
    pub text: String,
    /// The text with its no-break spaces, if it had any.
    verbatim: Option<String>,
}

impl Source {
    /// The largest file that is read.
    pub const MAX_BYTES: usize = 64 << 20;

    /// A text as it stands.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), verbatim: None }
    }

    /// The text in a file's bytes: UTF-8, or UTF-16 with its byte order mark.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Failure> {
        if bytes.len() > Self::MAX_BYTES {
            let limit = Self::MAX_BYTES >> 20;
            let message = format!("larger than the limit of {limit} MiB for a file");
            return Err(Failure::too_large(message).in_file(name));
        }
        let text = encoding::decode(name, bytes)?;
        if text.is_ascii() || !text.contains([NO_BREAK_SPACE, BYTE_ORDER_MARK]) {
            return Ok(Self::new(name, text));
        }
        let mut plain = room_for(name, text.len())?;
        let kept = text.chars().filter(|&c| c != BYTE_ORDER_MARK);
        plain.extend(kept.map(|c| if c == NO_BREAK_SPACE { ' ' } else { c }));
        Ok(Self { verbatim: Some(text), ..Self::new(name, plain) })
    }

    /// A copy of the name and the text, unless the system refuses the memory.
    pub(crate) fn try_clone(&self) -> Result<Self, Failure> {
        Ok(Self::new(&self.name, room_for(&self.name, self.text.len())? + &self.text))
    }

    /// This source with its no-break spaces put back, for a grammar that has string literals.
    pub fn verbatim(&self) -> Cow<'_, Self> {
        let restored = |text| Cow::Owned(Self::new(&self.name, text));
        self.verbatim.as_ref().map_or(Cow::Borrowed(self), restored)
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
        Place::new(&self.name, &self.text, span)
    }
}
