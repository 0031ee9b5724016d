//! A prompt for a plain terminal. Its commands start the jobs that a host's requests do.
//!
//! It is a state machine. In the states that read, `keys` moves it on, and in those that work, `jobs`.

mod boss;
mod command;
mod dialogue;
mod editor;
mod fall;
mod jobs;
mod keys;
mod mistake;
mod paste;
mod words;

use core::fmt;

use day21_core::spring::ScriptParser;
use embedded_storage::nor_flash::NorFlash;

pub(super) use self::jobs::describe;
use self::{
    boss::BossLines, command::Peeks, dialogue::Dialogue, editor::Editor, fall::Fall, paste::Paste,
};
use super::{computer::Origin, job::Worker, keyboard::Keyboard, outbox::Outbox};

const PROMPT_TEXT: &str = "day21> ";

pub(super) struct Console {
    state: State,
    line: Editor,
    /// The cells to show when the running program ends.
    peeks: Peeks,
}

enum State {
    /// These passages are due, and then the prompt.
    Saying(&'static [&'static str]),
    Drawing(Fall),
    /// Shows the cells asked for, from the one at `index`.
    Peeking {
        index: usize,
        had_inputs: bool,
    },

    AtPrompt,
    ReadingProgram(Paste),
    ReadingBoss(BossLines),
    ReadingScript(ScriptParser, Origin),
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

/// What the console needs of its session.
pub(super) enum Flow {
    /// Nothing until a key comes.
    Waiting,
    Busy,
    /// A call of [`describe`].
    Info,
    Demo,
    /// The console is of no use on this port.
    Close,
}

impl Console {
    pub fn new() -> Self {
        Self::saying(&["\nType `help` for the commands.\n"])
    }

    pub fn interrupted() -> Self {
        Self::saying(&["^C\n"])
    }

    fn saying(passages: &'static [&'static str]) -> Self {
        Self { state: State::Saying(passages), line: Editor::default(), peeks: Peeks::new() }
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
            State::Peeking { index, had_inputs } => self.peek(index, had_inputs, worker, text),
            State::Solving | State::Trying | State::Running(_) => self.advance_job(worker, text),
            State::ReadingProgram(_) => return self.read_program(keyboard, worker, text),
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
                text.put(PROMPT_TEXT);
                self.line.clear();
                self.state = State::AtPrompt;
            }
        }
    }
}

fn complain(cause: &dyn fmt::Display, text: &mut Outbox) {
    text.fresh_line();
    writeln!(text, "error: {cause}");
}
