//! `day21 run`

use std::path::PathBuf;

use day21_tools::intcode::{self, Program};

use crate::{
    board::{Board, Port, run_on_board},
    engine::EngineFlag,
    input,
    output::{Outcome, Output},
    runtime::{RunFlags, Terminal},
};

const EXAMPLES: &str = "\
Examples:
  day21 run day09.txt --input 2
  day21 run day02.txt --set 1=12 --set 2=2 --peek 0
  day21 run day25.txt --ascii
  day21 run factorial.s --input 5
  day21 run day09.txt --input 1 --port auto";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The Intcode or assembly file, or - for standard input
    program: PathBuf,

    #[command(flatten)]
    flags: RunFlags,

    /// Run it on the board at this serial port, or auto for the only board attached
    #[arg(long)]
    port: Option<String>,

    #[command(flatten)]
    engine: EngineFlag,
}

pub fn run(Args { program, flags, port, engine }: &Args, out: &mut Output) -> Outcome {
    let (program, options) = (Program::read(&input::read(program)?)?, flags.options()?);
    let mut terminal = Terminal::new(out, flags.format(), flags.input.is_none());
    let report = if let Some(port) = port {
        let mut port = Port::open(port)?;
        let mut board = Board::connect(&mut port)?;
        board.upload(&program.cells)?;
        terminal.start()?;
        let report = run_on_board(&mut board, &program, &options, &mut terminal)?;
        terminal.out.field("board", &board.summary()?)?;
        report
    } else {
        let mut vm = engine.vm()?;
        terminal.start()?;
        intcode::run(&mut vm, &program, &options, &mut terminal)
    };
    terminal.finish(report)
}
