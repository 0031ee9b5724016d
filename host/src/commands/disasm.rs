//! `day21 disasm`

use std::path::PathBuf;

use day21_tools::{
    intcode::{disasm, program},
    text::Exit,
};

use crate::{
    input,
    output::{Outcome, Output},
};

const EXAMPLES: &str = "\
Examples:
  day21 disasm input.txt
  day21 disasm input.txt | day21 asm -";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The Intcode file, or - for standard input
    program: PathBuf,
}

pub fn run(args: &Args, out: &mut Output) -> Outcome {
    out.report(&disasm::disassemble(&program::parse(&input::read(&args.program)?)?))?;
    Ok(Exit::Done)
}
