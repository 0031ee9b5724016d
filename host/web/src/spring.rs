//! A person's own script or formula.

use std::ops::Range;

use day21_core::spring::Mode;
use day21_tools::{
    spring::{
        formula, puzzle,
        script::{self, DroidPath, Rule},
    },
    text::Failure,
};
use day21_vm::Vm;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{job::Text, solve::droid_program};

/// The editor's text, and the mode that is chosen beside it.
#[derive(Deserialize)]
pub struct Script {
    editor: Text,
    runs: bool,
}

#[derive(Deserialize)]
pub struct Compile {
    formula: Text,
    /// What it is to replace, whose mode it keeps.
    script: Script,
}

#[derive(Deserialize)]
pub struct Trace {
    script: Script,
    hull: Text,
}

#[derive(Deserialize)]
pub struct Try {
    script: Script,
    droid: Option<Text>,
}

impl Script {
    pub fn check(self) -> Result<Value, Failure> {
        let rule = self.read()?;
        let (report, hulls) = (rule.check(None)?, puzzle::hulls(rule.mode));
        let bare = rule.file.map(|file| {
            let lines = file.script.lines().iter().map(ToString::to_string);
            lines.chain([rule.mode.name().into()]).collect::<Vec<_>>()
        });
        Ok(json!({"report": report, "hulls": hulls.lines().collect::<Vec<_>>(), "bare": bare}))
    }

    /// The text, with the chosen mode in place of its own WALK or RUN.
    pub fn set_mode(self) -> Result<Value, Failure> {
        let mut source = self.editor.source()?;
        let mode = if self.runs { Mode::Run } else { Mode::Walk };
        if let Some(word) = mode_word(&Rule::read(&source, Some(mode))?) {
            source.text.replace_range(word, mode.name());
        }
        Ok(source.text.into())
    }

    /// A WALK or RUN in the text wins over the choice, which then follows it.
    fn read(&self) -> Result<Rule, Failure> {
        let source = self.editor.source()?;
        match Rule::read(&source, None)? {
            rule if self.runs && mode_word(&rule).is_none() => Rule::read(&source, Some(Mode::Run)),
            rule => Ok(rule),
        }
    }
}

fn mode_word(rule: &Rule) -> Option<Range<usize>> {
    rule.file.as_ref()?.mode_word.clone()
}

impl Compile {
    pub fn run(self) -> Result<Value, Failure> {
        let runs = self.script.read().map_or(self.script.runs, |rule| rule.mode == Mode::Run);
        let report = formula::compile(&self.formula.source()?, runs.then_some(Mode::Run))?;
        Ok(json!({"script": report.to_string(), "standing": report.standing()}))
    }
}

impl Trace {
    pub fn run(self) -> Result<Value, Failure> {
        let path = self.script.read()?.trace(&self.hull.source()?)?.path;
        let path = path.ok_or_else(|| Failure::bad_input("there is no hull"))?;
        let svg = script::svg(&path)?;
        let decisions = path.decisions.iter().map(|decision| {
            let lines =
                path.script.iter().flat_map(|it| script::line_by_line(it, decision.reading));
            json!({
                "cell": decision.cell,
                "to": decision.destination(),
                "jumps": decision.j,
                "view": script::view(decision.reading, path.mode),
                "lines": lines.collect::<Vec<_>>(),
            })
        });
        let decisions: Vec<_> = decisions.collect();
        Ok(json!({"path": path, "decisions": decisions, "verdict": path.verdict(), "svg": svg}))
    }
}

impl Try {
    pub fn run(self) -> Result<Value, Failure> {
        let (rule, program) = (self.script.read()?, droid_program(self.droid.as_ref())?);
        let trial = rule.try_on(&mut Vm::new(), &program)?;
        Ok(json!({"verdict": trial.path.as_ref().map(DroidPath::verdict), "report": trial}))
    }
}
