//! One program under the debugger. Running it is the command `continue`.

use std::io::Write;

use day21_core::intcode::Arithmetic;
use day21_tools::{
    intcode::{
        Console, Input, Options, Program,
        debug::{Change, Command, Move, Reply, Session},
        limits::interrupted,
    },
    text::Failure,
};
use day21_vm::Vm;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::job::{Text, Watcher};

/// A move pauses after this many, so that a flood cannot fill the page.
const OUTPUTS_IN_A_MOVE: usize = 100_000;
/// Finding the calls replays the run, which past this is slow enough to notice.
const STEPS_WITH_CALLS: u64 = 2_000_000;
const LINES_AROUND: usize = 60;
const CELLS_SHOWN: usize = 32;
const FOR_TEXT: &str = "choose Text to give the program words";

pub struct Debugger {
    session: Session,
    is_text: bool,
    is_mid_line: bool,
}

#[derive(Deserialize)]
pub struct Load {
    program: Text,
    input: Text,
    is_text: bool,
    wrapping: bool,
}

impl Load {
    pub fn run(self) -> Result<(Debugger, Value), Failure> {
        let (program, input) = (Program::read(&self.program.source()?)?, self.input.source()?);
        let inputs = if self.is_text {
            input
                .verbatim()
                .text
                .lines()
                .map(|line| Input::Text(format!("{line}\n").into()))
                .collect()
        } else {
            vec![Input::numbers(&input, FOR_TEXT)?]
        };
        let arithmetic = if self.wrapping { Arithmetic::Wrapping } else { Arithmetic::Checked };
        let cells: Vec<_> = program.cells.iter().map(i64::to_string).collect();
        let loaded = json!({
            "is_assembly": program.source.is_some(),
            "cells": cells.len(),
            "intcode": cells.join(",") + "\n",
            "warnings": program.warnings,
        });
        let options = Options { inputs, arithmetic, ..Options::default() };
        let session = Session::new(Vm::new(), program, options)?;
        Ok((Debugger { session, is_text: self.is_text, is_mid_line: false }, loaded))
    }
}

/// Obeys commands, then shows the machine.
#[derive(Deserialize)]
pub struct Debug {
    breakpoints: Vec<String>,
    /// The last must be a move.
    commands: Vec<String>,
    /// The address from which memory is shown.
    memory: String,
}

impl Debug {
    pub fn run(self, debugger: &mut Debugger, watcher: &Watcher) -> Result<Value, Failure> {
        let Debugger { session, is_text, is_mid_line } = debugger;
        let page =
            &mut Page { watcher, is_text: *is_text, is_mid_line, shown: Vec::new(), outputs: 0 };
        session.execute(&Command::Delete(None), page)?;
        let set = |place: &String| match obey(session, &format!("break {place}"), page) {
            Ok(Reply::Points { change: Change::Breakpoint(at, _), warnings, .. }) => {
                json!({"place": place, "address": at, "warnings": warnings})
            }
            other => json!({"place": place, "error": other.err()}),
        };
        let breakpoints: Vec<_> = self.breakpoints.iter().map(set).collect();
        let (mut view, mut line) = (json!({"breakpoints": breakpoints}), None);
        for command in &self.commands {
            let reply = obey(session, command, page)?;
            (view["moved"], view["fault"]) = (json!(reply), json!(reply.failure()));
            if let Reply::Moved(Move { position, .. }) = reply {
                line = position.source.map(|source| source.line);
            }
        }
        let list = line.map_or("list".into(), |line| {
            format!("list :{} {}", line.saturating_sub(LINES_AROUND).max(1), 2 * LINES_AROUND)
        });
        let mut asked =
            vec![("list", list), ("print", format!("print {} {CELLS_SHOWN}", self.memory))];
        if session.report().steps <= STEPS_WITH_CALLS {
            asked.push(("backtrace", "backtrace".into()));
        }
        for (key, command) in asked {
            let reply = obey(session, &command, page);
            view[key] = reply.map_or_else(|error| json!({"error": error}), |reply| json!(reply));
        }
        view["output"] = String::from_utf8_lossy(&page.shown).into();
        view["is_flood"] = (page.outputs >= OUTPUTS_IN_A_MOVE).into();
        Ok(view)
    }
}

fn obey<'a>(
    session: &'a mut Session,
    command: &str,
    page: &mut Page,
) -> Result<Reply<'a>, Failure> {
    session.execute(&Command::parse(command)?, page)
}

/// Gathers the outputs of one job.
struct Page<'a> {
    watcher: &'a Watcher,
    is_text: bool,
    is_mid_line: &'a mut bool,
    shown: Vec<u8>,
    outputs: usize,
}

impl Console for Page<'_> {
    fn output(&mut self, value: i64) -> Result<(), Failure> {
        match u8::try_from(value) {
            Ok(byte) if self.is_text => self.shown.push(byte),
            _ => writeln!(self.shown, "{}{value}", if *self.is_mid_line { "\n" } else { "" })?,
        }
        *self.is_mid_line = self.shown.last() != Some(&b'\n');
        self.outputs += 1;
        Ok(())
    }

    fn input(&mut self) -> Result<Option<Input>, Failure> {
        Ok(None)
    }

    fn progress(&mut self, step: u64) -> Result<(), Failure> {
        let goes_on =
            self.outputs < OUTPUTS_IN_A_MOVE && self.watcher.progress(&format!("step {step}"));
        if goes_on { Ok(()) } else { Err(interrupted()) }
    }
}
