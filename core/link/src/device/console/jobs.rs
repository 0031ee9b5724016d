//! What each command starts, and how its job's replies are shown.

use core::iter;

use day21_core::{intcode::Arithmetic, spring::ScriptParser};
use embedded_storage::nor_flash::NorFlash;

use super::{
    Console, Flow, PROMPT, State,
    boss::BossLines,
    command::{Command, HELP, RunOptions},
    complain,
    dialogue::{BATCH_BYTES, Dialogue},
    fall::Fall,
    mistake::{Cause, Mistake, Room},
    paste::Paste,
};
use crate::{
    device::{
        computer::Origin,
        job::Worker,
        narration::{goes_on, narrate},
        outbox::Outbox,
    },
    wire::{
        Info, Reply, Request, RunState,
        packing::{MAX_BYTES, pack},
    },
};

/// What a job needs before it can go on.
#[derive(Clone, Copy)]
enum Need {
    Continue,
    SkipWalk,
    Input(Dialogue),
}

impl Console {
    #[inline(never)]
    pub(super) fn obey(
        &mut self,
        command: Command,
        worker: &mut Worker<impl NorFlash>,
        text: &mut Outbox,
    ) -> Result<Flow, Mistake> {
        worker.reset();
        self.state = match command {
            Command::Boss(Some(boss)) => {
                worker.start_boss(boss);
                State::Solving
            }
            Command::Boss(None) => {
                text.put("ready: paste the boss's three lines, then an empty line\n");
                State::ReadingBoss(BossLines::default())
            }
            Command::Load => {
                worker.computer.store().begin_paste()?;
                text.put("ready: paste a program, then an empty line; it is not echoed\n");
                State::ReadingProgram(Paste::new(worker.computer.room()))
            }
            Command::Solve => {
                let origin = choose_droid(worker, text)?;
                worker.start_droid(origin);
                State::Solving
            }
            Command::Try => {
                State::ReadingScript(ScriptParser::default(), choose_droid(worker, text)?)
            }
            Command::Run => self.start_run(worker)?,
            Command::Help => State::Saying(HELP),
            Command::Nothing | Command::Info | Command::Demo => PROMPT,
        };
        self.line.clear();
        Ok(match command {
            Command::Info => Flow::Info,
            Command::Demo => Flow::Demo,
            _ => Flow::Busy,
        })
    }

    #[inline(never)]
    fn start_run(&mut self, worker: &mut Worker<impl NorFlash>) -> Result<State, Mistake> {
        let options = RunOptions::parse(self.line.text()?)?;
        let stored = worker.computer.store().choose_stored()?;
        stored.ok_or(Cause::Text("no program is stored; `load` takes one"))?;
        worker.start_run(Arithmetic::Checked, None, None, BATCH_BYTES)?;
        for &(address, value) in &options.patches {
            worker.computer.poke(address, value)?;
        }
        self.peeks = options.peeks;
        Ok(State::Running(Dialogue { ascii: options.ascii, taken: None }))
    }

    pub(super) fn advance_job(&mut self, worker: &mut Worker<impl NorFlash>, text: &mut Outbox) {
        let is_run = matches!(self.state, State::Running(_));
        if let Some(need) = worker.advance(is_run).and_then(|reply| self.tell(&reply, text)) {
            self.go_on(need, worker, text);
        }
    }

    /// Shows one of the cells asked for, or moves on if there are no more.
    #[inline(never)]
    pub(super) fn peek(
        &mut self,
        index: usize,
        had_inputs: bool,
        worker: &mut Worker<impl NorFlash>,
        text: &mut Outbox,
    ) {
        self.state = match self.peeks.get(index) {
            Some(&address) => {
                match worker.computer.peek(address) {
                    Ok(value) => writeln!(text, "cell {address} is {value}"),
                    Err(why) => complain(&Mistake::from(why), text),
                }
                State::Peeking { index: index + 1, had_inputs }
            }
            // Inputs that outlast their program are not commands.
            None if had_inputs => {
                State::Skipping { is_over: true, is_script: false, dialogue: None }
            }
            None => PROMPT,
        };
    }

    /// Shows a job's reply, and returns what the job needs if it is to go on.
    #[inline(never)]
    fn tell(&mut self, reply: &Reply, text: &mut Outbox) -> Option<Need> {
        self.state = match (reply, &self.state) {
            (&Reply::Ran { outputs, steps, state, .. }, &State::Running(dialogue)) => {
                dialogue.show(outputs, text);
                match state {
                    RunState::Running => return Some(Need::Continue),
                    RunState::NeedsInput => return Some(Need::Input(dialogue)),
                    RunState::Faulted(fault) => {
                        complain(&fault, text);
                        State::Peeking { index: 0, had_inputs: true }
                    }
                    RunState::Halted | RunState::StepLimit => {
                        text.fresh_line();
                        writeln!(
                            text,
                            "halted after {steps} step{}",
                            if steps == 1 { "" } else { "s" }
                        );
                        State::Peeking { index: 0, had_inputs: dialogue.taken.is_some() }
                    }
                }
            }
            (Reply::Fell { script, hull, cell, .. }, State::Trying) => {
                State::Drawing(Fall::new(script.clone(), *hull, *cell))
            }
            (reply, state) => {
                narrate(reply, text);
                match (reply, state) {
                    (_, State::Trying) => PROMPT,
                    (&Reply::Unsolved { mode, error }, _) if error.leaves_run_open(mode) => {
                        return Some(Need::SkipWalk);
                    }
                    _ if goes_on(reply) => return None,
                    _ => PROMPT,
                }
            }
        };
        None
    }

    #[inline(never)]
    fn go_on(&mut self, need: Need, worker: &mut Worker<impl NorFlash>, text: &mut Outbox) {
        // The job has asked for these, and the line was checked at its first input.
        match need {
            Need::Continue => _ = worker.serve(Request::Continue),
            Need::SkipWalk => _ = worker.serve(Request::SkipWalk),
            Need::Input(dialogue) => _ = self.feed(dialogue, worker, text),
        }
    }

    /// Gives the program the line's next input, or asks for another line.
    pub(super) fn feed(
        &mut self,
        mut dialogue: Dialogue,
        worker: &mut Worker<impl NorFlash>,
        text: &mut Outbox,
    ) -> Result<(), Mistake> {
        if let Some(input) = dialogue.next_input(self.line.text()?)? {
            let mut packed = [0; MAX_BYTES];
            let length = iter::zip(&mut packed, pack(input)).map(|(to, byte)| *to = byte).count();
            worker.serve(Request::Input(packed.get(..length).unwrap_or_default()))?;
            self.state = State::Running(dialogue);
        } else {
            self.ask(dialogue, text);
        }
        Ok(())
    }

    pub(super) fn ask(&mut self, dialogue: Dialogue, text: &mut Outbox) {
        text.put(dialogue.prompt());
        self.line.clear();
        self.state = State::ReadingInput(dialogue);
    }
}

/// The stored program, or else the built-in droid.
fn choose_droid(worker: &mut Worker<impl NorFlash>, text: &mut Outbox) -> Result<Origin, Mistake> {
    if worker.computer.store().choose_stored()?.is_some() {
        return Ok(Origin::Stored);
    }
    text.put("no program is stored, so this is the built-in droid\n");
    Ok(Origin::BuiltInDroid)
}

/// The answer to `info`.
pub(in crate::device) fn describe(
    info: &Info,
    worker: &mut Worker<impl NorFlash>,
    text: &mut Outbox,
) {
    writeln!(text, "  day21 {} on {}\n  {}", info.version, info.name, Room(info.room));
    let store = worker.computer.store();
    match store.choose_stored().and_then(|_| store.count_cells()) {
        Ok(cells) => writeln!(text, "  the stored program has {cells} cells"),
        Err(_) => text.put("  no program is stored\n"),
    }
    if let Some(bytes) = info.stack_peak {
        writeln!(text, "  the stack has reached {bytes} bytes");
    }
}
