//! `day21 spring compile`

use std::path::Path;

use day21_core::spring::Mode;
use day21_tools::{
    spring::formula,
    text::{Exit, Source},
};

use super::mode;
use crate::{
    input,
    output::{Outcome, Output},
};

const EXAMPLES: &str = r"Examples:
  day21 spring compile '!(A & B & C) & D'
  day21 spring compile '(not a or not c) and d' --mode run
  day21 spring compile '\neg A \lor (D \land \neg C)' > mine.spring";

/// Turn a Boolean formula into the shortest script
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// When to jump, from the sensors A to I and ! & | xor (or not, and, or); - for standard input
    formula: String,

    /// The script's last line [default: walk, unless the formula needs a sensor past D]
    #[arg(long, ignore_case = true, value_parser = mode::parser())]
    mode: Option<Mode>,
}

pub fn run(args: &Args, out: &mut Output) -> Outcome {
    let source = match args.formula.as_str() {
        "-" => input::read(Path::new("-"))?,
        text => Source::new("formula", text),
    };
    out.report(&formula::compile(&source, args.mode)?)?;
    Ok(Exit::Done)
}
