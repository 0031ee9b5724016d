//! What every job is given: texts, and someone to tell of its progress.

use std::ops::ControlFlow;

use day21_tools::{
    combat,
    text::{Failure, Source},
};
use serde::Deserialize;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// The worker, which has the clock and hears from the page.
    #[wasm_bindgen(typescript_type = "{ progress(text: string): boolean }")]
    pub type Watcher;

    /// Shows how far the work has come, and says whether to go on.
    #[wasm_bindgen(method)]
    pub fn progress(this: &Watcher, text: &str) -> bool;
}

impl Watcher {
    pub(crate) fn of_combat(&self) -> impl FnMut(combat::Progress) -> ControlFlow<()> {
        |progress| {
            self.progress(&progress.to_string());
            ControlFlow::Continue(())
        }
    }
}

/// A file's text, or an editor's.
#[derive(Deserialize)]
pub struct Text {
    name: String,
    text: String,
}

impl Text {
    /// What is pasted is tidied just as a file is.
    pub fn source(&self) -> Result<Source, Failure> {
        Source::decode(&self.name, self.text.as_bytes())
    }
}
