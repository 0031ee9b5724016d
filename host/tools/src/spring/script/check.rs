//! A rule's mistakes, its formula, and the hulls on which it falls.

use day21_core::spring::{Hull, Mode};
use serde::{Serialize, Serializer};

use super::{lint, rule::Rule, shortest_hull::shortest_fall};
use crate::{
    spring::{
        formula::{self, Table},
        hulls::HullFile,
        puzzle, serialise,
    },
    text::{Failure, Source, Warning},
};

/// What [`Rule::check`] finds.
#[derive(Debug, Serialize)]
pub struct Check {
    /// The script's mode.
    #[serde(serialize_with = "serialise::mode")]
    pub mode: Mode,
    /// When it jumps.
    pub formula: String,
    /// How many hulls it crosses.
    pub crossed: usize,
    /// How many were tried.
    pub total: usize,
    /// The hulls on which it falls.
    pub falls: Falls,
    /// A shortest survivable hull, of any form, on which it falls.
    pub shortest_fall: Option<String>,
    /// Its likely mistakes.
    #[serde(serialize_with = "serialise::warnings")]
    pub warnings: Vec<Warning>,
}

/// The falls on a file of hulls. They are found as they are read, since there may be millions.
#[derive(Debug)]
pub struct Falls {
    /// All the hulls that are tried.
    pub file: HullFile,
    rule: Table,
}

impl Falls {
    /// Each hull on which the droid falls, with the cell.
    pub fn each(&self) -> impl Iterator<Item = (Hull<'_>, usize)> {
        self.file
            .hulls()
            .filter_map(|hull| Some((hull, hull.fall_by(|seen| self.rule.holds(seen))?)))
    }
}

impl Serialize for Falls {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.each().map(|(hull, _)| hull.as_str()))
    }
}

impl Rule {
    /// Tries the rule on a file of hulls, or else on the puzzle's.
    pub fn check(&self, hulls: Option<&Source>) -> Result<Check, Failure> {
        let puzzle =
            Source::new(format!("the puzzle's {} test", self.mode), puzzle::hulls(self.mode));
        let falls = Falls { file: HullFile::read(hulls.unwrap_or(&puzzle))?, rule: self.table };
        let total = falls.file.hulls().count();
        let mut warnings = self.file.as_ref().map(lint::warnings).unwrap_or_default();
        self.script_or_warn(&mut warnings);
        warnings.extend_from_slice(&falls.file.warnings);
        Ok(Check {
            mode: self.mode,
            formula: formula::simplify(self.table),
            crossed: total - falls.each().count(),
            total,
            falls,
            shortest_fall: shortest_fall(self.table),
            warnings,
        })
    }
}
