//! The whole puzzle in one call: a [`Solver`] with its storage on the stack.

use core::fmt;

use super::{Attempt, DroidError, Mode, Script, SearchOptions, SolveError, Solver, SolverEvent};
use crate::intcode::{self, CompactMemory, FaultKind, Machine, ParseError};

/// A real droid has 2,050 cells, and its stack reaches address 2,116 whatever the script.
const CELLS: usize = 2_160;
/// Cells past those, or past 32 bits. A real droid has none.
const SPARE_CELLS: usize = 3;

/// Solves both parts for the droid whose Intcode this is. The [module](super) has an example.
///
/// It needs about 12,300 bytes of stack on a Cortex-M0 in a release build, 8,640 of them for the
/// droid's 2,160 cells. For a larger droid, less memory, or other work meanwhile, use a [`Solver`].
///
/// # Errors
/// If the text is not Intcode, the program does not fit, or a part has no answer.
pub fn solve(text: &str) -> Result<Solution, Unsolved> {
    let mut cells = [0; CELLS];
    let mut spare = [0; CompactMemory::side_storage_for(SPARE_CELLS)];
    let mut scratch = [0; Solver::SCRATCH_WORDS];
    let mut droid = Machine::new(CompactMemory::new(&mut cells, &mut spare));
    // A constant is copied straight into place, where a call could leave a second on the stack.
    let mut solver = const { Solver::new(SearchOptions::new(), Attempt::DEFAULT_STEP_LIMIT) };
    let mut next_answer = || loop {
        match solver.advance(&mut droid, &mut scratch, &mut { u64::MAX }) {
            Ok(SolverEvent::Reload) => load(&mut droid, text)?,
            Ok(SolverEvent::Solved { damage, script, shortest, .. }) => {
                return Ok(Answer { damage, script, shortest });
            }
            Ok(_) => {}
            Err(error) if is_out_of_room(error) => return Err(Unsolved::TooLarge),
            Err(error) => return Err(Unsolved::Part { mode: solver.mode(), error }),
        }
    };
    Ok(Solution { walk: next_answer()?, run: next_answer()? })
}

fn is_out_of_room(error: SolveError) -> bool {
    match error {
        SolveError::Droid(DroidError::Fault(fault)) => fault.kind() == FaultKind::MemoryLimit,
        _ => error == SolveError::ScratchFull,
    }
}

/// The text is parsed afresh for each run, as a chip has no room for a second copy of the cells.
#[inline(never)]
fn load(droid: &mut Machine<CompactMemory>, text: &str) -> Result<(), Unsolved> {
    let mut parsed = Ok(());
    let cells =
        intcode::parse(text).map_while(|cell| cell.inspect_err(|&it| parsed = Err(it)).ok());
    droid.load(cells).or(Err(Unsolved::TooLarge))?;
    parsed.map_err(Unsolved::NotIntcode)
}

/// Both answers. It displays as a line for each.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Solution {
    /// Part 1.
    pub walk: Answer,
    /// Part 2.
    pub run: Answer,
}

/// The answer to one part.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Answer {
    /// What the puzzle asks for.
    pub damage: i64,
    /// The script that got it.
    pub script: Script,
    /// Whether every shorter script was ruled out, as it is for every real droid.
    pub shortest: bool,
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}\n{}: {}", Mode::Walk, self.walk, Mode::Run, self.run)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} hull damage, with {}", self.damage, self.script.on_one_line())
    }
}

/// Why [`solve`] has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Unsolved {
    /// The text is not Intcode.
    NotIntcode(ParseError),
    /// The droid needs more cells, or shows more hulls, than a real one. A [`Solver`] takes any.
    TooLarge,
    /// A part has no answer.
    Part {
        /// Which part.
        mode: Mode,
        /// Why not.
        error: SolveError,
    },
}

impl fmt::Display for Unsolved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotIntcode(error) => write!(f, "at byte {}: {error}", error.offset()),
            Self::TooLarge => write!(
                f,
                "the droid needs over {CELLS} 32-bit cells or 24 hulls; use a `Solver` instead"
            ),
            Self::Part { mode, error } => write!(f, "{mode}: {error}"),
        }
    }
}

impl core::error::Error for Unsolved {}
