//! `day21 run`

use std::path::PathBuf;

use day21_core::intcode::{Machine, Memory, Stop};

use crate::{
    failure::{Exit, Outcome},
    input::intcode,
    output::Output,
    runtime::{Inputs, Printer, RunFlags, Storage, input_exhausted, step_limit},
};

/// Output is flushed this often, so that it streams without a system call for each value.
const STEPS_BETWEEN_FLUSHES: u64 = 1 << 22;

const EXAMPLES: &str = "\
Examples:
  day21 run day09.txt --input 2
  day21 run day02.txt --set 1=12 --set 2=2 --peek 0
  day21 run day25.txt --ascii";

/// Run any Intcode program
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The Intcode file, or - for standard input
    program: PathBuf,

    #[command(flatten)]
    flags: RunFlags,
}

pub fn run(Args { program, flags }: &Args, out: &mut Output) -> Outcome {
    let program = intcode::read(program)?;
    let mut inputs = Inputs::new(flags)?;
    let mut storage = Storage::new(flags.memory_cells());
    let mut machine = storage.machine();

    let mut printer = Printer::start(flags.ascii, out)?;
    let outcome = flags.load(&mut machine, &program).and_then(|()| {
        execute(&mut machine, flags.max_steps.unwrap_or(u64::MAX), &mut inputs, &mut printer, out)
    });
    let peeks: Vec<_> = flags.peek.iter().map(|&at| (at, machine.memory().read(at))).collect();
    printer.finish(machine.registers().steps, &peeks, out)?;
    outcome
}

fn execute(
    machine: &mut Machine<impl Memory>,
    max_steps: u64,
    inputs: &mut Inputs,
    printer: &mut Printer,
    out: &mut Output,
) -> Outcome {
    let mut fuel = 0;
    loop {
        match machine.run(&mut fuel)? {
            Stop::Output(value) => printer.output(value, out)?,
            Stop::NeedsInput => match inputs.next(out)? {
                Some(value) => machine.set_input(value),
                None => return Err(input_exhausted(machine.registers().pc)),
            },
            Stop::Halted => return Ok(Exit::Done),
            Stop::OutOfFuel => {
                out.flush()?;
                fuel = STEPS_BETWEEN_FLUSHES.min(max_steps - machine.registers().steps);
                if fuel == 0 {
                    return Err(step_limit(max_steps, machine.registers().pc));
                }
            }
        }
    }
}
