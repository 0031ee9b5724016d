//! `day21 drive`

use std::path::PathBuf;

use day21_tools::{
    intcode::{Program, drive::Driver},
    text::{Exit, Failure},
};

use crate::{
    input::{self, stdin},
    output::{Outcome, Output},
    runtime::LimitFlags,
};

const DETAILS: &str = r#"Each line of standard input is a request, and gets one line in reply:
  machine    a name; a new one starts as the fresh program
  from       first make this machine a copy of that one
  set        {"ADDRESS": value}, before the run
  input      numbers to add to its inputs
  text       text to add to its inputs
  max_steps  a limit for this request
  peek       addresses to read after the run
  drop       true to forget the machine

Example:
  echo '{"machine": "a", "input": [0, -1]}' | day21 drive day23.txt"#;

#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub struct Args {
    /// The Intcode or assembly file
    program: PathBuf,

    #[command(flatten)]
    limits: LimitFlags,

    /// The most memory that all machines and their replies may take together
    #[arg(long, value_name = "MIB", default_value = "1024")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    max_total_memory: u32,
}

pub fn run(Args { program, limits, max_total_memory }: &Args, _: &mut Output) -> Outcome {
    input::refuse_sharing_stdin(&[
        ("the program", Some(program)),
        ("the requests", Some("-".as_ref())),
    ])?;
    let program = Program::read(&input::read(program)?)?;
    let limit_bytes = (*max_total_memory as usize).saturating_mul(1 << 20);
    let mut driver = Driver::new(program, limits.options(), limit_bytes)?;
    let mut replies = Output::new(true);
    for line in stdin::Lines::default() {
        let reply = match line {
            Ok(line) if line.trim_ascii().is_empty() => continue,
            Err(failure) if failure.kind == "io" => return Err(failure),
            line => line.and_then(|line| driver.serve(&line)),
        };
        if let Ok(reply) = &reply {
            replies.report(reply)?;
        }
        let failure: Option<Failure> = reply.map_or_else(Some, |reply| reply.report.failure);
        failure.iter().try_for_each(|failure| replies.field("error", failure))?;
        replies.conclude(Ok(Exit::Done));
        // A client that has gone ends the work.
        replies.flush()?;
    }
    Ok(Exit::Done)
}
