//! When to jump, written as a script or as a formula.

use day21_core::spring::{Mode, Script, Sensor, WrongWord};

use super::{
    file::ScriptFile,
    instruction,
    statement::{is_comment, statements},
};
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
        let (mode, table, file) = match (ScriptFile::read(source, mode), formula::read(source)) {
            (Ok(file), _) => (file.mode, Table::of(&file.script), Some(file)),
            (_, Ok(table)) if !lacks_only_registers(&source.text) => {
                (formula::mode_for(table, mode)?, table, None)
            }
            (_, Err(not_a_formula)) if resembles_formula(&source.text) => {
                return Err(not_a_formula);
            }
            (Err(not_a_script), _) => return Err(not_a_script),
        };
        Ok(Self { mode, file, name: source.name.clone(), table })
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

/// The lines that have more than a comment, each without its comment.
fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().filter_map(|line| line.split('#').next()?.split("//").next());
    lines.map(str::trim).filter(|line| !line.is_empty() && !is_comment(line))
}

/// Whether the text is lines such as `NOT A`, `OR B`, `AND D`. Their writer means `(!A | B) & D`,
/// a line at a time, but as a formula they would be `!A | (B & D)`.
fn lacks_only_registers(text: &str) -> bool {
    let lacks_register = |line: &str| {
        instruction::parse(line) == Err(WrongWord::Target) && line.split_whitespace().count() == 2
    };
    code_lines(text).nth(1).is_some() && code_lines(text).all(lacks_register)
}

/// Chooses the error for a text that is neither. A formula has no whole instruction in it. Its
/// first line has an operator's sign, or else reads like a formula and names no register.
fn resembles_formula(text: &str) -> bool {
    let line = code_lines(text).next().unwrap_or_default();
    let words = || line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let has_inside = |known: &[&str]| {
        words().skip(1).any(|word| known.iter().any(|it| word.eq_ignore_ascii_case(it)))
    };
    let first_sensor = words().next().and_then(|word| Sensor::from_letter(word.parse().ok()?));
    let reads_like_one =
        first_sensor.is_some() || line.contains('\\') || has_inside(&["and", "or", "xor"]);
    (line.contains(|c| "!~&|^¬∧∨⊕".contains(c)) || reads_like_one && !has_inside(&["t", "j"]))
        && !text.lines().flat_map(statements).any(|it| instruction::parse(it).is_ok())
}
