//! Where results go: text for people, or one line of JSON for each result.

mod cure;
pub mod diagnostic;
pub mod draft;
pub mod file;
mod json;
mod status_line;
mod stdout;
pub mod style;

use std::{
    collections::BTreeMap,
    fmt,
    io::{self, BufWriter, Write},
};

use anstream::AutoStream;
use day21_tools::text::{Exit, Failure, Warning};
use serde::Serialize;

pub use self::status_line::StatusLine;
use self::{json::Line, stdout::Stdout};

/// The most that Linux writes to a pipe in one piece.
const PIPE_BUF: usize = 4096;

/// What a command comes to: an exit code, or a failure that has yet to be reported.
pub type Outcome = Result<Exit, Failure>;

/// A report's text for people. Its JSON is the report itself, serialised.
pub trait Render: Serialize {
    fn render(&self, out: &mut Output) -> io::Result<()>;

    /// These go to standard error, in either format.
    fn warnings(&self) -> &[Warning] {
        &[]
    }
}

/// Standard output, in the chosen format. What is said in the other format is dropped.
pub struct Output {
    stdout: BufWriter<Stdout>,
    json: Option<Line>,
    coloured: bool,
}

impl Output {
    pub fn new(json: bool) -> Self {
        // Making a stream also turns on escape codes in a Windows console.
        let choice = AutoStream::auto(io::stdout()).current_choice();
        Self {
            stdout: BufWriter::with_capacity(1 << 16, Stdout::new()),
            json: json.then(Line::default),
            coloured: choice == anstream::ColorChoice::AlwaysAnsi,
        }
    }

    pub fn is_json(&self) -> bool {
        self.json.is_some()
    }

    /// Goes on past a closed pipe, for work that ends by itself and whose exit code is an answer.
    pub fn outlast_reader(&mut self) {
        self.stdout.get_mut().outlasts_reader = true;
    }

    /// Adds a report to the current result: its text, or its fields to the JSON object.
    pub fn report(&mut self, report: &impl Render) -> io::Result<()> {
        self.warn(report.warnings())?;
        if self.is_json() { self.fields(report) } else { report.render(self) }
    }

    /// Shows warnings on standard error, after the text so far.
    pub fn warn(&mut self, warnings: &[Warning]) -> io::Result<()> {
        for warning in warnings {
            if !self.is_json() {
                self.flush()?;
            }
            diagnostic::print_warning(warning);
        }
        Ok(())
    }

    /// Text for people, by way of `write!` and `writeln!`. Styles show only on a terminal.
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> io::Result<()> {
        if self.is_json() {
            return Ok(());
        }
        let text = text.to_string();
        if self.coloured {
            self.stdout.write_all(text.as_bytes())
        } else {
            write!(self.stdout, "{}", anstream::adapter::strip_str(&text))
        }
    }

    /// Bytes that pass through unchanged, in text mode only.
    pub fn raw(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.is_json() { Ok(()) } else { self.stdout.write_all(bytes) }
    }

    /// Adds a field to the current result's JSON object.
    pub fn field(&mut self, key: &str, value: &(impl Serialize + ?Sized)) -> io::Result<()> {
        self.fields(&BTreeMap::from([(key, value)]))
    }

    fn fields(&mut self, object: &impl Serialize) -> io::Result<()> {
        self.in_json(|line, to| match cure::worded(object)? {
            Some(worded) => line.fields(to, &worded),
            None => line.fields(to, object),
        })
    }

    /// Adds a field that is a list, which [`item`](Self::item) then fills.
    pub fn list(&mut self, key: &str) -> io::Result<()> {
        self.in_json(|line, to| line.list(to, key))
    }

    pub fn item(&mut self, value: &impl Serialize) -> io::Result<()> {
        self.in_json(|line, to| line.item(to, value))
    }

    pub fn flush(&mut self) -> io::Result<()> {
        if self.is_json() { self.in_json(|_, to| to.flush()) } else { self.stdout.flush() }
    }

    /// Ends the current result, reporting its failure if it has one. A command with several
    /// results calls this between them; `main` calls it after the last.
    pub fn conclude(&mut self, outcome: Outcome) -> Exit {
        let outcome = outcome.and_then(|exit| match self.end_result().map_err(Failure::from) {
            Err(failure) if !failure.is_closed_pipe() => Err(failure),
            _ => Ok(exit),
        });
        outcome.unwrap_or_else(|failure| {
            if !failure.is_closed_pipe() {
                self.report_as_json(&failure);
                diagnostic::print_error(&failure);
            }
            failure.exit
        })
    }

    /// Ends the current result with an `"error"` field.
    pub fn report_as_json(&mut self, failure: &Failure) {
        // If this cannot be written, standard error and the exit code still tell of the failure.
        let _ = self.field("error", failure).and_then(|()| self.end_result());
    }

    fn end_result(&mut self) -> io::Result<()> {
        self.in_json(|line, to| {
            line.end(&mut *to)?;
            // A short line goes out whole, and needs no handler for Ctrl-C.
            to.get_mut().is_mid_line =
                to.get_ref().has_left_a_line_open || to.buffer().len() > PIPE_BUF;
            to.flush()
        })?;
        self.flush()
    }

    /// Adds to the line of JSON. If any of it goes out, all of it does, and Ctrl-C is told how to
    /// end the line from there.
    fn in_json(
        &mut self,
        add: impl FnOnce(&mut Line, &mut BufWriter<Stdout>) -> io::Result<()>,
    ) -> io::Result<()> {
        let Some(line) = &mut self.json else { return Ok(()) };
        self.stdout.get_mut().is_mid_line = true;
        let mut added = add(line, &mut self.stdout);
        if self.stdout.get_ref().pending_json_end.is_some() {
            added = added.and_then(|()| self.stdout.flush());
        }
        if let Some(mut pending_end) = self.stdout.get_mut().pending_json_end.take() {
            *pending_end = line.interrupted_end();
        }
        added
    }
}
