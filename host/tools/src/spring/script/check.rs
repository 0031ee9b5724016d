//! A rule's mistakes, its formula, and the hulls on which it falls.

use day21_core::spring::{Hull, Mode};
use serde::{Serialize, Serializer};

use super::{lint, rule::Rule, shortest_hull::shortest_fall};
use crate::{
    spring::{formula, hulls::HullFile, puzzle, serialise},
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
    /// The name of their source.
    #[serde(skip)]
    pub origin: String,
    /// Each hull on which it falls, with the cell. Only the hulls are serialised.
    #[serde(serialize_with = "hulls_alone")]
    pub falls: Vec<(String, usize)>,
    /// A shortest survivable hull, of any form, on which it falls.
    pub shortest_fall: Option<String>,
    /// Its likely mistakes.
    #[serde(serialize_with = "serialise::warnings")]
    pub warnings: Vec<Warning>,
}

fn hulls_alone<S: Serializer>(falls: &[(String, usize)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(falls.iter().map(|(hull, _)| hull))
}

impl Rule {
    /// Tries the rule on a file of hulls, or else on the puzzle's.
    pub fn check(&self, hulls: Option<&Source>) -> Result<Check, Failure> {
        let puzzle =
            Source::new(format!("the puzzle's {} test", self.mode), puzzle::hulls(self.mode));
        let hulls = HullFile::read(hulls.unwrap_or(&puzzle))?;
        let fall = |hull: Hull| Some((hull.to_string(), hull.fall_by(|seen| self.jumps(seen))?));
        let (falls, total): (Vec<_>, _) =
            (hulls.hulls().filter_map(fall).collect(), hulls.hulls().count());
        let mut warnings = self.file.as_ref().map(lint::warnings).unwrap_or_default();
        self.script_or_warn(&mut warnings);
        Ok(Check {
            mode: self.mode,
            formula: formula::simplify(self.table),
            crossed: total - falls.len(),
            total,
            origin: hulls.name().into(),
            falls,
            shortest_fall: shortest_fall(self.table),
            warnings: [warnings, hulls.warnings].concat(),
        })
    }
}
