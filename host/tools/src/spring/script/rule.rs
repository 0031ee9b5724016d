//! When to jump, written as a script or as a formula.

use day21_core::spring::{Mode, Script, Sensor};

use super::{file::ScriptFile, statement::is_comment};
use crate::{
    spring::formula::{self, Table},
    text::{Failure, Source, Warning},
};

/// When to jump.
#[derive(Debug)]
pub struct Rule {
    /// Which sensors the droid has.
    pub mode: Mode,
    /// The script as it was written, unless the rule is a formula.
    pub file: Option<ScriptFile>,
    pub(super) name: String,
    pub(super) table: Table,
}

impl Rule {
    /// Reads a script or a formula; no text is both. A `mode` overrides the one that it implies.
    pub fn read(source: &Source, mode: Option<Mode>) -> Result<Self, Failure> {
        let name = source.name.clone();
        let not_a_formula = match formula::read(source) {
            Ok(table) => {
                return Ok(Self { mode: formula::mode_for(table, mode)?, file: None, name, table });
            }
            Err(failure) => failure,
        };
        match ScriptFile::read(source, mode) {
            Ok(file) => {
                Ok(Self { mode: file.mode, table: Table::of(&file.script), file: Some(file), name })
            }
            Err(_) if resembles_formula(&source.text) => Err(not_a_formula),
            Err(not_a_script) => Err(not_a_script),
        }
    }

    /// Whether it is a script of no instructions.
    pub fn is_empty(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.script.lines().is_empty())
    }

    /// The script as it was written, or else the formula's shortest.
    pub(super) fn script(&self) -> Result<Script, Failure> {
        match &self.file {
            Some(file) => Ok(file.script.clone()),
            None => formula::shortest_script(self.table, self.mode).map(|best| best.script),
        }
    }

    /// The same, for work that can do without a script, and then warns that there is none.
    pub(super) fn script_or_warn(&self, warnings: &mut Vec<Warning>) -> Option<Script> {
        let help = "the formula is followed as it stands, but a droid takes only a script";
        let warn = |why: Failure| warnings.push(Warning::new(&why.message).with_help(help));
        self.script().map_err(warn).ok()
    }

    /// Notes on how a script was read.
    pub(super) fn warnings(&self) -> Vec<Warning> {
        self.file.iter().flat_map(|file| file.warnings.clone()).collect()
    }
}

/// Chooses the error for a text that is neither, by its first line: a formula has a sign, starts
/// with a sensor or has `and` or `or` inside it, and writes to no register.
fn resembles_formula(text: &str) -> bool {
    let line = text.lines().map(str::trim).find(|line| !line.is_empty() && !is_comment(line));
    let line = line.and_then(|line| line.split('#').next()).unwrap_or_default();
    let words = || line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let has_inside = |known: &[&str]| {
        words().skip(1).any(|word| known.iter().any(|it| word.eq_ignore_ascii_case(it)))
    };
    let first_sensor = words().next().and_then(|word| Sensor::from_letter(word.parse().ok()?));
    let has_sign = line.contains(|c| r"!~&|^\¬∧∨⊕".contains(c));
    (has_sign || first_sensor.is_some() || has_inside(&["and", "or", "xor"]))
        && !has_inside(&["t", "j"])
}
