//! The springdroid of 2019, day 21.

mod built_in;
mod hull;
mod script;

pub use built_in::BUILT_IN_DROID;
pub use hull::{Hull, HullError};
pub use script::{Gate, Line, Mode, Reading, Register, Script, ScriptFull, Sensor, Source};
