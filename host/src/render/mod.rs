//! The text of each report, for a person at a terminal.

mod combat;
mod intcode;
pub mod spring;
