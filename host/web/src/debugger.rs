//! One program under the debugger. Running it is the move `continue`.

use day21_core::intcode::Arithmetic;
use day21_tools::{
    intcode::{
        Options, Program,
        debug::{Address, Change, Command, Move, Reply, Session},
    },
    text::Failure,
};
use day21_vm::Vm;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    job::{Text, Watcher},
    terminal::{Lines, Terminal},
};

/// Finding the calls replays the run, which past this is slow enough to notice.
const STEPS_WITH_CALLS: u64 = 2_000_000;
const LINES_AROUND: usize = 60;
const CELLS_SHOWN: usize = 32;

pub struct Debugger {
    session: Session,
    lines: Lines,
    /// The source's global labels, any of which may have a child such as `.print`.
    parents: Vec<String>,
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
        let (program, mut lines) =
            (Program::read(&self.program.source()?)?, Lines::new(self.is_text));
        lines.add(&self.input.source()?)?;
        let cells: Vec<_> = program.cells.iter().map(i64::to_string).collect();
        let loaded = json!({
            "is_assembly": program.source.is_some(),
            "cells": cells.len(),
            "intcode": cells.join(",") + "\n",
        });
        let labels = program.source.iter().flat_map(|map| {
            map.lines_from(1).filter_map(|line| map.label_before(line.addresses.start))
        });
        let mut parents: Vec<_> = labels.map(String::from).collect();
        parents.dedup();
        let arithmetic = if self.wrapping { Arithmetic::Wrapping } else { Arithmetic::Checked };
        let session =
            Session::new(Vm::new(), program, Options { arithmetic, ..Options::default() })?;
        Ok((Debugger { session, lines, parents }, loaded))
    }
}

/// Makes a move, then shows the machine.
#[derive(Deserialize)]
pub struct Debug {
    breakpoints: Vec<String>,
    /// Input to add to what waits.
    more: Option<Text>,
    /// A move, as the debugger spells it.
    command: String,
    /// The address from which memory is shown.
    memory: String,
}

impl Debug {
    pub fn run(self, debugger: &mut Debugger, watcher: &Watcher) -> Result<Value, Failure> {
        let Debugger { session, lines, parents } = debugger;
        if let Some(more) = &self.more {
            lines.add(&more.source()?)?;
        }
        let terminal = &mut Terminal::new(lines, watcher);
        session.execute(&Command::Delete(None), terminal)?;
        let set = |place: &String| set_breakpoint(session, place, parents, terminal);
        let mut view = json!({"breakpoints": self.breakpoints.iter().map(set).collect::<Value>()});

        terminal.may_pause = true;
        let reply = session.execute(&Command::parse(&self.command)?, terminal)?;
        terminal.may_pause = false;
        (view["moved"], view["fault"]) = (json!(reply), json!(reply.failure()));
        view["is_flood"] = terminal.is_flooded().into();

        let first = match reply {
            Reply::Moved(Move { position, .. }) => position.source.map(|source| source.line),
            _ => None,
        };
        let first = first.map(|line| format!(":{}", line.saturating_sub(LINES_AROUND).max(1)));
        let list = Command::List(first.as_deref().map(address).transpose()?, 2 * LINES_AROUND);
        let print = address(&self.memory).map(|first| Command::Print(first, CELLS_SHOWN));
        let mut looks = vec![("list", Ok(list)), ("print", print)];
        if session.report().steps <= STEPS_WITH_CALLS {
            looks.push(("backtrace", Ok(Command::Backtrace(LINES_AROUND))));
        }
        for (key, command) in looks {
            let reply = command.and_then(|it| Ok(json!(session.execute(&it, terminal)?)));
            view[key] = reply.unwrap_or_else(|error| json!({"error": error}));
        }

        let (inputs, outputs) = session.inputs_and_outputs();
        let lines_read = lines.read_within(inputs);
        (view["printed"], view["lines_read"]) = (json!(outputs + lines_read), json!(lines_read));
        Ok(view)
    }
}

fn address(typed: &str) -> Result<Address, Failure> {
    let message = "expected an address, a label or a line, such as 7, `loop` or `:12`";
    typed.trim().parse().map_err(|()| Failure::usage(message))
}

/// A bare child label stands for that child of every parent, wherever the machine is. The reply
/// names any place but a label by its line or its address, which the page can follow through edits.
fn set_breakpoint(
    session: &mut Session,
    place: &str,
    parents: &[String],
    terminal: &mut Terminal,
) -> Value {
    let mut set = |place: &str| match session.execute(&Command::Break(address(place)?), terminal)? {
        Reply::Points { change: Change::Breakpoint(at, line), warnings, .. } => {
            Ok((at, line, warnings))
        }
        _ => Err(Failure::usage("no breakpoint was set")),
    };
    let parents = if place.starts_with('.') { parents } else { &[] };
    let children = parents.iter().filter_map(|parent| set(&format!("{parent}{place}")).ok());
    let children: Vec<_> = children.map(|(at, ..)| at).collect();
    if !children.is_empty() {
        return json!({"place": place, "addresses": children});
    }
    let is_label = !matches!(place, "pc" | "rb")
        && place.starts_with(|c: char| !c.is_ascii_digit())
        && !place.contains([':', '+', '-', '[']);
    match set(place) {
        Ok((at, line, warnings)) => {
            let place = match line {
                Some(_) if is_label => place.into(),
                Some(line) => format!(":{line}"),
                None => at.to_string(),
            };
            json!({"place": place, "addresses": [at], "warnings": warnings})
        }
        Err(error) => json!({"place": place, "addresses": [], "error": error}),
    }
}
