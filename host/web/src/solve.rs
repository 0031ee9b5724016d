//! Both parts of either puzzle.

use day21_core::spring::BUILT_IN_DROID;
use day21_tools::{
    combat::Scenario,
    intcode::program,
    puzzle::Puzzle,
    spring::{
        script::Rule,
        solve::{self, Answer, Event},
    },
    text::{Failure, Source},
};
use day21_vm::Vm;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    combat,
    job::{Text, Watcher},
};

/// Says which puzzle an input is for, without solving it. What is no input is refused, so that it
/// does not replace one.
#[derive(Deserialize)]
pub struct Identify {
    input: Text,
    must_be_droid: bool,
}

#[derive(Deserialize)]
pub struct Solve {
    /// With none, the puzzle's example is solved.
    input: Option<Text>,
    is_droid: bool,
}

impl Identify {
    pub fn run(self) -> Result<Value, Failure> {
        let source = self.input.source()?;
        let puzzle = if self.must_be_droid { Puzzle::Springdroid } else { Puzzle::of(&source)? };
        if puzzle == Puzzle::Springdroid {
            let never_jumps = Rule::read(&Source::new("script", "WALK"), None)?;
            never_jumps
                .try_on(&mut Vm::new(), &program::parse(&source)?)
                .map_err(|failure| failure.in_file(&source.name))?;
        } else {
            Scenario::from_file(source)?;
        }
        Ok(json!(puzzle))
    }
}

impl Solve {
    pub fn run(self, watcher: &Watcher) -> Result<Value, Failure> {
        match self.input {
            input if self.is_droid => Ok(droid(&droid_program(input.as_ref())?, watcher)),
            Some(input) => boss(&Scenario::from_file(input.source()?)?, watcher),
            None => boss(&Scenario::default(), watcher),
        }
    }
}

/// The cells of this droid, or else of the built-in one.
pub fn droid_program(droid: Option<&Text>) -> Result<Vec<i64>, Failure> {
    match droid {
        Some(droid) => program::parse(&droid.source()?),
        None => Ok(BUILT_IN_DROID.iter().map(|&cell| cell.into()).collect()),
    }
}

fn droid(program: &[i64], watcher: &Watcher) -> Value {
    let solution = solve::solve(&mut Vm::new(), program, |event| {
        if let Event::Searching(progress) = event {
            watcher.progress(&progress.to_string());
        }
        Ok(())
    });
    let part = |answer: &Option<Answer>| {
        let Answer { damage, best, formula, .. } = answer.as_ref()?;
        let script = best.to_string();
        Some(
            json!({"answer": damage, "summary": formula, "detail": best.standing(), "script": script}),
        )
    };
    json!({"parts": [part(&solution.walk), part(&solution.run)], "report": solution})
}

fn boss(scenario: &Scenario, watcher: &Watcher) -> Result<Value, Failure> {
    let solution = scenario.solve(&mut watcher.of_combat())?;
    let parts = [&solution.cheapest_win, &solution.costliest_loss];
    let parts = parts.map(|loadout| loadout.as_ref().map(combat::part));
    let (matchup, unread) = (solution.matchup.to_string(), solution.unread_columns.sentence());
    Ok(json!({"parts": parts, "matchup": matchup, "unread_columns": unread, "report": solution}))
}
