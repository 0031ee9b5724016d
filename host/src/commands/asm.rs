//! `day21 asm`

use std::path::{Path, PathBuf};

use day21_tools::{
    intcode::asm::{self, Assembly},
    text::Exit,
};

use crate::{
    input,
    output::{Outcome, Output, file},
};

const EXAMPLES: &str = "\
Examples:
  day21 asm countdown.s -o countdown.txt
  day21 asm hello.s | day21 run - --ascii";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The assembly file, or - for standard input
    source: PathBuf,

    /// Write the program to this file instead of printing it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(Args { source, output }: &Args, out: &mut Output) -> Outcome {
    file::refuse_overwriting_input(output.as_deref(), [source])?;
    deliver(&asm::assemble(&input::read(source)?)?, output.as_deref(), out)
}

/// Prints a program, or writes it to a file. JSON has its cells either way.
pub fn deliver(assembly: &Assembly, path: Option<&Path>, out: &mut Output) -> Outcome {
    let path = path.filter(|&path| path != "-");
    if let Some(path) = path {
        let mut text = String::new();
        for piece in assembly.text() {
            text.try_reserve(piece.len())?;
            text.push_str(&piece);
        }
        file::write(path, text.as_bytes())?;
    }
    if path.is_none() || out.is_json() {
        out.report(assembly)?;
    }
    Ok(Exit::Done)
}
