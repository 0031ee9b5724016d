//! The console, used through a serial port that keeps a real one's timing.

mod commands;
mod echo;
mod editing;
mod manual;
mod pasting;
mod sharing;
mod storing;
mod terminal;
mod uart;

use day21_core::spring::BUILT_IN_DROID;

/// Outputs three times each input, for ever.
const TRIPLE: &str = "3,12,1002,12,3,12,4,12,1105,1,0";
/// Outputs each input, for ever.
const ECHO: &str = "3,7,4,7,1105,1,0";
const ENDLESS: &str = "1105,1,0";

fn droid() -> String {
    BUILT_IN_DROID.iter().map(i32::to_string).collect::<Vec<_>>().join(",")
}
