//! The springdroid of 2019, day 21.

mod attempt;
mod built_in;
mod hull;
mod picture;
mod script;
mod search;
mod solver;

pub use attempt::{Attempt, DroidError, Expected, Verdict};
pub use built_in::BUILT_IN_DROID;
pub use hull::{Hull, HullError};
pub use picture::ShortHull;
pub use script::{Gate, Line, Mode, Reading, Register, Script, ScriptFull, Sensor, Source};
pub use search::{NoScript, ScratchFull, Search, SearchEvent, SearchOptions};
pub use solver::{SolveError, Solver, SolverEvent};
