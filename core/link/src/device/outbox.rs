//! The bytes on their way out: one reply, or one passage of text.

use core::fmt;

use crate::wire::{Envelope, MAX_FRAME, Reply};

const CAPACITY: usize = 256;
const _: () = assert!(CAPACITY >= MAX_FRAME);

pub(super) struct Outbox {
    bytes: [u8; CAPACITY],
    length: usize,
    sent: usize,
    /// Whether the text so far, sent or not, has left a line open.
    is_mid_line: bool,
}

impl Outbox {
    pub const fn new() -> Self {
        Self { bytes: [0; CAPACITY], length: 0, sent: 0, is_mid_line: false }
    }

    pub fn unsent(&self) -> &[u8] {
        self.bytes.get(self.sent..self.length).unwrap_or_default()
    }

    pub fn mark_sent(&mut self, count: usize) {
        self.sent += count.min(self.unsent().len());
    }

    pub fn clear(&mut self) {
        (self.length, self.sent) = (0, 0);
    }

    /// Replaces the content, sent or not.
    pub fn put_reply(&mut self, envelope: Envelope, reply: &Reply) {
        (self.length, self.sent) = (reply.encode(envelope, &mut self.bytes).unwrap_or(0), 0);
    }

    /// Sends the content once more, unless it is still on its way.
    pub fn resend(&mut self) {
        if self.unsent().is_empty() {
            self.sent = 0;
        }
    }

    /// Appends a byte of text, with the line end that a terminal needs.
    pub fn put_byte(&mut self, byte: u8) {
        self.is_mid_line = byte != b'\n';
        for byte in (byte == b'\n').then_some(b'\r').into_iter().chain([byte]) {
            debug_assert!(self.length < CAPACITY, "each passage is written to fit");
            if let Some(place) = self.bytes.get_mut(self.length) {
                *place = byte;
                self.length += 1;
            }
        }
    }

    pub fn put(&mut self, text: &str) {
        text.bytes().for_each(|byte| self.put_byte(byte));
    }

    /// Ends the line of text, if one is open.
    pub fn fresh_line(&mut self) {
        if self.is_mid_line {
            self.put_byte(b'\n');
        }
    }

    /// What `write!` calls. Unlike the trait's, it has no error to return.
    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        fmt::write(self, text).ok();
    }
}

impl fmt::Write for Outbox {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.put(text);
        Ok(())
    }
}
