//! Why a command failed, in a form that serves both people and programs.

use std::io;

use day21_core::intcode::Fault;
use serde_json::{Map, Value, json};

use crate::input::Place;

/// What a command comes to: an exit code, or a failure that has yet to be reported.
pub type Outcome = Result<Exit, Failure>;

/// The exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done = 0,
    /// The answer is no.
    No = 1,
    /// Bad usage, or an input that cannot be read.
    BadInput = 2,
    /// The Intcode program faulted or reached a limit.
    Fault = 3,
    /// The board or its link failed.
    Board = 4,
}

/// An error that ends one result. Boxed, so that a `Result` stays small.
#[derive(Debug)]
pub struct Failure(Box<Report>);

#[derive(Debug)]
pub struct Report {
    pub exit: Exit,
    /// A stable `snake_case` name for JSON.
    pub kind: &'static str,
    pub message: String,
    pub place: Option<Place>,
    /// What to do about it. May have several lines.
    pub help: Option<String>,
    /// Further keys of the JSON error.
    details: Map<String, Value>,
    /// Other errors found in the same run.
    pub others: Vec<Failure>,
}

impl Failure {
    pub fn new(exit: Exit, kind: &'static str, message: impl Into<String>) -> Self {
        let (message, details, others) = (message.into(), Map::new(), Vec::new());
        Self(Box::new(Report { exit, kind, message, place: None, help: None, details, others }))
    }

    /// Flags or arguments that make no sense.
    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(Exit::BadInput, "usage", message)
    }

    /// An input whose content is wrong.
    pub fn bad_input(message: impl Into<String>) -> Self {
        Self::new(Exit::BadInput, "bad_input", message)
    }

    /// An input past a stated limit, which the message names.
    pub fn too_large(message: impl Into<String>) -> Self {
        Self::new(Exit::BadInput, "too_large", message)
    }

    /// A file or stream that the system would not read or write.
    pub fn io(message: impl Into<String>) -> Self {
        Self::new(Exit::BadInput, "io", message)
    }

    pub fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    /// For a place found in a part of a text that has this many lines before it.
    pub fn lines_down(mut self, lines: usize) -> Self {
        if let Some(place) = &mut self.0.place {
            place.line += lines;
        }
        self
    }

    /// Names the file that the failure is about, unless it has a place already.
    pub fn in_file(mut self, name: &str) -> Self {
        if self.place.is_none() {
            self.0.message = format!("{name}: {}", self.message);
        }
        self
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    pub fn with_detail(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.0.details.insert(key.into(), value.into());
        self
    }

    pub fn with_others(mut self, others: impl IntoIterator<Item = Self>) -> Self {
        self.0.others.extend(others);
        self
    }

    /// Whoever read our output has gone. That ends the program, but is no error.
    pub fn is_closed_pipe(&self) -> bool {
        self.kind == "closed_pipe"
    }

    /// The value of a result's `"error"` key.
    pub fn to_json(&self) -> Value {
        let mut error = json!({"kind": self.kind, "message": self.message});
        if let Some(place @ Place { file, line, column, .. }) = &self.place {
            error["message"] = format!("{place}: {}", self.message).into();
            error["place"] = json!({"file": file, "line": line, "column": column});
        }
        if let Some(help) = &self.help {
            error["help"] = help.as_str().into();
        }
        if !self.others.is_empty() {
            error["others"] = self.others.iter().map(Self::to_json).collect();
        }
        for (key, value) in &self.details {
            error[key] = value.clone();
        }
        error
    }
}

impl std::ops::Deref for Failure {
    type Target = Report;

    fn deref(&self) -> &Report {
        &self.0
    }
}

/// A bare I/O error comes from writing results; reading names its file where it happens.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::new(Exit::Done, "closed_pipe", ""),
            _ => Self::io(format!("cannot write the output: {error}")),
        }
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::new(Exit::Fault, fault.kind().name(), fault.to_string())
            .with_detail("address", fault.address())
            .with_detail("operand", fault.operand())
    }
}

impl From<&clap::Error> for Failure {
    fn from(error: &clap::Error) -> Self {
        let text = error.render().to_string();
        let first_paragraph = text.split("\n\n").next().unwrap_or_default();
        Self::usage(first_paragraph.trim_start_matches("error: ").trim_end())
    }
}
