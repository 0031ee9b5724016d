//! The parts of a failure, and their form in JSON.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::{cure::Cure, exit::Exit, failure::Failure, place::Place};

/// The parts of a [`Failure`].
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// How the job ended.
    pub exit: Exit,
    /// A stable `snake_case` name for JSON.
    pub kind: &'static str,
    /// The cause.
    pub message: String,
    /// Where it lies.
    pub place: Option<Place>,
    /// What to do about it, in words that suit any front end. May have several lines.
    pub help: Option<String>,
    /// What else to do, for the front end to word.
    pub cure: Option<Cure>,
    /// Further keys of the JSON error.
    pub details: Map<String, Value>,
    /// Other errors found in the same run.
    pub others: Vec<Failure>,
}

impl Diagnostic {
    /// The value of a result's `"error"` key.
    pub fn to_json(&self) -> Value {
        let mut error = json!({"kind": self.kind, "message": self.message});
        if let Some(place) = &self.place {
            error["message"] = format!("{place}: {}", self.message).into();
            error["place"] = json!(place);
        }
        if let Some(help) = &self.help {
            error["help"] = json!(help);
        }
        if let Some(cure) = &self.cure {
            error["cure"] = json!(cure);
        }
        if !self.others.is_empty() {
            error["others"] = json!(self.others);
        }
        for (key, value) in &self.details {
            error[key] = value.clone();
        }
        error
    }
}

impl Serialize for Failure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}
