//! Tells a person's Enter from the board's own text, which some ports send back.
//!
//! A Linux port echoes under `cat`, and for a moment whenever it is opened. So while the board's
//! text may be coming back, a line end counts only if no other text is near it.

use super::keyboard::{Key, Keyboard};

/// The longest that an echo takes to return.
const ROUND_TRIP_MS: u32 = 1000;
/// The longest that a busy desktop holds up one part of an echoed line.
const GAP_MS: u32 = 250;

#[derive(Default)]
pub(super) struct EchoFilter {
    /// When the board last had text to send.
    pub sent_ms: Option<u32>,
    /// When it last received text, other than a line end.
    heard_ms: Option<u32>,
}

impl EchoFilter {
    /// Drops keys up to an Enter that someone has pressed, and says whether there was one.
    pub fn take_enter(&mut self, keyboard: &mut Keyboard, now_ms: u32) -> bool {
        let within = |ms, time: Option<u32>| time.is_some_and(|at| now_ms.wrapping_sub(at) < ms);
        while let Some(key) = keyboard.next_key() {
            if let Key::Byte(_) = key {
                self.heard_ms = Some(now_ms);
            } else if key == Key::Enter {
                let is_amid_text = within(GAP_MS, self.heard_ms) || keyboard.has_text();
                if !(is_amid_text && within(ROUND_TRIP_MS, self.sent_ms)) {
                    return true;
                }
            }
        }
        false
    }
}
