//! Something that a user should know of, but that does not stop the job.

use serde::Serialize;

use super::{cure::Cure, place::Place};

/// A doubt about an input, or a note on how it was read. Reports carry them as `warnings`.
#[derive(Clone, Debug, Serialize)]
pub struct Warning {
    /// What was noticed.
    pub message: String,
    /// Where.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
    /// What to do about it, in words that suit any front end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// What else to do, for the front end to word.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cure: Option<Cure>,
}

impl Warning {
    /// A warning with no place and no advice.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), place: None, help: None, cure: None }
    }

    /// Points at a place.
    #[must_use]
    pub fn at(self, place: impl Into<Option<Place>>) -> Self {
        Self { place: place.into(), ..self }
    }

    /// Adds advice.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Adds advice for the front end to word, after the help.
    #[must_use]
    pub fn with_cure(self, cure: Cure) -> Self {
        Self { cure: Some(cure), ..self }
    }
}
