//! `day21 spring synth`

use std::{path::PathBuf, slice};

use clap::builder::RangedU64ValueParser;
use day21_core::spring::{Mode, SearchOptions};
use day21_tools::{
    spring::{certificate::Certificate, hulls::HullFile, search::MILLION, synth::synth},
    text::Exit,
};

use super::{certificate, mode};
use crate::{
    input,
    output::{Outcome, Output, StatusLine},
};

const EXAMPLES: &str = "\
Examples:
  day21 spring synth hulls.txt --mode run
  day21 spring synth hulls.txt --mode run --effort 50000 > script.txt
  day21 spring synth hulls.txt --mode run --certificate proof && cadical -q proof/run.cnf
  echo '#####.#..###' | day21 spring synth - --mode walk";

/// Find the shortest script that crosses some hulls
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// One hull a line, with # for ground and . for a hole, or - for standard input
    hulls: PathBuf,

    /// Which sensors the script may read
    #[arg(long, ignore_case = true, value_parser = mode::parser())]
    mode: Mode,

    /// Settle for the best script so far after this many million visits to a cell
    #[arg(long, value_name = "MILLIONS", default_value_t = SearchOptions::new().effort_limit / MILLION)]
    #[arg(value_parser = RangedU64ValueParser::<u64>::new().range(1..=MILLION * MILLION))]
    effort: u64,

    /// Write to this folder a CNF with which any SAT solver confirms that the script is shortest
    #[arg(long, value_name = "DIR")]
    certificate: Option<PathBuf>,
}

pub fn run(args: &Args, out: &mut Output) -> Outcome {
    let file = HullFile::read(&input::read(&args.hulls)?)?;
    out.warn(&file.warnings)?;
    let mut status_line = StatusLine::start();
    let report = synth(&file, args.mode, args.effort * MILLION, move |progress| {
        status_line.show(|| progress.to_string());
        Ok(())
    })?;
    out.report(&report)?;
    if let Some(folder) = &args.certificate {
        let proof = Certificate::new(&report, &file.list()?)?;
        certificate::write(proof, args.mode, folder, slice::from_ref(&args.hulls), out)?;
    }
    Ok(Exit::Done)
}
