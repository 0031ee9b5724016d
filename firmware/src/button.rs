//! A push button, debounced.

use embedded_hal::digital::InputPin;

/// A contact that was open for less than this was only bouncing.
const SETTLE_MS: u32 = 30;

/// A button that pulls its pin low.
pub struct Button<P> {
    pin: P,
    up_since_ms: Option<u32>,
}

impl<P: InputPin> Button<P> {
    pub const fn new(pin: P) -> Self {
        Self { pin, up_since_ms: None }
    }

    /// Whether it has gone down since the last call. One that is held from reset never has.
    pub fn was_pressed(&mut self, now_ms: u32) -> bool {
        if self.pin.is_low().unwrap_or(false) {
            self.up_since_ms.take().is_some_and(|since| now_ms.wrapping_sub(since) >= SETTLE_MS)
        } else {
            self.up_since_ms.get_or_insert(now_ms);
            false
        }
    }
}
