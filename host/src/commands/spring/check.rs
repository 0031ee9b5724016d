//! `day21 spring check`

use std::path::PathBuf;

use day21_tools::text::Exit;

use super::rule::RuleArgs;
use crate::{
    input,
    output::{Outcome, Output},
    render::spring::ListedCheck,
};

/// How many falls the text lists without `--all`.
const FALLS_SHOWN: usize = 10;

const EXAMPLES: &str = "\
Examples:
  day21 spring check mine.spring
  day21 spring check mine.spring --hulls hulls.txt --all
  day21 spring check '!A | !C & D' --mode run";

/// Find a script's mistakes, its formula, and the hulls on which it falls
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    rule: RuleArgs,

    /// Try these hulls, one a line [default: the puzzle's 7 for WALK or 160 for RUN]
    #[arg(long, value_name = "FILE")]
    hulls: Option<PathBuf>,

    /// List every fall, not only the first ten
    #[arg(long)]
    all: bool,
}

pub fn run(args: &Args, out: &mut Output) -> Outcome {
    input::refuse_sharing_stdin(&[
        ("the script", Some(&args.rule.script)),
        ("the hulls", args.hulls.as_deref()),
    ])?;
    let rule = args.rule.read()?;
    let hulls = args.hulls.as_deref().map(input::read).transpose()?;
    let check = &rule.check(hulls.as_ref())?;
    out.report(&ListedCheck { check, shown: if args.all { usize::MAX } else { FALLS_SHOWN } })?;
    Ok(if check.crossed == check.total { Exit::Done } else { Exit::No })
}
