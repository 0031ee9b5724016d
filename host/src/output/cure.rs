//! The command line's words for each [`Cure`].

use std::io::{self, Write};

use day21_tools::text::Cure;
use serde::{Deserialize, Serialize};
use serde_json::{Serializer, Value, ser::Formatter};

/// The advice of a failure or a warning: its help, and then its cure.
pub fn advice(help: Option<&str>, cure: Option<&Cure>) -> Option<String> {
    let lines = help.map(String::from).into_iter().chain(cure.map(wording));
    lines.reduce(|help, cure| format!("{help}\n{cure}"))
}

/// A report's JSON with each `cure`, at any depth, moved into the `help` beside it. A report that
/// has none is not copied, since it may hold millions of cells.
pub fn worded(report: &impl Serialize) -> serde_json::Result<Option<Value>> {
    let mut has_cure = false;
    report.serialize(&mut Serializer::with_formatter(io::sink(), CureFinder(&mut has_cure)))?;
    let mut copy = has_cure.then(|| serde_json::to_value(report)).transpose()?;
    copy.iter_mut().for_each(word_in_json);
    Ok(copy)
}

struct CureFinder<'a>(&'a mut bool);

impl Formatter for CureFinder<'_> {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        _: &mut W,
        text: &str,
    ) -> io::Result<()> {
        *self.0 |= text == "cure";
        Ok(())
    }
}

fn word_in_json(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(word_in_json),
        Value::Object(fields) => {
            if let Some(cure) = fields.get("cure").and_then(|cure| Cure::deserialize(cure).ok()) {
                let help = advice(fields.get("help").and_then(Value::as_str), Some(&cure));
                fields.shift_remove("cure");
                fields.insert("help".into(), help.into());
            }
            fields.values_mut().for_each(word_in_json);
        }
        _ => {}
    }
}

fn wording(cure: &Cure) -> String {
    String::from(match cure {
        Cure::Wrap => "if it is meant to overflow, add --wrapping",
        Cure::RaiseMemory => "raise --max-memory",
        Cure::RaiseTotalMemory => "`drop` machines that are done, or raise --max-total-memory",
        Cure::RaiseEffort => "raise --effort to search longer",
        Cure::RunProgram => "`day21 run` runs any Intcode program, with no limit on steps",
        Cure::RunOrSolve => "`day21 run` runs it, and `day21 solve` solves a droid",
        Cure::Assemble => "if this is assembly, `day21 asm` turns it into Intcode",
        Cure::Disassemble => "`day21 disasm` shows the labels",
        Cure::ChooseRunMode => "give --mode run",
        Cure::TestScript => {
            "`day21 spring try DROID SCRIPT` and `day21 spring check SCRIPT` test one"
        }
        Cure::CheckHulls => "`day21 spring check --hulls` tries several",
        Cure::CompileFormula => "`day21 spring compile` finds the shortest script for a formula",
        Cure::Synthesise => "`day21 spring synth` finds a script for a list of hulls",
        Cure::SynthesiseLonger => {
            "`day21 spring synth --effort` can search longer on a file of hulls"
        }
        Cure::ListAll => "--json lists them all",
        Cure::FightBoss => "`day21 combat` and `day21 solve` fight one",
        Cure::GiveAsBosses => "a table of bosses goes after `day21 combat --bosses`",
        Cure::GiveAsShop => "a shop by itself goes after `day21 combat --shop`",
        Cure::NameColumn { field } => {
            return format!("--column {field}=HEADING reads one under another name");
        }
        Cure::RequireSlot => "`day21 combat --slot NAME=1` makes one so",
        Cure::ChangeSlotRule => "--slot NAME=MIN..MAX changes a slot's rule",
        Cure::LeaveOutBoard => "leave out --port",
    })
}

#[cfg(test)]
mod tests {
    use day21_tools::text::{Failure, Warning};
    use serde_json::json;

    use super::*;

    #[test]
    fn cures_become_help_at_any_depth() {
        let inner = Failure::usage("b").with_cure(Cure::NameColumn { field: "cost".into() });
        let warning = Warning::new("c").with_help("wait").with_cure(Cure::RaiseMemory);
        let error = Failure::usage("a").with_others([inner]);
        let result = json!({"error": error, "warnings": [warning], "slots": {"cure": 1}});
        let result = worded(&result).unwrap().unwrap();
        let help = "--column cost=HEADING reads one under another name";
        assert_eq!(
            result["error"]["others"],
            json!([{"kind": "usage", "message": "b", "help": help}])
        );
        assert_eq!(
            result["warnings"],
            json!([{"message": "c", "help": "wait\nraise --max-memory"}])
        );
        assert_eq!(result["slots"], json!({"cure": 1}));
    }
}
