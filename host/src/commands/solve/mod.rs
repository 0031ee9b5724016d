//! `day21 solve`

mod boss;
mod droid;

use std::path::{Path, PathBuf};

use day21_core::spring::BUILT_IN_DROID;

use crate::{
    failure::{Exit, Outcome},
    input::{Source, intcode},
    output::{
        Output,
        style::{HEADING, printable},
    },
};

/// Answer both parts of either day 21 puzzle
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  day21 solve\n  day21 solve droid.txt boss.txt --json")]
pub struct Args {
    /// Puzzle inputs, or - for standard input [default: the built-in droid and boss]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

enum Puzzle {
    Droid(Vec<i64>),
    Boss(boss::Boss),
}

pub fn run(args: &Args, out: &mut Output) -> Outcome {
    let mut worst = Exit::Done;
    if args.files.is_empty() {
        let droid = Puzzle::Droid(BUILT_IN_DROID.iter().map(|&cell| cell.into()).collect());
        let outcome = solve("built-in droid", &droid, out);
        worst = out.conclude(outcome);
        writeln!(out)?;
        let outcome = solve("built-in boss", &Puzzle::Boss(boss::BUILT_IN), out);
        worst = worst.max(out.conclude(outcome));
    }
    for (index, path) in args.files.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        let outcome = read(path).and_then(|(name, puzzle)| solve(&name, &puzzle, out));
        worst = worst.max(out.conclude(outcome));
    }
    Ok(worst)
}

/// A boss starts with a word, and Intcode with a number or a bracket.
fn read(path: &Path) -> Result<(String, Puzzle), crate::failure::Failure> {
    let source = Source::read(path)?;
    source.expect_content()?;
    let mut lines = source.text.lines().map(str::trim);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or_default();
    let puzzle = if first.starts_with(char::is_alphabetic) {
        Puzzle::Boss(boss::parse(&source)?)
    } else {
        Puzzle::Droid(intcode::parse(&source)?)
    };
    Ok((source.name, puzzle))
}

fn solve(name: &str, puzzle: &Puzzle, out: &mut Output) -> Outcome {
    let (key, title) = match puzzle {
        Puzzle::Droid(_) => ("springdroid", "springdroid (2019, day 21)"),
        Puzzle::Boss(_) => ("combat", "combat (2015, day 21)"),
    };
    out.field("puzzle", key)?;
    writeln!(out, "{HEADING}{}: {title}{HEADING:#}", printable(name))?;
    let outcome = match puzzle {
        Puzzle::Droid(cells) => droid::solve(cells, out),
        Puzzle::Boss(boss) => boss::solve(*boss, out),
    };
    outcome.map_err(|failure| failure.in_file(name))
}
