//! Both parts of either puzzle.

use day21_core::spring::BUILT_IN_DROID;
use day21_tools::{
    combat::{NamedLoadout, Scenario},
    intcode::program,
    puzzle::Puzzle,
    spring::solve::{self, Answer, Event},
    text::Failure,
};
use day21_vm::Vm;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::job::{Text, Watcher};

#[derive(Deserialize)]
pub struct Solve {
    input: Option<Text>,
    /// With no input, whether it is the built-in droid that is wanted, or the built-in boss.
    droid: bool,
}

impl Solve {
    pub fn run(self, watcher: &Watcher) -> Result<Value, Failure> {
        match self.input.as_ref().map(Text::source).transpose()? {
            None if self.droid => Ok(droid(&built_in_droid(), watcher)),
            None => boss(&Scenario::default(), watcher),
            Some(source) => match Puzzle::of(&source)? {
                Puzzle::Springdroid => Ok(droid(&program::parse(&source)?, watcher)),
                Puzzle::Combat => boss(&Scenario::from_file(source)?, watcher),
            },
        }
    }
}

pub fn built_in_droid() -> Vec<i64> {
    BUILT_IN_DROID.iter().map(|&cell| cell.into()).collect()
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
    let parts = [part(&solution.walk), part(&solution.run)];
    json!({"puzzle": Puzzle::Springdroid, "parts": parts, "report": solution})
}

fn boss(scenario: &Scenario, watcher: &Watcher) -> Result<Value, Failure> {
    let solution = scenario.solve(&mut watcher.of_combat())?;
    let part = |loadout: &Option<NamedLoadout>| {
        let it = loadout.as_ref()?;
        Some(json!({"answer": it.total.cost, "summary": it.names(), "detail": it.outcome()}))
    };
    let parts = [part(&solution.cheapest_win), part(&solution.costliest_loss)];
    Ok(json!({"puzzle": Puzzle::Combat, "parts": parts, "report": solution}))
}
