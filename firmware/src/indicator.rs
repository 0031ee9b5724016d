//! Showing what the board is doing.

use day21_link::Activity;
use embedded_hal::digital::OutputPin;

/// A beat lasts 2⁷ ms: a Cortex-M0 cannot divide.
const BEAT_SHIFT: u32 = 7;

/// What the board is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// It waits for a host or the button.
    Idle,
    /// It is at work. Beats advance about eight times a second, but only while the work does.
    Busy {
        /// The count of beats, which may wrap.
        beat: u32,
    },
}

impl Status {
    pub(crate) fn after(previous: Option<Self>, activity: Activity, now_ms: u32) -> Self {
        match activity {
            Activity::Idle => Self::Idle,
            Activity::Sending => previous.unwrap_or(Self::Idle),
            Activity::Working => Self::Busy { beat: now_ms >> BEAT_SHIFT },
        }
    }
}

/// A light or a display.
pub trait Indicator {
    /// Called whenever the status changes.
    fn show(&mut self, status: Status);
}

/// An LED that a high pin lights: steady when idle, and blinking at work.
pub struct Led<P>(pub P);

impl<P: OutputPin> Indicator for Led<P> {
    fn show(&mut self, status: Status) {
        let lit = match status {
            Status::Idle => true,
            Status::Busy { beat } => beat.is_multiple_of(2),
        };
        self.0.set_state(lit.into()).ok();
    }
}
