//! A script's fate on one hull, or on a droid's.

use day21_core::spring::{Attempt, Hull, Mode, Verdict};
use day21_vm::Vm;
use serde::Serialize;

use super::{file::ScriptFile, lint, path::DroidPath};
use crate::{
    intcode::limits::load,
    spring::{hulls::HullFile, serialise},
    text::{Failure, Source, Warning},
};

/// What [`trace`] and [`try_on`] find.
#[derive(Debug, Serialize)]
pub struct Trial {
    /// The script's mode.
    #[serde(serialize_with = "serialise::mode")]
    pub mode: Mode,
    /// What a droid reported, if it crossed all its hulls.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage: Option<i64>,
    /// The way that it went, unless there is a damage: a droid shows a hull only when it falls.
    #[serde(flatten)]
    pub path: Option<DroidPath>,
    /// Doubts about the script.
    #[serde(serialize_with = "serialise::warnings")]
    pub warnings: Vec<Warning>,
}

/// Follows a script over one hull.
pub fn trace(file: &ScriptFile, hull: &Source) -> Result<Trial, Failure> {
    let hulls = HullFile::read(hull)?;
    if let Some(second) = hulls.hulls().nth(1) {
        let failure = Failure::bad_input("expected one hull, found a second");
        return Err(failure
            .at(hulls.place(second.as_str()))
            .with_help("`day21 spring check --hulls` tries several"));
    }
    let path = hulls.hulls().next().map(|hull| DroidPath::new(&file.script, file.mode, hull));
    let warnings = [file.warnings.clone(), hulls.warnings].concat();
    Ok(Trial { mode: file.mode, damage: None, path, warnings })
}

/// Loads a droid's program into the machine, and gives it the script.
pub fn try_on(file: &ScriptFile, droid: &mut Vm, program: &[i64]) -> Result<Trial, Failure> {
    load(droid, program)?;
    let mut attempt = Attempt::new(file.script.clone(), file.mode, Attempt::DEFAULT_STEP_LIMIT);
    let (damage, path) = loop {
        match attempt.advance(droid.machine_mut(), &mut { u64::MAX })? {
            None => {}
            Some(Verdict::Crossed { damage }) => break (Some(damage), None),
            Some(Verdict::Fell { hull, .. }) => {
                let follow = |hull| DroidPath::new(&file.script, file.mode, hull);
                break (None, Hull::new(&hull.to_string()).ok().map(follow));
            }
        }
    };
    Ok(Trial { mode: file.mode, damage, path, warnings: lint::warnings(file) })
}
