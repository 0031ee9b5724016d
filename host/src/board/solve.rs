//! `day21 solve --port`: the board does the work, and its replies become a solver's events.

use day21_core::{
    intcode::FaultKind,
    spring::{DroidError, SearchOptions, SolveError},
};
use day21_link::Reply;
use day21_tools::{
    spring::{
        search::SearchProgress,
        solve::{Event, Fall, Listener, unsolved},
    },
    text::Failure,
};

use super::Board;

// A board is far slower than a desktop, so it gives up sooner.
/// Some 20 times what a real droid needs.
const STEP_LIMIT: u64 = 10_000_000;
/// Some 200 times what a real droid needs, with the proof.
const EFFORT_LIMIT: u64 = 50_000_000;

pub fn run_solver(
    board: &mut Board,
    cells: &[i64],
    prove: bool,
    tell: Listener,
) -> Result<(), Failure> {
    board.upload(cells)?;
    let mut options = SearchOptions::new();
    (options.prove, options.effort_limit) = (prove, EFFORT_LIMIT);
    let relay = |reply: Reply, tell: Listener| event(reply).map_or(Ok(()), tell);
    let mut ended = board.solve_droid(options, STEP_LIMIT, |reply| relay(reply, tell))?;
    while let Some((mode, error)) = ended.take() {
        let failure = unsolved(mode, error, &board.blamed()?, EFFORT_LIMIT);
        tell(Event::Unsolved(match error {
            SolveError::Droid(DroidError::Fault(fault))
                if fault.kind() == FaultKind::MemoryLimit =>
            {
                failure.with_help(board.description().memory_help())
            }
            _ => failure,
        }))?;
        if error.leaves_run_open(mode) {
            ended = board.skip_walk(|reply| relay(reply, tell))?;
        }
    }
    Ok(())
}

fn event(reply: Reply) -> Option<Event> {
    Some(match reply {
        Reply::Fell { mode, script, hull, cell, .. } => {
            Event::Fell(mode, Fall { script, hull, cell })
        }
        Reply::Solved { mode, damage, script, shortest, .. } => {
            Event::Solved { mode, damage, script, shortest }
        }
        Reply::Solving { mode, effort, lower_bound, .. } => {
            let (lower_bound, percent) = (lower_bound.into(), effort / (EFFORT_LIMIT / 100));
            Event::Searching(SearchProgress { mode, lower_bound, best: None, percent })
        }
        _ => return None,
    })
}
