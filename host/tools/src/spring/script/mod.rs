//! A person's own script or formula: reading it, judging it, and showing why it falls.

mod check;
mod compare;
mod file;
mod instruction;
mod lint;
mod path;
mod rule;
mod shortest_hull;
mod spare;
mod statement;
mod svg;
mod trial;

pub use check::{Check, Falls};
pub use compare::{Comparison, Side, compare};
pub use file::ScriptFile;
pub use path::{Decision, DroidPath, LineResult, line_by_line, view};
pub use rule::Rule;
pub use trial::Trial;

pub use self::svg::svg;
