//! `day21 spring cnf`

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use day21_core::spring::{Mode, Script};
use day21_tools::{
    spring::{cnf, hulls::HullFile},
    text::{Exit, printable},
};

use super::mode;
use crate::{
    input,
    output::{Outcome, Output},
};

const EXAMPLES: &str = "\
Examples:
  day21 spring cnf hulls.txt --mode run --lines 5 | cadical -q
  day21 spring cnf hulls.txt --mode walk --lines 3 > claim.cnf";

/// Print DIMACS that is satisfiable exactly when a script of some length crosses some hulls
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// One hull a line, with # for ground and . for a hole, or - for standard input
    hulls: PathBuf,

    /// Which sensors the script may read
    #[arg(long, ignore_case = true, value_parser = mode::parser())]
    mode: Mode,

    /// The most lines that it may have, from 0 to 15
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(0..=Script::MAX_LINES as u64))]
    lines: usize,
}

pub fn run(args: &Args, out: &mut Output) -> Outcome {
    let file = HullFile::read(&input::read(&args.hulls)?)?;
    out.warn(&file.warnings)?;
    let cnf = cnf::encode(&file.list()?, args.mode, args.lines);
    let cnf = cnf.map_err(|failure| failure.in_file(file.name()))?;
    // A certificate lacks this line, so `--certificate` never takes this output for its own.
    writeln!(out, "c The hulls are those of {}.", printable(file.name()))?;
    out.report(&cnf)?;
    Ok(Exit::Done)
}
