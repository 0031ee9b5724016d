//! The debugger's commands, from a script or a prompt.

use std::{
    io::{self, Write},
    sync::atomic::Ordering,
};

use day21_tools::{
    intcode::{
        debug::{Command, Listing, Reply, Session},
        limits::interrupted,
    },
    text::{Exit, Failure, Source},
};
use rustyline::{Behavior, Config, DefaultEditor, error::ReadlineError};

use super::terminal::{INTERRUPT, Terminal};
use crate::{
    input::stdin,
    interrupt,
    output::{Outcome, Output, Render},
};

const MAX_LINE_BYTES: usize = 4 << 20;

/// Feeds commands to a session and prints its replies, one result for each.
pub struct Shell<'a> {
    pub session: Session,
    pub terminal: Terminal<'a>,
}

impl Shell<'_> {
    /// A bad command ends a script. A fault does not, so that its cause can be looked into.
    pub fn script(&mut self, commands: impl Iterator<Item = Result<Command, Failure>>) -> Outcome {
        let mut until_quit = commands.take_while(|command| !matches!(command, Ok(Command::Quit)));
        until_quit.try_fold(Exit::Done, |exit, command| Ok(exit.max(self.execute(&command?)?)))
    }

    /// Obeys the commands on standard input, as they arrive.
    pub fn piped_script(&mut self) -> Outcome {
        let mut lines_read = 0;
        self.script(stdin::Lines::default().flat_map(|bytes| {
            // Where lines end in CR alone, several arrive as one.
            let source = match bytes.and_then(|bytes| decode_line(&bytes)) {
                Ok(source) => source.verbatim().into_owned(),
                Err(failure) => return vec![Err(failure)],
            };
            let commands = source.text.lines().filter_map(|line| {
                lines_read += 1;
                let place = || Source::new(stdin::NAME, line).place(0..line.len());
                let locate = |failure: Failure| failure.at(place()).lines_down(lines_read - 1);
                Command::is_in(line).then(|| Command::parse(line).map_err(locate))
            });
            commands.collect()
        }))
    }

    pub fn prompt(&mut self) -> Outcome {
        let broken = |error: &dyn std::error::Error| Failure::io(format!("no prompt: {error}"));
        // The prompt goes to the terminal itself, so that results can be redirected.
        let config = Config::builder().auto_add_history(true).behavior(Behavior::PreferTerm);
        let mut editor = DefaultEditor::with_config(config.build()).map_err(|it| broken(&it))?;
        interrupt::replace_action(|| INTERRUPT.store(true, Ordering::Relaxed));
        let _ = writeln!(io::stderr(), "`help` lists the commands.");
        self.execute(&Command::Goto(0))?;
        let mut last = None;
        loop {
            let entry = match editor.readline("(day21) ") {
                Ok(entry) => entry,
                Err(ReadlineError::Interrupted) => continue,
                Err(ReadlineError::Eof) => return Ok(Exit::Done),
                Err(error) => return Err(broken(&error)),
            };
            // A paste arrives as one entry, however many lines it has.
            let lines = entry.split(['\r', '\n']).filter(|line| Command::is_in(line));
            let again = last.take().filter(|it: &Command| it.repeats() && entry.trim().is_empty());
            INTERRUPT.store(false, Ordering::Relaxed);
            for command in again.map(Ok).into_iter().chain(lines.map(Command::parse)) {
                last = command.as_ref().ok().cloned();
                let exit = match command {
                    Ok(Command::Quit) => return Ok(Exit::Done),
                    _ => match command.and_then(|command| self.execute(&command)) {
                        Err(failure) if failure.is_closed_pipe() => return Err(failure),
                        outcome => self.terminal.out.conclude(outcome),
                    },
                };
                if exit == Exit::BadInput || INTERRUPT.load(Ordering::Relaxed) {
                    break;
                }
            }
        }
    }

    fn execute(&mut self, command: &Command) -> Outcome {
        let Self { session, terminal } = self;
        terminal.start()?;
        let reply = session.execute(command, terminal);
        terminal.end_line()?;
        let reply = reply?;
        match &reply {
            Reply::Listing { listing } => stream(listing, terminal.out)?,
            _ => terminal.out.report(&reply)?,
        }
        terminal.out.flush()?;
        Ok(terminal.out.conclude(reply.failure().cloned().map_or(Ok(Exit::Done), Err)))
    }
}

fn decode_line(bytes: &[u8]) -> Result<Source, Failure> {
    if bytes.len() > MAX_LINE_BYTES {
        let message = format!("a command is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20);
        return Err(Failure::too_large(message).in_file(stdin::NAME));
    }
    Source::decode(stdin::NAME, bytes)
}

/// A line at a time, so that Ctrl-C need not wait for a million of them.
fn stream(listing: &Listing, out: &mut Output) -> Result<(), Failure> {
    out.list("listing")?;
    for line in listing.lines() {
        if INTERRUPT.load(Ordering::Relaxed) {
            return Err(interrupted());
        }
        if out.is_json() { out.item(&line) } else { line.render(out) }?;
    }
    Ok(())
}
