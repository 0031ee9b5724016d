//! The `day21` command line.

mod asm;
mod board;
mod combat;
mod commands;
mod debug;
mod disasm;
mod droid;
mod failure;
mod formula;
mod input;
mod output;
mod runtime;
mod search;
mod workbench;

use std::process::ExitCode;

use clap::Parser;

use crate::{commands::Cli, failure::Failure, output::Output};

fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| {
        if error.use_stderr() && std::env::args_os().any(|word| word == "--json") {
            Output::new(true).report_as_json(&Failure::from(&error));
        }
        error.exit()
    });
    let mut out = Output::new(cli.json);
    let outcome = cli.command.run(&mut out);
    ExitCode::from(out.conclude(outcome) as u8)
}
