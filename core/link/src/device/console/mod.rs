//! A prompt for a plain terminal. Its commands start the jobs that a host's requests do.

mod command;
mod dialogue;
mod editor;
mod fall;
mod mistake;
mod paste;
mod script;

use core::{fmt, iter};

use embedded_storage::nor_flash::NorFlash;

use self::{
    command::{Command, HELP},
    dialogue::{BATCH_BYTES, Dialogue},
    editor::Editor,
    fall::Fall,
    mistake::{Cause, LOST, Mistake, Room},
    paste::Paste,
    script::Draft,
};
use super::{
    computer::Origin,
    job::Worker,
    keyboard::{Key, Keyboard},
    narration::{goes_on, narrate},
    outbox::Outbox,
};
use crate::wire::{
    Info, Reply, Request, RunState,
    packing::{MAX_BYTES, pack},
};
use day21_core::{
    intcode::Arithmetic,
    spring::{Mode, SolveError},
};

/// The silence that ends a bad paste whose last line never comes.
const PASTE_GAP_MS: u32 = 1000;
/// Keys wait while this much echo does, which leaves room in the outbox for any message.
const MAX_ECHO: usize = 32;

pub(super) struct Console {
    state: State,
    line: Editor,
}

enum State {
    /// These passages are due, and then the prompt.
    Saying(&'static [&'static str]),
    Drawing(Fall),

    AtPrompt,
    ReadingProgram(Paste),
    ReadingScript(Draft),
    ReadingInput(Dialogue),
    /// Drops the rest of a paste, and then goes back to the dialogue or the prompt.
    Skipping {
        /// Whether the last key was one that may end a paste.
        is_over: bool,
        /// An empty line does not end a script.
        is_script: bool,
        dialogue: Option<Dialogue>,
    },

    Solving,
    Trying,
    Running(Dialogue),
}

const PROMPT: State = State::Saying(&[]);
/// Inputs that outlast their program are not commands.
const SKIP_INPUTS: State = State::Skipping { is_over: true, is_script: false, dialogue: None };

/// What a job needs before it can go on.
#[derive(Clone, Copy)]
enum Need {
    Continue,
    SkipWalk,
    Input(Dialogue),
}

/// What the console needs of its session.
pub(super) enum Flow {
    /// Nothing until a key comes.
    Waiting,
    Busy,
    /// A call of [`describe`].
    Info,
    Demo,
}

impl Console {
    pub fn new() -> Self {
        Self::saying(&["\nType `help` for the commands.\n"])
    }

    pub fn interrupted() -> Self {
        Self::saying(&["^C\n"])
    }

    fn saying(passages: &'static [&'static str]) -> Self {
        Self { state: State::Saying(passages), line: Editor::default() }
    }

    /// Works for a slice, once all of the earlier `text` has been sent.
    #[inline(never)]
    pub fn work(
        &mut self,
        keyboard: &mut Keyboard,
        worker: &mut Worker<impl NorFlash>,
        text: &mut Outbox,
    ) -> Flow {
        text.clear();
        match self.state {
            State::Saying(_) | State::Drawing(_) => self.say(text),
            State::Solving | State::Trying | State::Running(_) => {
                let is_run = matches!(self.state, State::Running(_));
                if let Some(next) = worker.advance(is_run).and_then(|it| self.tell(&it, text)) {
                    self.go_on(next, worker, text);
                }
            }
            _ => return self.read(keyboard, worker, text),
        }
        Flow::Busy
    }

    #[inline(never)]
    fn say(&mut self, text: &mut Outbox) {
        match self.state {
            State::Saying([passage, rest @ ..]) => {
                text.put(passage);
                self.state = State::Saying(rest);
            }
            State::Drawing(ref mut fall) => {
                if fall.draw_row(text) {
                    self.state = PROMPT;
                }
            }
            _ => {
                text.fresh_line();
                text.put("day21> ");
                self.line.clear();
                self.state = State::AtPrompt;
            }
        }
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
                        SKIP_INPUTS
                    }
                    RunState::Halted | RunState::StepLimit => {
                        text.fresh_line();
                        writeln!(text, "halted after {steps} steps");
                        if dialogue.taken.is_some() { SKIP_INPUTS } else { PROMPT }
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
                    (Reply::Unsolved { mode: Mode::Walk, error: SolveError::NoScript(_) }, _) => {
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
    fn feed(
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

    fn ask(&mut self, dialogue: Dialogue, text: &mut Outbox) {
        text.put(dialogue.prompt());
        self.line.clear();
        self.state = State::ReadingInput(dialogue);
    }

    /// Takes keys until a line is complete, or there is much to echo.
    #[inline(never)]
    fn read(
        &mut self,
        keyboard: &mut Keyboard,
        worker: &mut Worker<impl NorFlash>,
        text: &mut Outbox,
    ) -> Flow {
        while let Some(key) = keyboard.next_key() {
            match self.press(key, keyboard, worker, text) {
                Ok(Flow::Waiting) if text.unsent().len() < MAX_ECHO => {}
                Ok(flow) => return flow,
                Err(mistake) => {
                    self.reject(&mistake, key, text);
                    return Flow::Busy;
                }
            }
        }
        let State::Skipping { is_over, dialogue, .. } = self.state else { return Flow::Waiting };
        if !keyboard.has_more() && (is_over || keyboard.silence_ms() >= PASTE_GAP_MS) {
            match dialogue {
                Some(dialogue) => self.ask(dialogue, text),
                None => self.state = PROMPT,
            }
        }
        Flow::Busy
    }

    fn press(
        &mut self,
        key: Key,
        keyboard: &Keyboard,
        worker: &mut Worker<impl NorFlash>,
        text: &mut Outbox,
    ) -> Result<Flow, Mistake> {
        match (&mut self.state, key) {
            (State::ReadingProgram(paste), _) => {
                if let Some(cells) = paste.push(key, keyboard.has_more(), &mut worker.computer)? {
                    writeln!(text, "stored {cells} cells");
                    self.state = PROMPT;
                    return Ok(Flow::Busy);
                }
            }
            (State::Skipping { is_over, is_script, .. }, Key::Enter) => {
                *is_over = !*is_script && self.line.is_blank() || script::is_last(&self.line);
                self.line.clear();
            }
            (State::Skipping { is_over, .. }, _) => {
                *is_over = false;
                self.line.edit(key, None);
            }
            // What was dropped here was a frame, or else a whole command.
            (State::AtPrompt, Key::Lost) if self.line.is_blank() && !keyboard.has_more() => {}
            (State::ReadingScript(_) | State::ReadingInput(_), Key::Lost) => Err(LOST)?,
            (_, Key::Enter) => {
                if keyboard.is_flooded() {
                    text.fresh_line();
                } else {
                    text.put("\n");
                }
                return self.enter(worker, text);
            }
            _ => self.line.edit(key, (!keyboard.is_flooded()).then_some(text)),
        }
        Ok(Flow::Waiting)
    }

    fn enter(
        &mut self,
        worker: &mut Worker<impl NorFlash>,
        text: &mut Outbox,
    ) -> Result<Flow, Mistake> {
        match self.state {
            State::ReadingScript(ref mut draft) => {
                if let Some(mode) = draft.push(&self.line)? {
                    worker.start_try(&draft.script, mode)?;
                    self.state = State::Trying;
                }
                self.line.clear();
            }
            State::ReadingInput(dialogue) => {
                self.feed(Dialogue { taken: Some(0), ..dialogue }, worker, text)?;
            }
            _ => return self.obey(Command::parse(self.line.text()?)?, worker, text),
        }
        Ok(Flow::Busy)
    }

    fn obey(
        &mut self,
        command: Command,
        worker: &mut Worker<impl NorFlash>,
        text: &mut Outbox,
    ) -> Result<Flow, Mistake> {
        worker.reset();
        if matches!(command, Command::Solve | Command::Try | Command::Run { .. })
            && !worker.computer.store().choose_stored()?
        {
            Err(Cause::Text("no program is stored; `load` takes one"))?;
        }
        self.line.clear();
        self.state = match command {
            Command::Boss(boss) => {
                worker.start_boss(boss);
                State::Solving
            }
            Command::Load => {
                worker.computer.store().begin_paste()?;
                text.put("ready: paste a program, then an empty line; it is not echoed\n");
                State::ReadingProgram(Paste::default())
            }
            Command::Solve => {
                worker.start_droid(Origin::Stored);
                State::Solving
            }
            Command::Try => State::ReadingScript(Draft::default()),
            Command::Run { ascii } => {
                worker.start_run(Arithmetic::Checked, None, None, BATCH_BYTES)?;
                State::Running(Dialogue { ascii, taken: None })
            }
            Command::Help => State::Saying(HELP),
            Command::Nothing | Command::Info | Command::Demo => PROMPT,
        };
        Ok(match command {
            Command::Info => Flow::Info,
            Command::Demo => Flow::Demo,
            _ => Flow::Busy,
        })
    }

    /// Tells of a mistake at this key, and starts to skip what came with it.
    fn reject(&mut self, mistake: &Mistake, key: Key, text: &mut Outbox) {
        complain(mistake, text);
        let (is_over, dialogue) = match &self.state {
            State::ReadingProgram(paste) => {
                text.put("none of the paste is kept\n");
                (key == Key::Enter && paste.is_on_empty_line(), None)
            }
            State::ReadingScript(_) => (script::is_last(&self.line), None),
            &State::ReadingInput(dialogue) => (true, Some(dialogue)),
            _ => (true, None),
        };
        let is_script = matches!(self.state, State::ReadingScript(_));
        self.state = State::Skipping { is_over, is_script, dialogue };
        self.line.clear();
        if key != Key::Enter {
            // The rest of this line must not pass for an empty one.
            self.line.edit(Key::Byte(b'?'), None);
        }
    }
}

fn complain(cause: &dyn fmt::Display, text: &mut Outbox) {
    text.fresh_line();
    writeln!(text, "error: {cause}");
}

/// The answer to `info`.
pub(super) fn describe(info: &Info, worker: &mut Worker<impl NorFlash>, text: &mut Outbox) {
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
