//! `day21 spring try`

use std::path::PathBuf;

use day21_tools::{
    intcode::program,
    spring::script::{self, ScriptFile},
};

use super::trace::Display;
use crate::{
    engine::EngineFlag,
    input,
    output::{Outcome, Output},
};

const EXAMPLES: &str = "\
Examples:
  day21 spring try day21.txt mine.spring
  day21 spring try day21.txt mine.spring --animate --svg fall.svg
  day21 spring compile '!(A & B & C) & D' | day21 spring try day21.txt -";

/// Run a script on a droid program, and explain its fall
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The droid (the puzzle input), or - for standard input
    droid: PathBuf,

    /// The script file, or - for standard input
    script: PathBuf,

    #[command(flatten)]
    display: Display,

    #[command(flatten)]
    engine: EngineFlag,
}

pub fn run(args: &Args, out: &mut Output) -> Outcome {
    input::refuse_sharing_stdin(&[
        ("the droid", Some(&args.droid)),
        ("the script", Some(&args.script)),
    ])?;
    args.display.check([&args.droid, &args.script], out)?;
    let droid = input::read(&args.droid)?;
    let cells = program::parse(&droid).map_err(|failure| match ScriptFile::read(&droid, None) {
        Ok(file) if !file.script.lines().is_empty() => {
            failure.with_help("give the droid before the script")
        }
        _ => failure,
    })?;
    let file = ScriptFile::read(&input::read(&args.script)?, None)?;
    let trial = script::try_on(&file, &mut args.engine.vm()?, &cells);
    args.display.show(trial.map_err(|failure| failure.in_file(&droid.name))?, out)
}
