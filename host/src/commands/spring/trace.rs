//! `day21 spring trace`

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use day21_tools::{
    spring::script::{self, DroidPath, Trial},
    text::{Exit, Failure, Source, Warning},
};

use super::rule::RuleArgs;
use crate::{
    output::{Outcome, Output, file},
    render::spring::path::{STRIP_LINES, frames},
};

const FRAME_TIME: Duration = Duration::from_millis(180);

const EXAMPLES: &str = "\
Examples:
  day21 spring trace mine.spring --hull '###.#.##.'
  day21 spring trace '!A | !C & D' --hull '#####.#..########' --animate
  day21 spring trace mine.spring --hull '###.#.##.' --svg fall.svg";

/// Show each decision of a script or a formula on one hull
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    rule: RuleArgs,

    /// The hull, with # for ground and . for a hole; quote it, or the shell takes it for a comment
    #[arg(long)]
    hull: String,

    #[command(flatten)]
    path: PathFlags,
}

/// How `trace` and `try` show the droid's path.
#[derive(clap::Args)]
pub struct PathFlags {
    /// Also draw the droid's path in this SVG file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// On a terminal, play the droid's path first
    #[arg(long)]
    animate: bool,
}

pub fn run(args: &Args, out: &mut Output) -> Outcome {
    args.path.check([&args.rule.script], out)?;
    args.path.show(args.rule.read()?.trace(&Source::new("--hull", &args.hull))?, out)
}

impl PathFlags {
    /// Refuses a picture that has nowhere to go.
    pub fn check<'a>(
        &self,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
        out: &Output,
    ) -> Result<(), Failure> {
        if self.takes_stdout() && out.is_json() {
            return Err(Failure::usage("standard output can hold the SVG or JSON, not both"));
        }
        file::refuse_overwriting_input(self.svg.as_deref(), inputs)
    }

    fn takes_stdout(&self) -> bool {
        self.svg.as_deref() == Some(Path::new("-"))
    }

    pub fn show(&self, mut trial: Trial, out: &mut Output) -> Outcome {
        match (&self.svg, &trial.path) {
            (Some(name), Some(path)) => file::write(name, script::svg(path)?.as_bytes())?,
            // An earlier picture would otherwise pass for this run's.
            (Some(_), None) => trial.warnings.push(
                Warning::new("no picture is written: a droid shows a hull only when it falls")
                    .with_help("`day21 spring trace` draws any hull"),
            ),
            (None, _) => {}
        }
        if self.takes_stdout() {
            out.warn(&trial.warnings)?;
        } else {
            if self.animate && !out.is_json() && io::stdout().is_terminal() {
                trial.path.iter().try_for_each(|path| animate(path, out))?;
            }
            out.report(&trial)?;
        }
        Ok(if trial.path.is_some_and(|path| path.fell_at.is_some()) {
            Exit::No
        } else {
            Exit::Done
        })
    }
}

/// Leaves the screen as it was. The cursor is never hidden, so Ctrl-C has nothing to restore.
fn animate(path: &DroidPath, out: &mut Output) -> io::Result<()> {
    // Line by line: some terminals save a cleared screen in their history.
    let erase_frame = "\x1b[A\x1b[2K".repeat(STRIP_LINES);
    for frame in frames(path) {
        write!(out, "{frame}")?;
        out.flush()?;
        thread::sleep(FRAME_TIME);
        out.raw(erase_frame.as_bytes())?;
    }
    Ok(())
}
