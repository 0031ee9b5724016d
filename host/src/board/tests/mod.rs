//! The real client against the real session, through links and flash that fail.

mod cable;
mod power;
mod puzzles;
mod rig;

use day21_link::RunState;
use day21_tools::{intcode::Options, text::Failure};

use super::{Board, Wire};

/// Outputs three times each input, until one is zero.
const TRIPLE: [i64; 16] = [3, 15, 1006, 15, 14, 1002, 15, 3, 15, 4, 15, 1105, 1, 0, 99, 0];
const ENDLESS: [i64; 3] = [1105, 1, 0];

/// A program of about this many cells that outputs the sum of its data, and that sum.
fn summing(seed: u64, cells: usize) -> (Vec<i64>, i64) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let data: Vec<_> = (0..cells).map(|_| rng.i64(-9999..9999)).collect();
    let end = 19 + i64::try_from(cells).unwrap();
    let code = [1, 18, 19, 18, 1001, 2, 1, 2, 1007, 2, end, 2190, 1005, 2190, 0, 4, 18, 99, 0];
    ([&code, &data[..]].concat(), data.iter().sum())
}

/// Runs a program to its end in a new session, and returns its outputs and its steps.
fn run(wire: &mut dyn Wire, program: &[i64], inputs: &[i64]) -> Result<(Vec<i64>, u64), Failure> {
    let mut board = start(wire, program)?;
    let (mut inputs, mut outputs) = (inputs.iter().copied(), Vec::new());
    let mut ran = board.resume([])?;
    loop {
        outputs.append(&mut ran.outputs);
        ran = match ran.state {
            RunState::Running => board.resume([])?,
            RunState::NeedsInput => board.resume(&mut inputs)?,
            RunState::Halted => return Ok((outputs, ran.steps)),
            other => panic!("{other:?}"),
        };
    }
}

fn start<'w>(wire: &'w mut dyn Wire, program: &[i64]) -> Result<Board<'w>, Failure> {
    let mut board = Board::connect(wire)?;
    board.upload(program)?;
    board.load(&Options::default())?;
    Ok(board)
}
