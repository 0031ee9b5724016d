//! A run on a board.

use day21_core::intcode::FaultKind;
use day21_link::RunState;
use day21_tools::{
    intcode::{Console, InputQueue, Options, Program, RunReport, limits::step_limit},
    text::{Exit, Failure},
};

use super::Board;

/// Runs the uploaded program. It fails, with no report, only if the board or its link does.
pub fn run_on_board(
    board: &mut Board,
    program: &Program,
    options: &Options,
    console: &mut impl Console,
) -> Result<RunReport, Failure> {
    let (mut steps, mut pc) = (0, 0);
    let ended = board.load(options).and_then(|()| {
        let ended = execute(board, (&mut steps, &mut pc), options, console);
        ended.map_err(|failure| program.locate(failure, pc))
    });
    let failure = match ended {
        Err(failure) if failure.exit == Exit::Board => return Err(failure),
        ended => ended.err(),
    };
    let peeks = options.peeks.iter().map(|&at| Ok((at, board.peek(at)?)));
    let peek = peeks.collect::<Result<_, Failure>>()?;
    Ok(RunReport { steps, peek, failure })
}

fn execute(
    board: &mut Board,
    (steps, pc): (&mut u64, &mut u64),
    options: &Options,
    console: &mut impl Console,
) -> Result<(), Failure> {
    let (mut ran, mut inputs) = (board.resume([])?, InputQueue::new(&options.inputs));
    loop {
        (*steps, *pc) = (ran.steps, ran.pc);
        ran.outputs.iter().try_for_each(|&value| console.output(value))?;
        console.progress(ran.steps)?;
        ran = match ran.state {
            RunState::NeedsInput => board.resume(inputs.waiting(ran.pc, || console.input())?)?,
            RunState::Halted => return Ok(()),
            RunState::StepLimit => return Err(step_limit(ran.steps, ran.pc)),
            RunState::Faulted(fault) if fault.kind() == FaultKind::MemoryLimit => {
                return Err(Failure::from(fault).with_help(board.description().memory_help()));
            }
            RunState::Faulted(fault) => return Err(options.advise_on_overflow(fault)),
            _ => board.resume([])?,
        };
    }
}
