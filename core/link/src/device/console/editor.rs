//! The line being typed.
//!
//! It edits only at the end, so that it needs no escape sequences and suits any terminal. The
//! `no_std` editors noline and embedded-cli both send them.

use super::mistake::{LOST, Mistake};
use crate::device::{keyboard::Key, outbox::Outbox};

const MAX_LINE: usize = 80;
/// Stands for a character that is not ASCII.
pub(super) const FOREIGN: u8 = 0xFF;
/// A byte order mark with nothing before it on the line, as at the start of a pasted file.
const LEADING_MARK: u32 = 0x00EF_BBBF;

#[derive(Default)]
pub(super) struct Editor {
    bytes: heapless::Vec<u8, MAX_LINE>,
    /// How many more were typed than fit.
    excess: usize,
    has_gap: bool,
    /// The last four bytes that came for this line.
    latest: u32,
}

impl Editor {
    /// Applies a key other than Enter, and writes what the terminal should show of it.
    pub fn edit(&mut self, mut key: Key, echo: Option<&mut Outbox>) {
        if let Key::Byte(byte) = key {
            self.latest = self.latest << 8 | u32::from(byte);
            if self.latest == LEADING_MARK {
                key = Key::Backspace;
            }
        }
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
        (self.excess, self.has_gap, self.latest) = (0, false, 0);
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
