//! What a search for a script comes to, whether `solve`, `synth` or `compile` made it.

use std::fmt;

use day21_core::spring::{Hull, Mode, NoScript, Script, Search};
use serde::Serialize;

use super::serialise;
use crate::text::{Cure, Exit, Failure, Warning, words::counted};

/// The unit in which users see effort.
pub const MILLION: u64 = 1_000_000;
/// Some hundredths of a second.
pub(super) const EFFORT_BETWEEN_REPORTS: u64 = 1 << 23;
/// A longer hull is cut short in a message, though not in JSON.
const SHOWN_CELLS: usize = 100;
/// More are blamed only if the effort ran out while the search narrowed them down.
const SHOWN_HULLS: usize = 20;

/// The best script found.
#[derive(Clone, Debug, Serialize)]
pub struct ScriptReport {
    /// Its lines.
    #[serde(serialize_with = "serialise::script")]
    pub script: Script,
    /// Whether every shorter script was ruled out.
    pub shortest: bool,
    /// No script has fewer lines.
    pub lower_bound: usize,
    /// The line that ends it.
    #[serde(serialize_with = "serialise::mode")]
    pub mode: Mode,
    /// Notes on the input, and on a proof that was cut short.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}

impl ScriptReport {
    pub(super) fn new(script: Script, mode: Mode, lower_bound: usize) -> Self {
        let shortest = script.lines().len() <= lower_bound;
        Self { script, shortest, lower_bound, mode, warnings: Vec::new() }
    }

    /// Its length, and what is known of shorter scripts.
    pub fn standing(&self) -> String {
        let length = counted(self.script.lines().len() as u64, "line");
        match (self.shortest, self.lower_bound) {
            (true, _) => format!("{length}, proven shortest"),
            (false, 0) => format!("{length}, not proven shortest"),
            (false, bound) => format!("{length}, not proven shortest (at least {bound})"),
        }
    }
}

/// The script as the droid reads it.
impl fmt::Display for ScriptReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.script.lines().iter().try_for_each(|line| writeln!(f, "{line}"))?;
        writeln!(f, "{}", self.mode.name())
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
pub struct SearchProgress {
    /// The sensors that it may use.
    pub mode: Mode,
    /// Every script with fewer lines has been ruled out.
    pub lower_bound: usize,
    /// The length of the best script so far, where that is known.
    pub best: Option<usize>,
    /// How much of the effort limit is spent.
    pub percent: u64,
}

impl SearchProgress {
    pub(super) fn of(search: &Search, mode: Mode, effort_limit: u64) -> Self {
        let best = search.best().map(|best| best.lines().len());
        let percent = search.effort() / effort_limit.div_ceil(100).max(1);
        Self { mode, lower_bound: search.lower_bound(), best, percent }
    }
}

impl fmt::Display for SearchProgress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: no script has under {} lines; ", self.mode.name(), self.lower_bound)?;
        self.best.map_or(Ok(()), |best| write!(f, "the best so far has {best}; "))?;
        write!(f, "{}% of the effort limit", self.percent)
    }
}

/// The failure for a search that ended so. A blamed hull may come with its line in a file.
pub(super) fn no_script(
    mode: Mode,
    why: NoScript,
    blamed: &[(String, Option<usize>)],
    effort_limit: u64,
) -> Failure {
    let name = mode.name();
    let conflict = "different moves where the sensors read the same";
    let mut first_shown = 0;
    let (reason, cause) = match (why, blamed) {
        (NoScript::GaveUp { lower_bound }, _) => {
            let message = format!(
                "no {name} script found within the effort limit of {} million; \
                 one may exist, with {lower_bound} lines or more",
                effort_limit / MILLION
            );
            return Failure::new(Exit::No, "search_limit", message)
                .with_detail("lower_bound", lower_bound);
        }
        (NoScript::Unsurvivable, [(hull, _)]) => {
            let cell = first_impassable_cell(hull);
            if cell >= SHOWN_CELLS {
                first_shown = cell - SHOWN_CELLS / 2;
            }
            ("unsurvivable", format!("no steps and jumps get past cell {cell} of one hull"))
        }
        (_, [_]) => ("conflict", format!("one hull needs {conflict}")),
        _ => ("conflict", format!("{} hulls need {conflict}", blamed.len())),
    };
    let shown = blamed.iter().take(SHOWN_HULLS).map(|(hull, line)| {
        let line = line.map(|line| format!("  (line {line})")).unwrap_or_default();
        let hull = &hull[first_shown..];
        let from =
            if first_shown > 0 { format!("from cell {first_shown}: ") } else { String::new() };
        let cut = if hull.len() > SHOWN_CELLS { " and more" } else { "" };
        format!("\n{from}{hull:.SHOWN_CELLS$}{cut}{line}")
    });
    let is_cut_short = blamed.len() > SHOWN_HULLS;
    let others = is_cut_short.then(|| "\nand more".into());
    Failure::new(Exit::No, "no_script", format!("no {name} script exists: {cause}"))
        .with_help(format!("to blame:{}", shown.chain(others).collect::<String>()))
        .with_cure(is_cut_short.then_some(Cure::ListAll))
        .with_detail("reason", reason)
        .with_detail("hulls", blamed.iter().map(|(hull, _)| hull.as_str()).collect::<Vec<_>>())
}

fn first_impassable_cell(hull: &str) -> usize {
    let cells: Vec<_> = (0..hull.len()).collect();
    cells.partition_point(|&last| Hull::new(&hull[..=last]).is_ok_and(Hull::is_survivable))
}
