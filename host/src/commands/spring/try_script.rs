//! `day21 spring try`

use std::path::PathBuf;

use day21_tools::{
    intcode::program,
    text::{Exit, Failure},
};

use super::{rule::RuleArgs, trace::PathFlags};
use crate::{
    engine::EngineFlag,
    input,
    output::{Outcome, Output},
};

const EXAMPLES: &str = "\
Examples:
  day21 spring try day21.txt mine.spring
  day21 spring try day21.txt mine.spring --animate --svg fall.svg
  day21 spring try day21.txt '!(A & B & C) & D' --mode run";

/// Run a script or a formula on a droid program, and explain its fall
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The droid (the puzzle input), or - for standard input
    droid: PathBuf,

    #[command(flatten)]
    rule: RuleArgs,

    #[command(flatten)]
    path: PathFlags,

    #[command(flatten)]
    engine: EngineFlag,
}

pub fn run(args: &Args, out: &mut Output) -> Outcome {
    input::refuse_sharing_stdin(&[
        ("the droid", Some(&args.droid)),
        ("the script", Some(&args.rule.script)),
    ])?;
    args.path.check([&args.droid, &args.rule.script], out)?;
    let droid = input::read(&args.droid)?;
    let cells = program::parse(&droid)?;
    let trial = args.rule.read()?.try_on(&mut args.engine.vm()?, &cells);
    // A formula that does not fit is no fault of the droid's.
    let blame = |it: Failure| if it.exit == Exit::No { it } else { it.in_file(&droid.name) };
    args.path.show(trial.map_err(blame)?, out)
}
