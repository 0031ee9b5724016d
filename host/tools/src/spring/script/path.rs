//! Every decision of a droid on one hull.

use day21_core::spring::{Hull, Mode, Reading, Script};
use serde::Serialize;

use super::{rule::Rule, spare::registers};

/// The way that a rule leads a droid over a hull.
#[derive(Debug, Serialize)]
pub struct DroidPath {
    /// The hull's cells.
    pub hull: String,
    /// Which sensors the droid has.
    #[serde(skip)]
    pub mode: Mode,
    /// The script, unless the rule is a formula that does not fit in one.
    #[serde(skip)]
    pub script: Option<Script>,
    /// One for each cell on which it stands.
    #[serde(skip)]
    pub decisions: Vec<Decision>,
    /// The hole that it falls into.
    pub fell_at: Option<usize>,
    /// The cells from which it jumps.
    pub jumps: Vec<usize>,
    /// If it fell, the cell of the last decision from which it could still have got across.
    pub last_chance: Option<usize>,
    /// How the script came to that decision.
    pub last_chance_lines: Vec<LineResult>,
}

/// One line of a script, as it ran on one reading.
#[derive(Debug, Serialize)]
pub struct LineResult {
    /// The line, as the droid reads it.
    pub instruction: String,
    /// T after it.
    pub t: bool,
    /// J after it.
    pub j: bool,
}

/// T and J after each line, as the script runs on one reading.
pub fn line_by_line(script: &Script, reading: Reading) -> impl Iterator<Item = LineResult> {
    script.lines().iter().scan((false, false), move |registers, line| {
        *registers = line.apply(reading, *registers);
        Some(LineResult { instruction: line.to_string(), t: registers.0, j: registers.1 })
    })
}

/// What the mode's sensors see, from A on, as `#` and `.`.
pub fn view(reading: Reading, mode: Mode) -> String {
    mode.sensors().map(|sensor| if reading.sees_ground(sensor) { '#' } else { '.' }).collect()
}

/// One run of the script.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    /// Where the droid stands.
    pub cell: usize,
    /// What it sees.
    pub reading: Reading,
    /// T at the end of the script, if there is one.
    pub t: Option<bool>,
    /// J at the end of the script.
    pub j: bool,
}

impl Decision {
    /// The cell that the droid comes to next.
    pub fn destination(self) -> usize {
        self.cell + if self.j { Hull::JUMP } else { 1 }
    }

    /// T and J as `0` or `1`, and T as `-` where there is no script.
    pub fn registers(self) -> [char; 2] {
        [self.t, Some(self.j)].map(|it| it.map_or('-', |is_set| if is_set { '1' } else { '0' }))
    }

    /// `jump` or `step`.
    pub fn action(self) -> &'static str {
        if self.j { "jump" } else { "step" }
    }
}

impl DroidPath {
    pub(super) fn new(rule: &Rule, script: Option<Script>, hull: Hull) -> Self {
        let (mut decisions, mut cell) = (Vec::new(), 0);
        while cell < hull.as_str().len() && hull.is_ground(cell) {
            let reading = hull.reading(cell);
            let t = script.as_ref().map(|script| registers(script.lines(), reading).0);
            let decision = Decision { cell, reading, t, j: rule.table.holds(reading) };
            decisions.push(decision);
            cell = decision.destination();
        }
        let fell_at = (!hull.is_ground(cell)).then_some(cell);
        let last_chance = fell_at.and_then(|_| {
            let can_cross = |decision: &Decision| {
                Hull::new(&hull.as_str()[decision.cell..]).is_ok_and(Hull::is_survivable)
            };
            // After a cell with no way across, no cell on the path has one, so bisection works.
            decisions[..decisions.partition_point(can_cross)].last().map(|last| last.cell)
        });
        let jumps = decisions.iter().filter(|it| it.j).map(|it| it.cell).collect();
        let last_chance_lines = script
            .iter()
            .zip(last_chance)
            .flat_map(|(it, cell)| line_by_line(it, hull.reading(cell)))
            .collect();
        Self {
            hull: hull.to_string(),
            mode: rule.mode,
            script,
            decisions,
            fell_at,
            jumps,
            last_chance,
            last_chance_lines,
        }
    }

    /// Whether this cell is ground, as all are after the last.
    pub fn is_ground(&self, cell: usize) -> bool {
        self.hull.as_bytes().get(cell) != Some(&b'.')
    }

    /// The cell where the droid falls, or the first that it reaches beyond the hull.
    pub fn end(&self) -> usize {
        self.decisions.last().map_or(0, |last| last.destination())
    }

    /// The decision at the last chance.
    pub fn last_chance_decision(&self) -> Option<&Decision> {
        self.decisions.iter().find(|decision| Some(decision.cell) == self.last_chance)
    }

    /// What happened, in one or two sentences.
    pub fn verdict(&self) -> Vec<String> {
        let Some(hole) = self.fell_at else { return vec!["The droid gets across.".into()] };
        let blame = match self.last_chance_decision() {
            Some(Decision { cell, j, .. }) => {
                let better = if *j { "step" } else { "jump" };
                format!("Its last chance was on cell {cell}, where it had to {better}.")
            }
            None => "It had no chance: no sequence of moves crosses this hull.".into(),
        };
        vec![format!("The droid falls into the hole at cell {hole}."), blame]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Source;

    fn fate(script: &str, hull: &str) -> (Vec<usize>, Option<usize>, Option<usize>) {
        let rule = Rule::read(&Source::new("script", script), None).unwrap();
        let hull = Hull::new(hull).unwrap();
        let path = DroidPath::new(&rule, rule.script().ok(), hull);
        assert_eq!(path.fell_at, hull.fall(&script.parse().unwrap()));
        (path.jumps, path.fell_at, path.last_chance)
    }

    #[test]
    fn the_last_chance_may_be_well_before_the_fall() {
        assert_eq!(fate("NOT C J", "###.###...."), (vec![0, 4], Some(8), None));
        assert_eq!(fate("NOT A J", "###.##..."), (vec![2], Some(6), Some(1)));
        assert_eq!(fate("", "###.#"), (vec![], Some(3), Some(2)));
    }

    #[test]
    fn a_crossing_has_no_last_chance() {
        assert_eq!(fate("NOT A J", "##."), (vec![1], None, None));
    }
}
