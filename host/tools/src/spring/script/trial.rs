//! A rule's fate on one hull, or on a droid's.

use day21_core::spring::{Attempt, Hull, Mode, Verdict};
use day21_vm::Vm;
use serde::Serialize;

use super::{lint, path::DroidPath, rule::Rule};
use crate::{
    intcode::{limits::load, program::explain_cut_short},
    spring::{hulls::HullFile, serialise},
    text::{Cure, Failure, Source, Warning},
};

/// What [`Rule::trace`] and [`Rule::try_on`] find.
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

impl Rule {
    /// Follows the rule over one hull.
    pub fn trace(&self, hull: &Source) -> Result<Trial, Failure> {
        let hulls = HullFile::read(hull)?;
        if let Some(second) = hulls.hulls().nth(1) {
            let failure = Failure::bad_input("expected one hull, found a second");
            return Err(failure.at(hulls.place(second.as_str())).with_cure(Cure::CheckHulls));
        }
        let mut warnings = self.warnings();
        let script = self.script_or_warn(&mut warnings);
        let path = hulls.hulls().next().map(|hull| DroidPath::new(self, script, hull));
        warnings.extend(hulls.warnings);
        Ok(Trial { mode: self.mode, damage: None, path, warnings })
    }

    /// Loads a droid's program into the machine, and gives it the rule's script.
    pub fn try_on(&self, droid: &mut Vm, program: &[i64]) -> Result<Trial, Failure> {
        let script = self.script()?;
        load(droid, program)?;
        let mut attempt = Attempt::new(script.clone(), self.mode, Attempt::DEFAULT_STEP_LIMIT);
        let (damage, path) = loop {
            let verdict = attempt.advance(droid.machine_mut(), &mut { u64::MAX });
            match verdict.map_err(|error| explain_cut_short(error.into(), program))? {
                None => {}
                Some(Verdict::Crossed { damage }) => break (Some(damage), None),
                Some(Verdict::Fell { hull, .. }) => {
                    let follow = |hull| DroidPath::new(self, Some(script), hull);
                    break (None, Hull::new(&hull.to_string()).ok().map(follow));
                }
            }
        };
        let warnings = self.file.as_ref().map(lint::warnings).unwrap_or_default();
        Ok(Trial { mode: self.mode, damage, path, warnings })
    }
}
