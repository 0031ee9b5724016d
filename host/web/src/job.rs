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
    #[wasm_bindgen(typescript_type = "import('../page/jobs.ts').Watcher")]
    pub type Watcher;

    /// Shows how far the work has come, and says whether to go on.
    #[wasm_bindgen(method)]
    pub fn progress(this: &Watcher, text: &str) -> bool;

    /// Shows an output of the program's.
    #[wasm_bindgen(method, js_name = print)]
    pub fn output(this: &Watcher, value: i64);

    /// Shows a line that the program has begun to read.
    #[wasm_bindgen(method, js_name = print)]
    pub fn echo(this: &Watcher, line: &str);
}

impl Watcher {
    pub(crate) fn of_combat(&self) -> impl FnMut(combat::AdviceProgress) -> ControlFlow<()> {
        |progress| {
            self.progress(&progress.to_string());
            ControlFlow::Continue(())
        }
    }
}

/// A file's text, or an editor's.
#[derive(Deserialize)]
pub struct Text {
    pub name: String,
    text: String,
}

impl Text {
    /// What is pasted is tidied just as a file is.
    pub fn source(&self) -> Result<Source, Failure> {
        Source::decode(&self.name, self.text.as_bytes())
    }
}
