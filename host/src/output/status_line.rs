//! A status line on standard error for work that turns out to be slow.
//!
//! A progress-bar crate would link the maths library, and loading that costs a tiny run a tenth of
//! its time.

use std::{
    io::Write,
    time::{Duration, Instant},
};

use anstream::ColorChoice;

const QUIET_START: Duration = Duration::from_secs(1);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);
const CLEAR_LINE: &str = "\r\x1b[K";
/// A message that wrapped could not be cleared.
const WRAP_OFF: &str = "\x1b[?7l";
const WRAP_ON: &str = "\x1b[?7h";

/// Shows nothing for the first second, or where there are no colours. Dropping it clears the line.
pub struct StatusLine {
    next_draw: Instant,
    is_shown: bool,
}

impl StatusLine {
    pub fn start() -> Self {
        Self { next_draw: Instant::now() + QUIET_START, is_shown: false }
    }

    pub fn show(&mut self, message: impl FnOnce() -> String) {
        if Instant::now() >= self.next_draw {
            self.next_draw = Instant::now() + REDRAW_INTERVAL;
            self.is_shown = true;
            draw(&message());
        }
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        if self.is_shown {
            draw("");
        }
    }
}

fn draw(message: &str) {
    let mut stderr = anstream::stderr();
    if stderr.is_terminal() && stderr.current_choice() != ColorChoice::Never {
        let _ = stderr.write_all(format!("{CLEAR_LINE}{WRAP_OFF}{message}{WRAP_ON}").as_bytes());
    }
}
