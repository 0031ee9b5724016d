//! Both parts of a droid. This computer and a board give the same [`Event`]s, and one
//! [`Solution`] is made from them.

use day21_core::spring::{
    Attempt, Hull, Mode, NoScript, Script, Search, SearchOptions, ShortHull, SolveError, Solver,
    SolverEvent,
};
use day21_vm::Vm;
use serde::{Serialize, Serializer};

use super::{
    certificate::Certificate,
    formula::{self, Table},
    search::{EFFORT_BETWEEN_REPORTS, ScriptReport, SearchProgress, no_script},
};
use crate::{
    intcode::{limits::load, program::explain_cut_short},
    text::{Cure, Exit, Failure, Warning},
};

/// Hulls that one part can learn. A real droid shows about 12.
const MAX_HULLS: usize = 1_000;

/// What a solver has to tell.
#[derive(Clone, Debug)]
pub enum Event {
    /// It is still at work.
    Searching(SearchProgress),
    /// The droid fell, and so showed a new hull.
    Fell(Mode, Fall),
    /// A part is solved.
    Solved {
        /// Which part.
        mode: Mode,
        /// The puzzle's answer.
        damage: i64,
        /// The script that got it.
        script: Script,
        /// Whether every shorter script was ruled out.
        shortest: bool,
    },
    /// A part has no answer: see [`unsolved`].
    Unsolved(Failure),
}

/// One failed try. It is serialised as its hull.
#[derive(Clone, Debug)]
pub struct Fall {
    /// What the droid was given.
    pub script: Script,
    /// What it drew.
    pub hull: ShortHull,
    /// The hole that it fell into.
    pub cell: u8,
}

impl Serialize for Fall {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.hull)
    }
}

/// The answers that were found, and why any other was not.
#[derive(Debug, Default, Serialize)]
pub struct Solution {
    /// Part 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walk: Option<Answer>,
    /// Part 2.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run: Option<Answer>,
    /// Notes on a proof that was cut short.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
    /// What stopped the solver, or else the first part's failure. It carries any other.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Failure>,
}

/// The answer to one part.
#[derive(Debug, Serialize)]
pub struct Answer {
    /// What the puzzle asks for.
    pub damage: i64,
    /// The script that got it.
    #[serde(flatten)]
    pub best: ScriptReport,
    /// When that script jumps.
    pub formula: String,
    /// The falls from which it was learned, in order.
    #[serde(rename = "hulls")]
    pub falls: Vec<Fall>,
}

impl Answer {
    /// The proof that no shorter script crosses even the hulls that were learned.
    pub fn certificate(&self) -> Result<Certificate, Failure> {
        let texts: Vec<_> = self.falls.iter().map(|fall| fall.hull.to_string()).collect();
        let hulls: Vec<_> = texts.iter().filter_map(|text| Hull::new(text).ok()).collect();
        Certificate::new(&self.best, &hulls)
    }
}

/// Where a solver sends its events. An error stops it.
pub type Listener<'a> = &'a mut dyn FnMut(Event) -> Result<(), Failure>;

impl Solution {
    /// Runs a solver, here or elsewhere, showing `watch` each event. An error from that stops it.
    pub fn gather(
        proves: bool,
        solver: impl FnOnce(Listener) -> Result<(), Failure>,
        mut watch: impl FnMut(&Event) -> Result<(), Failure>,
    ) -> Self {
        let (mut solution, mut falls) = (Self::default(), Vec::new());
        let ended = solver(&mut |event| {
            watch(&event)?;
            match event {
                Event::Searching(_) => {}
                Event::Fell(_, fall) => falls.push(fall),
                Event::Solved { mode, damage, script, shortest } => {
                    if proves && !shortest {
                        let message =
                            format!("the {} proof stopped at the effort limit", mode.name());
                        solution.warnings.push(Warning::new(message));
                    }
                    let lower_bound = if shortest { script.lines().len() } else { 0 };
                    let formula = formula::simplify(Table::of(&script));
                    let best = ScriptReport::new(script, mode, lower_bound);
                    let part =
                        if mode == Mode::Walk { &mut solution.walk } else { &mut solution.run };
                    *part =
                        Some(Answer { damage, best, formula, falls: std::mem::take(&mut falls) });
                }
                Event::Unsolved(failure) => {
                    falls.clear();
                    solution.error = Some(match solution.error.take() {
                        Some(in_walk) => in_walk.with_others([failure]),
                        None => failure,
                    });
                }
            }
            Ok(())
        });
        if let Err(failure) = ended {
            solution.error = Some(failure.with_others(solution.error.take()));
        }
        solution
    }

    /// The parts that have an answer.
    pub fn answers(&self) -> impl Iterator<Item = &Answer> {
        self.walk.iter().chain(&self.run)
    }
}

/// Solves a droid on this machine, with proofs. An error from `watch` stops it.
pub fn solve(
    droid: &mut Vm,
    program: &[i64],
    watch: impl FnMut(&Event) -> Result<(), Failure>,
) -> Solution {
    Solution::gather(true, |tell| run_solver(droid, program, tell), watch)
}

fn run_solver(droid: &mut Vm, program: &[i64], tell: Listener) -> Result<(), Failure> {
    let widest = usize::from(ShortHull::MAX_WIDTH);
    let mut scratch = vec![0; Search::scratch_for(MAX_HULLS, MAX_HULLS * widest)];
    let options = SearchOptions::new();
    let mut solver = Solver::new(options, Attempt::DEFAULT_STEP_LIMIT);
    let mut budget = EFFORT_BETWEEN_REPORTS;
    loop {
        let mode = solver.mode();
        match solver.advance(droid.machine_mut(), &mut scratch, &mut budget) {
            Ok(SolverEvent::Reload) => load(droid, program)?,
            Ok(SolverEvent::Fell { mode, script, hull, cell }) => {
                tell(Event::Fell(mode, Fall { script, hull, cell }))?;
            }
            Ok(SolverEvent::Solved { mode, damage, script, shortest }) => {
                tell(Event::Solved { mode, damage, script, shortest })?;
            }
            Ok(SolverEvent::Done) => return Ok(()),
            Ok(_) if budget > 0 => {}
            Ok(_) => {
                budget = EFFORT_BETWEEN_REPORTS;
                tell(Event::Searching(SearchProgress::of(
                    solver.search(),
                    mode,
                    options.effort_limit,
                )))?;
            }
            Err(error) => {
                let blamed: Vec<_> = solver.blamed(&mut scratch).collect();
                let failure = unsolved(mode, error, &blamed, options.effort_limit);
                tell(Event::Unsolved(explain_cut_short(failure, program)))?;
                if !error.leaves_run_open(mode) {
                    return Ok(());
                }
                solver.skip_walk();
            }
        }
    }
}

/// Why this part has no answer. `blamed` is from [`Solver::blamed`].
pub fn unsolved(mode: Mode, error: SolveError, blamed: &[ShortHull], effort_limit: u64) -> Failure {
    let hulls: Vec<_> = blamed.iter().map(|hull| (hull.to_string(), None)).collect();
    let failure = match error {
        SolveError::Droid(error) => error.into(),
        SolveError::NoScript(why @ NoScript::GaveUp { .. }) => {
            no_script(mode, why, &[], effort_limit).with_cure(Cure::SynthesiseLonger)
        }
        SolveError::NoScript(why) => no_script(mode, why, &hulls, effort_limit),
        SolveError::ScratchFull => {
            let message = format!(
                "the droid showed more hulls than the solver has room for \
                 (the limit is at least {MAX_HULLS} on a computer, and less on a board)"
            );
            Failure::new(Exit::No, "search_limit", message)
        }
    };
    failure.with_detail("mode", mode.name().to_lowercase())
}
