//! The page's side of `day21-tools`: a job comes in as JSON, and its reports go out as JSON.
//!
//! `page/jobs.ts` has the same shapes. Each of the page's workers runs one copy of this module.

mod combat;
mod debugger;
mod file;
mod job;
mod json;
mod solve;
mod spring;
mod terminal;

use day21_tools::text::Failure;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use self::{debugger::Debugger, job::Watcher};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Identify(solve::Identify),
    Solve(solve::Solve),
    Check(spring::Script),
    SetMode(spring::Script),
    Compile(spring::Compile),
    Trace(spring::Trace),
    Try(spring::Try),
    Describe(combat::Form),
    Advise(combat::Form),
    Appraise(combat::Form),
    Load(debugger::Load),
    Debug(debugger::Debug),
}

/// Does jobs, one at a time, and keeps a debugging session between them.
#[wasm_bindgen]
#[derive(Default)]
pub struct Workbench {
    debugger: Option<Debugger>,
}

#[wasm_bindgen]
impl Workbench {
    /// A workbench with no program loaded.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers with `{"value": ...}` or `{"error": ...}`.
    pub fn answer(&mut self, request: &str, watcher: &Watcher) -> String {
        let request = serde_json::from_str(request).map_err(|why| Failure::usage(why.to_string()));
        reply(request.and_then(|request| self.serve(request, watcher)))
    }

    /// Answers likewise with the text in a file's bytes, and its kind.
    pub fn decode(name: &str, bytes: &[u8]) -> String {
        reply(file::read(name, bytes))
    }

    fn serve(&mut self, request: Request, watcher: &Watcher) -> Result<Value, Failure> {
        match request {
            Request::Identify(job) => job.run(),
            Request::Solve(job) => job.run(watcher),
            Request::Check(job) => job.check(),
            Request::SetMode(job) => job.set_mode(),
            Request::Compile(job) => job.run(),
            Request::Trace(job) => job.run(),
            Request::Try(job) => job.run(),
            Request::Describe(job) => job.describe(),
            Request::Advise(job) => job.advise(watcher),
            Request::Appraise(job) => job.appraise(watcher),
            Request::Load(job) => {
                let (debugger, loaded) = job.run()?;
                self.debugger = Some(debugger);
                Ok(loaded)
            }
            Request::Debug(job) => match &mut self.debugger {
                Some(debugger) => job.run(debugger, watcher),
                None => Err(Failure::usage("no program is loaded")),
            },
        }
    }
}

fn reply(outcome: Result<Value, Failure>) -> String {
    json::exact(
        outcome.map_or_else(|error| json!({"error": error}), |value| json!({"value": value})),
    )
}
