//! What each key does, in each of the states that read.

use day21_core::spring::ScriptParser;
use embedded_storage::nor_flash::NorFlash;

use super::{
    Console, Flow, PROMPT, PROMPT_TEXT, State,
    command::Command,
    complain,
    dialogue::Dialogue,
    editor::Editor,
    mistake::{Cause, LOST, Mistake},
};
use crate::device::{
    job::Worker,
    keyboard::{Key, Keyboard},
    outbox::Outbox,
};

/// The silence that ends a bad paste whose last line never comes.
const PASTE_GAP_MS: u32 = 1000;
/// Keys wait while this much echo does, which leaves room in the outbox for any message.
const MAX_ECHO: usize = 32;

impl Console {
    /// Takes keys until a line is complete, or there is much to echo.
    #[inline(never)]
    pub(super) fn read(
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

    /// A loop of its own, as a micro:bit has few cycles for each byte of a paste.
    #[inline(never)]
    pub(super) fn read_program(
        &mut self,
        keyboard: &mut Keyboard,
        worker: &mut Worker<impl NorFlash>,
        text: &mut Outbox,
    ) -> Flow {
        let State::ReadingProgram(paste) = &mut self.state else { return Flow::Busy };
        while let Some(key) = keyboard.next_key() {
            match paste.push(key, keyboard, &mut worker.computer) {
                Ok(None) => continue,
                Ok(Some(cells)) => {
                    writeln!(text, "stored {cells} cells");
                    self.state = PROMPT;
                }
                Err(mistake) => self.reject(&mistake, key, text),
            }
            return Flow::Busy;
        }
        Flow::Waiting
    }

    fn press(
        &mut self,
        key: Key,
        keyboard: &Keyboard,
        worker: &mut Worker<impl NorFlash>,
        text: &mut Outbox,
    ) -> Result<Flow, Mistake> {
        match (&mut self.state, key) {
            (State::Skipping { is_over, is_script, .. }, Key::Enter) => {
                *is_over = !*is_script && self.line.is_blank() || ends_script(&self.line);
                self.line.clear();
            }
            (State::Skipping { is_over, .. }, _) => {
                *is_over = false;
                self.line.edit(key, None);
            }
            // What was dropped here was a frame, or else a whole command.
            (State::AtPrompt, Key::Lost) if self.line.is_blank() && !keyboard.has_more() => {}
            (
                State::ReadingBoss(_) | State::ReadingScript(..) | State::ReadingInput(_),
                Key::Lost,
            ) => Err(LOST)?,
            (_, Key::Enter) => {
                if keyboard.is_pasting() {
                    text.fresh_line();
                } else {
                    text.put("\n");
                }
                return self.enter(keyboard.has_more(), worker, text);
            }
            (state, _) => {
                self.line.edit(key, (!keyboard.is_pasting()).then_some(text));
                // Answering its own words would keep the board talking for ever.
                if matches!(state, State::AtPrompt)
                    && self.line.text().is_ok_and(|line| line == PROMPT_TEXT.as_bytes())
                {
                    text.put("\nthis port echoes; turn that off, and press Enter\n");
                    return Ok(Flow::Close);
                }
            }
        }
        Ok(Flow::Waiting)
    }

    /// Takes the line. `more` is whether other keys are right behind it.
    #[inline(never)]
    fn enter(
        &mut self,
        more: bool,
        worker: &mut Worker<impl NorFlash>,
        text: &mut Outbox,
    ) -> Result<Flow, Mistake> {
        match self.state {
            State::ReadingBoss(ref mut lines) => {
                if let Some(boss) = lines.push(&self.line, more)? {
                    worker.start_boss(boss);
                    self.state = State::Solving;
                }
                self.line.clear();
            }
            State::ReadingScript(ref mut parser, origin) => {
                if let Some(mode) = parser.push(self.line.statement()?)? {
                    worker.start_try(origin, &parser.script, mode)?;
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

    /// Tells of a mistake at this key, and starts to skip what came with it.
    #[inline(never)]
    fn reject(&mut self, mistake: &Mistake, key: Key, text: &mut Outbox) {
        complain(mistake, text);
        let (is_over, dialogue) = match &self.state {
            State::ReadingProgram(paste) => {
                if !matches!(mistake.cause, Cause::Flash) {
                    text.put("none of the paste is kept\n");
                }
                (key == Key::Enter && paste.is_on_empty_line(), None)
            }
            State::ReadingBoss(_) => (key == Key::Enter && self.line.is_blank(), None),
            State::ReadingScript(..) => (ends_script(&self.line), None),
            &State::ReadingInput(dialogue) => (true, Some(dialogue)),
            _ => (true, None),
        };
        let is_script = matches!(self.state, State::ReadingScript(..));
        self.state = State::Skipping { is_over, is_script, dialogue };
        self.line.clear();
        if key != Key::Enter {
            // The rest of this line must not pass for an empty one.
            self.line.edit(Key::Byte(b'?'), None);
        }
    }
}

/// Whether this line is `WALK` or `RUN`.
fn ends_script(line: &Editor) -> bool {
    line.statement().is_ok_and(|text| matches!(ScriptParser::default().push(text), Ok(Some(_))))
}
