//! The host's side of the link to a board.
//!
//! From the top: `run` and `solve` give a board's results the desktop's form, `client` speaks of
//! programs and jobs, `link` makes each request arrive exactly once, and `port` moves bytes. Tests
//! put a simulated wire in the port's place.

use day21_tools::text::{Exit, Failure};

mod client;
pub mod discover;
mod link;
mod port;
mod render;
mod report;
mod run;
mod solve;
#[cfg(test)]
mod tests;

pub use client::Board;
pub use link::Wire;
pub use port::Port;
pub use report::{Candidate, Description, PortList};
pub use run::run_on_board;
pub use solve::run_solver;

/// A failure of the board or its link.
fn failure(kind: &'static str, message: impl Into<String>) -> Failure {
    Failure::new(Exit::Board, kind, message)
}
