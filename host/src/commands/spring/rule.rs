//! An argument that holds a script or a formula, or names a file that does.

use std::path::{Path, PathBuf};

use day21_core::spring::Mode;
use day21_tools::{
    spring::script::Rule,
    text::{Failure, Source},
};

use super::mode;
use crate::input;

/// What `check`, `trace` and `try` share.
#[derive(clap::Args)]
pub struct RuleArgs {
    /// A file with a script or a formula, - for standard input, or the formula itself
    pub script: PathBuf,

    /// Which sensors the droid has [default: the script's last line, or else what it reads]
    #[arg(long, ignore_case = true, value_parser = mode::parser())]
    mode: Option<Mode>,
}

impl RuleArgs {
    pub fn read(&self) -> Result<Rule, Failure> {
        read(&self.script, "formula", self.mode)
    }
}

/// Messages give `name` to a rule that is in the argument itself.
pub fn read(argument: &Path, name: &str, mode: Option<Mode>) -> Result<Rule, Failure> {
    let from_file = || Rule::read(&input::read(argument)?, mode);
    if argument == "-" || argument.metadata().is_ok_and(|found| !found.is_dir()) {
        return from_file();
    }
    let text = argument.to_string_lossy();
    let resembles_path = !text.contains([' ', '!', '&', '|', '^', '(', '∧', '∨'])
        || argument
            .extension()
            .is_some_and(|it| it.len() > 1 && !it.to_string_lossy().contains(' '));
    match Rule::read(&Source::new(name, &*text), mode) {
        Ok(rule) if !rule.is_empty() => Ok(rule),
        Err(failure) if !resembles_path || failure.kind == "usage" => Err(failure),
        _ => from_file().map_err(|failure| failure.with_help("nor is that a formula or a script")),
    }
}
