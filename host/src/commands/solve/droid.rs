//! The springdroid half of `day21 solve`.

use day21_tools::{
    spring::solve::{self, Event, Solution},
    text::Exit,
};

use super::{args::Args, board::run_solver};
use crate::{
    board::Board,
    commands::spring::certificate,
    output::{Outcome, Output, progress::Progress},
    render::spring::solution::ShownSolution,
};

pub fn solve(cells: &[i64], board: Option<&mut Board>, args: &Args, out: &mut Output) -> Outcome {
    let mut status_line = Progress::start();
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
    for (answer, folder) in solution.answers().zip(args.certificate.iter().cycle()) {
        certificate::write(answer.certificate()?, answer.best.mode, folder, &args.files, out)?;
    }
    error.map_or(Ok(()), Err)?;
    reported?;
    Ok(Exit::Done)
}
