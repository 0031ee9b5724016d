//! The springdroid of 2019, day 21.
//!
//! [`solve`] takes the puzzle input and gives both answers, each with the shortest script:
//!
//! ```
//! use day21_core::spring;
//!
//! let droid = spring::solve(spring::BUILT_IN_DROID_TEXT)?; // or `include_str!("input.txt")`
//! assert_eq!((droid.walk.damage, droid.run.damage), (472_748_623, 521_839_212));
//! println!("{}", droid.run.script);
//! # Ok::<(), spring::Unsolved>(())
//! ```
//!
//! A [`Script`] of your own needs no droid to be tried on a [`Hull`]:
//!
//! ```
//! use day21_core::spring::{Hull, Script};
//!
//! let script: Script = "NOT A J\nAND D J".parse()?;
//! assert_eq!(Hull::new("##...#")?.fall(&script), None);
//! assert_eq!(Hull::new("###.##.#")?.fall(&script), Some(3));
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```
//!
//! Underneath, these borrow their storage, work on a budget and can be resumed:
//!
//! | type | job |
//! |---|---|
//! | [`Attempt`] | tries one script on a droid |
//! | [`Search`] | finds the shortest script for some hulls |
//! | [`Solver`] | solves a droid with those two, learning a hull from each fall |

mod attempt;
mod built_in;
mod hull;
mod parse;
mod picture;
mod puzzle;
mod script;
mod search;
mod solver;

pub use attempt::{Attempt, DroidError, Expected, Verdict};
pub use built_in::{BUILT_IN_DROID, BUILT_IN_DROID_TEXT};
pub use hull::{Hull, HullError};
pub use parse::ScriptError;
#[doc(hidden)]
pub use parse::{ScriptParser, WrongWord};
pub use picture::ShortHull;
pub use puzzle::{Answer, Solution, Unsolved, solve};
pub use script::{Gate, Line, Mode, Reading, Register, Script, ScriptFull, Sensor, Source};
pub use search::{NoScript, ScratchFull, Search, SearchEvent, SearchOptions};
pub use solver::{SolveError, Solver, SolverEvent};
