//! Boolean formulas over the sensors: reading them, compiling them, and writing them simply.

mod compile;
mod expression;
mod parse;
mod report;
mod simplify;
mod table;
mod token;

pub use parse::parse;
pub use report::compile;
pub(super) use report::{mode_for, read, shortest_script};
pub use simplify::simplify;
pub use table::Table;
