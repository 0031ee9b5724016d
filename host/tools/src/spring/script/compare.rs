//! Whether two rules, each a formula or a script, jump at the same times.

use day21_core::spring::Reading;
use serde::Serialize;

use super::{
    path::{LineResult, line_by_line, view},
    rule::Rule,
    shortest_hull::shortest_difference,
};
use crate::{spring::formula, text::Warning};

/// What [`compare`] finds.
#[derive(Debug, Serialize)]
pub struct Comparison {
    /// Whether the two agree on every reading.
    pub same: bool,
    /// If not, one on which they differ, with as few holes as can be: the sensors from A on.
    pub reading: Option<String>,
    /// A shortest hull that only one of them crosses.
    pub hull: Option<String>,
    /// The two, in the order given.
    pub sides: [Side; 2],
    /// Notes on how scripts were read.
    pub warnings: Vec<Warning>,
}

/// One rule of a [`Comparison`].
#[derive(Debug, Serialize)]
pub struct Side {
    /// The name of its source.
    pub name: String,
    /// When it jumps, simplified.
    pub formula: String,
    /// Its decision at the reading.
    pub jumps: Option<bool>,
    /// For a script, how it comes to that.
    pub lines: Vec<LineResult>,
    /// Whether it crosses the hull.
    pub crosses: Option<bool>,
}

/// Compares two rules on all 512 readings, and on hulls of every length.
pub fn compare(rules: &[Rule; 2]) -> Comparison {
    let tables = rules.each_ref().map(|rule| rule.table);
    let differs = |reading: &Reading| (tables[0] ^ tables[1]).holds(*reading);
    let reading = Reading::all().filter(differs).max_by_key(|reading| reading.bits().count_ones());
    let (hull, crossings) = reading.and_then(|_| shortest_difference(tables)).unzip();
    let sides = [0, 1].map(|side| {
        let Rule { name, table, file, .. } = &rules[side];
        Side {
            name: name.clone(),
            formula: formula::simplify(*table),
            jumps: reading.map(|reading| table.holds(reading)),
            lines: file
                .iter()
                .zip(reading)
                .flat_map(|(it, seen)| line_by_line(&it.script, seen))
                .collect(),
            crosses: crossings.map(|crossings| crossings[side]),
        }
    });
    Comparison {
        same: reading.is_none(),
        reading: reading.map(|reading| view(reading, rules[0].mode.max(rules[1].mode))),
        hull,
        sides,
        warnings: rules.iter().flat_map(Rule::warnings).collect(),
    }
}
