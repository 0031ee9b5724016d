//! The springdroid half of `day21 solve`.

use day21_tools::{
    spring::solve::{self, Event, Solution},
    text::Exit,
};

use super::args::Args;
use crate::{
    board::{Board, run_solver},
    commands::spring::certificate,
    output::{Outcome, Output, StatusLine},
    render::spring::solution::ShownSolution,
};

pub fn solve(cells: &[i64], board: Option<&mut Board>, args: &Args, out: &mut Output) -> Outcome {
    let mut status_line = StatusLine::start();
    let watch = move |event: &Event| {
        if let Event::Searching(progress) = event {
            status_line.show(|| progress.to_string());
        }
        Ok(())
    };
    let prove = args.wants_proof();
    let mut solution = match board {
        Some(board) => Solution::gather(prove, |tell| run_solver(board, cells, prove, tell), watch),
        None => solve::solve(&mut args.engine.vm()?, cells, watch),
    };
    let error = solution.error.take();
    let reported = out.report(&ShownSolution { solution: &solution, detail: args.detail() });
    if let Some(folder) = &args.certificate {
        certificate::write_for_droid(&solution, folder, &args.files, out)?;
    }
    error.map_or(Ok(()), Err)?;
    reported?;
    Ok(Exit::Done)
}
