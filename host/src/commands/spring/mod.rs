//! `day21 spring`

pub mod certificate;
mod check;
mod cnf;
mod compare;
mod compile;
mod droid;
mod mode;
mod rule;
mod synth;
mod trace;
mod try_script;

use crate::output::{Outcome, Output};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Compile(compile::Args),
    Check(check::Args),
    Trace(trace::Args),
    Compare(compare::Args),
    Synth(synth::Args),
    Cnf(cnf::Args),
    Try(try_script::Args),
    Droid(droid::Args),
}

pub fn run(args: &Args, out: &mut Output) -> Outcome {
    match &args.command {
        Command::Compile(args) => compile::run(args, out),
        Command::Check(args) => check::run(args, out),
        Command::Trace(args) => trace::run(args, out),
        Command::Compare(args) => compare::run(args, out),
        Command::Cnf(args) => cnf::run(args, out),
        Command::Synth(args) => synth::run(args, out),
        Command::Try(args) => try_script::run(args, out),
        Command::Droid(args) => droid::run(args, out),
    }
}
