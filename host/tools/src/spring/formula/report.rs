//! From the text of a formula to the report of its script.

use day21_core::spring::{Mode, Script};

use super::{
    compile::{self, Compiled},
    parse::parse,
    table::Table,
};
use crate::{
    spring::search::ScriptReport,
    text::{Content, Cure, Exit, Failure, Source},
};

/// The shortest script for a formula. Without a mode it is WALK, if sensors A to D are enough.
pub fn compile(source: &Source, mode: Option<Mode>) -> Result<ScriptReport, Failure> {
    let function = read(source)?;
    shortest_script(function, mode_for(function, mode)?)
}

/// As [`parse`], but a text that is plainly something else is called that.
pub fn read(source: &Source) -> Result<Table, Failure> {
    let look_alikes = [Content::SourceCode, Content::FailedDownload];
    parse(source).map_err(|failure| source.explain(failure, "a formula", &look_alikes))
}

/// The mode that was asked for, or else WALK unless the function needs RUN.
pub fn mode_for(function: Table, asked: Option<Mode>) -> Result<Mode, Failure> {
    let run_only = function.sensors().into_iter().find(|it| it.index() >= Mode::Walk.range());
    match (asked, run_only) {
        (Some(Mode::Walk), Some(sensor)) => {
            let message = format!("sensor {} needs RUN; WALK has only A to D", sensor.letter());
            Err(Failure::usage(message).with_cure(Cure::ChooseRunMode))
        }
        (Some(mode), _) => Ok(mode),
        (None, Some(_)) => Ok(Mode::Run),
        (None, None) => Ok(Mode::Walk),
    }
}

pub fn shortest_script(function: Table, mode: Mode) -> Result<ScriptReport, Failure> {
    let Compiled { script, lower_bound } = compile::compile(function);
    Ok(ScriptReport::new(script.ok_or_else(|| no_script(lower_bound))?, mode, lower_bound))
}

fn no_script(lower_bound: usize) -> Failure {
    let limit = Script::MAX_LINES;
    let (kind, message) = if lower_bound > limit {
        (
            "too_long",
            format!("the formula does not fit: every script of up to {limit} lines was ruled out"),
        )
    } else {
        let known = format!("it takes at least {lower_bound} lines, and may yet fit in {limit}");
        ("search_limit", format!("gave up without finding a script: {known}"))
    };
    Failure::new(Exit::No, kind, message)
        .with_detail("lower_bound", lower_bound)
        .with_help("a script need only be right on the hulls that it meets")
        .with_cure(Cure::Synthesise)
}
