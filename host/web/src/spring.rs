//! A person's own script or formula.

use day21_core::spring::Mode;
use day21_tools::{
    intcode::program,
    spring::{
        formula, puzzle,
        script::{self, DroidPath, ScriptFile},
    },
    text::Failure,
};
use day21_vm::Vm;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{job::Text, solve::built_in_droid};

#[derive(Deserialize)]
pub struct Check {
    script: Text,
}

#[derive(Deserialize)]
pub struct Compile {
    formula: Text,
    /// Whether the script is for RUN, even if it needs no sensor past D.
    runs: bool,
}

#[derive(Deserialize)]
pub struct Trace {
    script: Text,
    hull: Text,
}

#[derive(Deserialize)]
pub struct Try {
    script: Text,
    droid: Option<Text>,
}

impl Check {
    pub fn run(self) -> Result<Value, Failure> {
        let file = read(&self.script)?;
        let hulls = puzzle::hulls(file.mode);
        let hulls: Vec<_> = hulls.lines().collect();
        Ok(json!({"report": script::check(&file, None)?, "hulls": hulls}))
    }
}

impl Compile {
    pub fn run(self) -> Result<Value, Failure> {
        let report = formula::compile(&self.formula.source()?, self.runs.then_some(Mode::Run))?;
        Ok(json!({"script": report.to_string(), "standing": report.standing()}))
    }
}

impl Trace {
    pub fn run(self) -> Result<Value, Failure> {
        let file = read(&self.script)?;
        let path = script::trace(&file, &self.hull.source()?)?.path;
        let path = path.ok_or_else(|| Failure::bad_input("there is no hull"))?;
        let svg = script::svg(&path)?;
        let decisions = path.decisions.iter().map(|decision| {
            json!({
                "cell": decision.cell,
                "to": decision.destination(),
                "jumps": decision.j,
                "view": script::view(decision.reading, path.mode),
                "lines": script::line_by_line(&file.script, decision.reading).collect::<Vec<_>>(),
            })
        });
        let decisions: Vec<_> = decisions.collect();
        Ok(json!({"path": path, "decisions": decisions, "verdict": path.verdict(), "svg": svg}))
    }
}

impl Try {
    pub fn run(self) -> Result<Value, Failure> {
        let program = match &self.droid {
            Some(droid) => program::parse(&droid.source()?)?,
            None => built_in_droid(),
        };
        let trial = script::try_on(&read(&self.script)?, &mut Vm::new(), &program)?;
        Ok(json!({"verdict": trial.path.as_ref().map(DroidPath::verdict), "report": trial}))
    }
}

fn read(script: &Text) -> Result<ScriptFile, Failure> {
    ScriptFile::read(&script.source()?, None)
}
