//! `day21 spring compare`

use std::path::PathBuf;

use day21_tools::{spring::script::compare, text::Exit};

use super::rule;
use crate::{
    input,
    output::{Outcome, Output},
};

const EXAMPLES: &str = "\
Examples:
  day21 spring compare '!(A & B & C) & D' '!(A & B & C) & C'
  day21 spring compare mine.spring '!(A & B & C) & D & (E | H)'";

/// Find whether two formulas or scripts jump at the same times
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file with a script or a formula, - for standard input, or the formula itself
    x: PathBuf,

    /// Another
    y: PathBuf,
}

pub fn run(args: &Args, out: &mut Output) -> Outcome {
    input::refuse_sharing_stdin(&[("one rule", Some(&args.x)), ("the other", Some(&args.y))])?;
    let comparison =
        compare(&[rule::read(&args.x, "first", None)?, rule::read(&args.y, "second", None)?]);
    out.report(&comparison)?;
    Ok(if comparison.same { Exit::Done } else { Exit::No })
}
