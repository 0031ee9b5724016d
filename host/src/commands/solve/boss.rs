//! The combat half of `day21 solve`.

use day21_tools::{combat::Scenario, text::Exit};

use crate::{
    board::Board,
    commands::combat::status_line,
    output::{Outcome, Output},
};

pub fn solve(
    scenario: &Scenario,
    board: Option<&mut Board>,
    quiet: bool,
    out: &mut Output,
) -> Outcome {
    let solution = match board {
        Some(board) => {
            let answers = board.solve_boss(scenario.boss_for_board()?)?;
            scenario.solved_by_board(answers.map(|answer| Some(answer?.items().collect())))?
        }
        None => scenario.solve(&mut status_line())?,
    };
    if quiet && !out.is_json() {
        out.warn(&solution.warnings)?;
        out.warn(solution.unread_columns.warning().as_slice())?;
        for answer in [solution.cheapest_win, solution.costliest_loss] {
            writeln!(out, "{}", answer.map_or("none".into(), |it| it.total.cost.to_string()))?;
        }
    } else {
        out.report(&solution)?;
    }
    Ok(Exit::Done)
}
