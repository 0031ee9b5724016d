//! The line being typed.
//!
//! It edits only at the end, so that it needs no escape sequences and suits any terminal. The
//! `no_std` editors noline and embedded-cli both send them.

use super::mistake::{LOST, Mistake};
use crate::device::{keyboard::Key, outbox::Outbox};

const MAX_LINE: usize = 80;
/// Stands for a character that is not ASCII.
pub(super) const FOREIGN: u8 = 0xFF;

#[derive(Default)]
pub(super) struct Editor {
    bytes: heapless::Vec<u8, MAX_LINE>,
    /// How many more were typed than fit.
    excess: usize,
    has_gap: bool,
}

impl Editor {
    /// Applies a key other than Enter, and writes what the terminal should show of it.
    pub fn edit(&mut self, key: Key, echo: Option<&mut Outbox>) {
        let byte = match key {
            Key::Byte(b'\t') => b' ',
            Key::Byte(byte @ b' '..=b'~') => byte,
            // The first byte of a character in UTF-8.
            Key::Byte(0xC0..) => FOREIGN,
            Key::Backspace if !self.bytes.is_empty() => {
                match self.excess.checked_sub(1) {
                    Some(excess) => self.excess = excess,
                    None => _ = self.bytes.pop(),
                }
                if let Some(text) = echo {
                    text.put("\x08 \x08");
                }
                return;
            }
            _ => {
                self.has_gap |= key == Key::Lost;
                return;
            }
        };
        self.excess = self.excess.saturating_add(self.bytes.push(byte).is_err().into());
        if let Some(text) = echo {
            text.put_byte(if byte == FOREIGN { b'?' } else { byte });
        }
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        (self.excess, self.has_gap) = (0, false);
    }

    pub fn is_blank(&self) -> bool {
        self.bytes.trim_ascii().is_empty()
    }

    /// The line, if all of it is here.
    pub fn text(&self) -> Result<&[u8], Mistake> {
        if self.has_gap {
            Err(LOST.into())
        } else if self.excess > 0 {
            Err(Mistake::at(MAX_LINE, "the line is too long; the limit is 80 characters"))
        } else {
            Ok(&self.bytes)
        }
    }

    /// The line up to any `#`. A comment may be of any length.
    pub fn statement(&self) -> Result<&[u8], Mistake> {
        match self.bytes.split(|&byte| byte == b'#').next() {
            Some(statement) if statement.len() < self.bytes.len() && !self.has_gap => Ok(statement),
            _ => self.text(),
        }
    }
}

/// Reads a line word by word, and knows where the last word began.
pub(super) struct Words<'a> {
    length: usize,
    rest: &'a [u8],
    offset: usize,
}

impl<'a> Words<'a> {
    pub const fn new(line: &'a [u8]) -> Self {
        Self { length: line.len(), rest: line, offset: 0 }
    }

    /// The next word, which is empty at the end of the line. A `/` is a word of its own.
    pub fn word(&mut self) -> &'a [u8] {
        let rest = self.rest.trim_ascii_start();
        self.offset = self.length - rest.len();
        let letters = rest.iter().take_while(|byte| !matches!(byte, b' ' | b'/')).count();
        let (word, rest) = rest.split_at_checked(letters.max(1)).unwrap_or_default();
        self.rest = rest;
        word
    }

    /// The meaning of the next word, in any letter case, or else this complaint.
    pub fn one_of<T: Copy>(
        &mut self,
        meanings: &[(&str, T)],
        complaint: &'static str,
    ) -> Result<T, Mistake> {
        let word = self.word();
        let found = meanings.iter().find(|(name, _)| word.eq_ignore_ascii_case(name.as_bytes()));
        found.map(|&(_, meaning)| meaning).ok_or(self.mistake(complaint))
    }

    pub fn end(&mut self) -> Result<(), Mistake> {
        self.one_of(&[("", ())], "expected the end of the line")
    }

    /// At the last word.
    pub const fn mistake(&self, cause: &'static str) -> Mistake {
        Mistake::at(self.offset, cause)
    }
}
