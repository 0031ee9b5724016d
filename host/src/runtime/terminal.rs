//! A running program's inputs and outputs, on the standard streams.

use std::{
    io::{self, IsTerminal, Write},
    sync::atomic::{AtomicBool, Ordering},
};

use day21_tools::{
    intcode::{Console, Input, NumberReader, RunReport, limits::interrupted},
    text::{Exit, Failure, Source},
};

use super::flags::{FOR_BYTES, FOR_TEXT, Format};
use crate::{
    input::stdin,
    output::{Outcome, Output, diagnostic},
};

/// Set by Ctrl-C while a command from the debugger's prompt runs.
pub static INTERRUPT: AtomicBool = AtomicBool::new(false);

pub struct Terminal<'a> {
    pub out: &'a mut Output,
    format: Format,
    /// Standard input, unless it is not the program's or has ended.
    stdin: Option<(stdin::Lines, NumberReader)>,
    is_mid_line: bool,
    /// Reused for each output, since a program may print millions.
    bytes: Vec<u8>,
}

impl<'a> Terminal<'a> {
    pub fn new(out: &'a mut Output, format: Format, reads_stdin: bool) -> Self {
        let stdin = reads_stdin.then(Default::default);
        Self { out, format, stdin, is_mid_line: false, bytes: Vec::new() }
    }

    /// Starts a result, which has the program's outputs first.
    pub fn start(&mut self) -> io::Result<()> {
        self.out.list("outputs")
    }

    /// Ends a line that the program left open.
    pub fn end_line(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.is_mid_line) { self.out.raw(b"\n") } else { Ok(()) }
    }

    /// Ends a result with the figures of a run.
    pub fn finish(&mut self, report: RunReport) -> Outcome {
        if !report.peek.is_empty() {
            self.end_line()?;
        }
        self.out.report(&report)?;
        report.failure.map_or(Ok(Exit::Done), Err)
    }
}

impl Console for Terminal<'_> {
    fn output(&mut self, value: i64) -> Result<(), Failure> {
        match u8::try_from(value) {
            _ if self.out.is_json() => self.out.item(&value)?,
            Ok(byte) if self.format != Format::Numbers => {
                self.is_mid_line = byte != b'\n';
                self.out.raw(&[byte])?;
            }
            _ => {
                self.end_line()?;
                self.bytes.clear();
                serde_json::to_writer(&mut self.bytes, &value).map_err(io::Error::from)?;
                self.bytes.push(b'\n');
                self.out.raw(&self.bytes)?;
            }
        }
        Ok(())
    }

    fn outputs(&mut self, values: &[i64]) -> Result<(), Failure> {
        let is_text = self.format != Format::Numbers && !self.out.is_json();
        if !is_text || values.iter().fold(0, |bits, value| bits | value) >> 8 != 0 {
            return values.iter().try_for_each(|&value| self.output(value));
        }
        self.bytes.clear();
        self.bytes.extend(values.iter().map(|value| value.to_le_bytes()[0]));
        self.is_mid_line = self.bytes.last().map_or(self.is_mid_line, |&last| last != b'\n');
        Ok(self.out.raw(&self.bytes)?)
    }

    fn input(&mut self) -> Result<Option<Input>, Failure> {
        let Some((lines, numbers)) = &mut self.stdin else { return Ok(None) };
        self.out.flush()?;
        if self.format == Format::Bytes {
            let bytes = stdin::bytes()?;
            return Ok((!bytes.is_empty()).then(|| Input::bytes(&bytes)));
        } else if self.format == Format::Text {
            return lines.next().transpose().map(|line| line.map(Input::Text)).map_err(offer_bytes);
        }
        let prompts = io::stdin().is_terminal();
        if prompts {
            let _ = write!(io::stderr(), "input> ");
        }
        let Some(line) = lines.next() else {
            return self.stdin.take().map_or(Ok(()), |(_, it)| it.finish()).map(|()| None);
        };
        let line = match line {
            Err(failure) if failure.kind == "io" => return Err(failure),
            line => line.and_then(|line| Source::decode(stdin::NAME, &line)),
        };
        match line.and_then(|line| numbers.read(&line, FOR_TEXT)) {
            // With no numbers the program still waits, and so asks again.
            Err(typo) if prompts => {
                diagnostic::print_error(&typo);
                Ok(Some(Input::Numbers(Vec::new())))
            }
            read => read.map(Some),
        }
    }

    fn progress(&mut self, _: u64) -> Result<(), Failure> {
        self.out.flush()?;
        if !INTERRUPT.load(Ordering::Relaxed) {
            return Ok(());
        }
        // The terminal has echoed Ctrl-C without a line end.
        self.is_mid_line = true;
        Err(interrupted())
    }
}

fn offer_bytes(failure: Failure) -> Failure {
    if failure.kind == "bad_input" {
        failure.with_help(format!("save text as UTF-8; {FOR_BYTES}"))
    } else {
        failure
    }
}
