//! `day21 debug`

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use day21_tools::{
    intcode::{
        Program,
        debug::{Command, Session},
    },
    text::Failure,
};

use crate::{
    engine::EngineFlag,
    input,
    output::{Outcome, Output},
    runtime::{RunFlags, Shell, Terminal},
};

const INPUT_HELP: &str = "The first inputs, such as 1,-2,3; `input` and `text` add more. \
    With -c and none of these, inputs are read from standard input";

const EXAMPLES: &str = "\
Examples:
  day21 debug input.txt --ascii
  day21 debug day02.txt --set 1=12 -c continue -c 'who 0'
  day21 debug day09.txt --input 2 -c continue -c profile
  day21 debug hanoi.s -c 'break move' -c continue -c backtrace
  day21 debug input.txt -c help";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("input", |arg| arg.help(INPUT_HELP)))]
pub struct Args {
    /// The Intcode or assembly file, or - for standard input
    program: PathBuf,

    /// Run this command instead of prompting (repeatable); `help` lists them
    #[arg(short, long = "command", value_name = "COMMAND")]
    commands: Vec<String>,

    #[command(flatten)]
    flags: RunFlags,

    #[command(flatten)]
    engine: EngineFlag,
}

pub fn run(Args { program, commands, flags, engine }: &Args, out: &mut Output) -> Outcome {
    let script: Vec<_> = commands.iter().map(|it| Command::parse(it)).collect::<Result<_, _>>()?;
    if program == "-" && script.is_empty() {
        return Err(Failure::usage("standard input cannot hold both the program and the commands")
            .with_help("name a file, or give the commands with -c"));
    }
    let program = Program::read(&input::read(program)?)?;
    let session = Session::new(engine.vm()?, program, flags.options()?)?;

    // Standard input is the program's only where commands neither come from it nor replace it.
    let feeds_itself = script.iter().any(|command| matches!(command, Command::Input(_)));
    let reads_stdin = !script.is_empty() && !feeds_itself && flags.input.is_none();
    let mut shell = Shell { session, terminal: Terminal::new(out, flags.format(), reads_stdin) };
    let exit = if !script.is_empty() {
        shell.script(script.into_iter().map(Ok))?
    } else if io::stdin().is_terminal() {
        shell.prompt()?
    } else {
        shell.piped_script()?
    };
    if !flags.peek.is_empty() {
        shell.terminal.start()?;
        shell.terminal.finish(shell.session.report())?;
    }
    Ok(exit)
}
