//! Why a job failed, in a form that serves both people and programs.

use std::{collections::TryReserveError, io};

use serde_json::{Map, Value};

use super::{cure::Cure, diagnostic::Diagnostic, exit::Exit, place::Place};

const CANNOT_WRITE: &str = "cannot write the output";

/// An error that ends one result. Boxed, so that a `Result` stays small.
#[derive(Clone, Debug)]
pub struct Failure(Box<Diagnostic>);

impl Failure {
    /// A failure of any kind.
    pub fn new(exit: Exit, kind: &'static str, message: impl Into<String>) -> Self {
        Self(Box::new(Diagnostic {
            exit,
            kind,
            message: message.into(),
            place: None,
            help: None,
            cure: None,
            details: Map::new(),
            others: Vec::new(),
        }))
    }

    /// Settings or commands that make no sense.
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

    /// Points at a place.
    #[must_use]
    pub fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    /// For a place found in a part of a text that has this many lines before it.
    #[must_use]
    pub fn lines_down(mut self, lines: usize) -> Self {
        if let Some(place) = &mut self.0.place {
            place.line += lines;
        }
        self
    }

    /// Names the file that the failure is about, unless it has a place already.
    #[must_use]
    pub fn in_file(mut self, name: &str) -> Self {
        if self.place.is_none() {
            self.0.message = format!("{name}: {}", self.message);
        }
        self.0.others = self.0.others.drain(..).map(|other| other.in_file(name)).collect();
        self
    }

    /// Gives another cause for the same failure, and drops the advice and the further errors that
    /// went with the old one.
    #[must_use]
    pub fn reworded(mut self, message: impl Into<String>) -> Self {
        (self.0.message, self.0.help, self.0.cure) = (message.into(), None, None);
        self.0.others.clear();
        self
    }

    /// Adds advice, in place of any before.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Adds advice for the front end to word, after the help.
    #[must_use]
    pub fn with_cure(mut self, cure: impl Into<Option<Cure>>) -> Self {
        self.0.cure = cure.into();
        self
    }

    /// Adds a key to the JSON error.
    #[must_use]
    pub fn with_detail(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.0.details.insert(key.into(), value.into());
        self
    }

    /// Adds errors found in the same run.
    #[must_use]
    pub fn with_others(mut self, others: impl IntoIterator<Item = Self>) -> Self {
        self.0.others.extend(others);
        self
    }

    /// Whoever read our output has gone. That ends the program, but is no error.
    pub fn is_closed_pipe(&self) -> bool {
        self.kind == "closed_pipe"
    }

    /// The results could not be written, as on a full disk.
    pub fn is_output_error(&self) -> bool {
        self.kind == "io" && self.message.contains(CANNOT_WRITE)
    }
}

impl std::ops::Deref for Failure {
    type Target = Diagnostic;

    fn deref(&self) -> &Diagnostic {
        &self.0
    }
}

/// A bare I/O error comes from writing results; reading names its file where it happens.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::new(Exit::Done, "closed_pipe", ""),
            _ => Self::io(format!("{CANNOT_WRITE}: {error}")),
        }
    }
}

impl From<TryReserveError> for Failure {
    fn from(_: TryReserveError) -> Self {
        Self::too_large("the system refused the memory for an input this large")
    }
}
