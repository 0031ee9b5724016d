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
    match Rule::read(&Source::new(name, argument.to_string_lossy()), mode) {
        Ok(rule) if !rule.is_empty() => Ok(rule),
        Err(failure) if is_meant_as_rule(argument, &failure) => Err(failure),
        _ => from_file().map_err(|failure| failure.with_help("nor is that a formula or a script")),
    }
}

/// Chooses the error for an argument that is neither a file nor a rule. A file's name may have a
/// space or a `+`, so those count only if the rule's first word was right.
fn is_meant_as_rule(argument: &Path, failure: &Failure) -> bool {
    let (text, extension) = (argument.to_string_lossy(), argument.extension().unwrap_or_default());
    let starts_well = failure.place.as_ref().is_some_and(|place| place.column > 1);
    let has_sign = text.contains(['!', '&', '|', '^', '(', '¬', '∧', '∨'])
        || starts_well && text.contains([' ', '+', '*']);
    let has_extension = extension.len() > 1 && !extension.to_string_lossy().contains(' ');
    failure.kind == "usage" || has_sign && !has_extension
}
