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
use crate::text::{Failure, Source};

/// [`Rule::check`]
pub fn check(file: &ScriptFile, hulls: Option<&Source>) -> Result<Check, Failure> {
    Rule::from(file.clone()).check(hulls)
}

/// [`Rule::trace`]
pub fn trace(file: &ScriptFile, hull: &Source) -> Result<Trial, Failure> {
    Rule::from(file.clone()).trace(hull)
}

/// [`Rule::try_on`]
pub fn try_on(file: &ScriptFile, vm: &mut day21_vm::Vm, droid: &[i64]) -> Result<Trial, Failure> {
    Rule::from(file.clone()).try_on(vm, droid)
}
