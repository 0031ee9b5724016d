//! `day21 solve`

mod args;
mod boss;
mod droid;

use std::{io, path::Path};

use day21_core::spring::BUILT_IN_DROID;
use day21_tools::{
    combat::Scenario,
    intcode::program,
    puzzle::Puzzle,
    text::{Exit, Failure, Warning, printable},
};

pub use self::args::Args;
use crate::{
    board::{Board, Port},
    input,
    output::{Outcome, Output, style::HEADING},
};

enum Input {
    Droid(Vec<i64>),
    Boss(Scenario),
}

pub fn run(args: &Args, out: &mut Output) -> Outcome {
    let mut port = args.port.as_deref().map(Port::open).transpose()?;
    let built_in = args.files.is_empty().then(built_in).into_iter().flatten();
    let puzzles = built_in.map(Ok).chain(args.files.iter().map(|path| read(path)));
    let (mut worst, mut droids) = (Exit::Done, 0);
    for (index, puzzle) in puzzles.enumerate() {
        if index > 0 && !args.quiet {
            writeln!(out)?;
        }
        let outcome = puzzle.and_then(|(name, puzzle)| {
            announce(&name, &puzzle, args.quiet, out)?;
            droids += usize::from(matches!(puzzle, Input::Droid(_)));
            if matches!(puzzle, Input::Droid(_)) && droids > 1 && args.certificate.is_some() {
                let failure = Failure::usage("a folder holds the certificates of only one droid");
                return Err(failure.in_file(&name).with_help("solve each droid by itself"));
            }
            let outcome = solve(&puzzle, port.as_mut(), args, out);
            // A broken link is not the file's fault.
            outcome.map_err(|why| if why.exit == Exit::Board { why } else { why.in_file(&name) })
        });
        worst = worst.max(out.conclude(outcome));
        // With the link or standard output broken, no later result could be told.
        if worst == Exit::Board || out.flush().is_err() {
            break;
        }
    }
    if args.certificate.is_some() && droids == 0 && worst == Exit::Done {
        out.warn(&[Warning::new("no certificate is written: only a droid's scripts have one")])?;
    }
    Ok(worst)
}

fn solve(puzzle: &Input, port: Option<&mut Port>, args: &Args, out: &mut Output) -> Outcome {
    let mut board = port.map(|port| Board::connect(port)).transpose()?;
    let outcome = match puzzle {
        Input::Droid(cells) => droid::solve(cells, board.as_mut(), args, out)
            .map_err(|failure| program::explain_cut_short(failure, cells)),
        Input::Boss(scenario) => boss::solve(scenario, board.as_mut(), args.quiet, out),
    };
    if let Some(board) = &mut board
        && !outcome.as_ref().is_err_and(|failure| failure.exit == Exit::Board)
    {
        out.field("board", &board.summary()?)?;
    }
    outcome
}

fn built_in() -> [(String, Input); 2] {
    let droid = Input::Droid(BUILT_IN_DROID.iter().map(|&cell| cell.into()).collect());
    [("built-in droid".into(), droid), ("built-in boss".into(), Input::Boss(Scenario::default()))]
}

fn read(path: &Path) -> Result<(String, Input), Failure> {
    let source = input::read(path)?;
    let name = source.name.clone();
    let puzzle = match Puzzle::of(&source)? {
        Puzzle::Springdroid => Input::Droid(program::parse(&source)?),
        Puzzle::Combat => Input::Boss(Scenario::from_file(source)?),
    };
    Ok((name, puzzle))
}

fn announce(name: &str, puzzle: &Input, quiet: bool, out: &mut Output) -> io::Result<()> {
    let (key, title) = match puzzle {
        Input::Droid(_) => (Puzzle::Springdroid, "springdroid (2019, day 21)"),
        Input::Boss(_) => (Puzzle::Combat, "combat (2015, day 21)"),
    };
    out.field("puzzle", &key)?;
    if quiet { Ok(()) } else { writeln!(out, "{HEADING}{}: {title}{HEADING:#}", printable(name)) }
}
