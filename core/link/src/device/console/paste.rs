//! A program on its way from the terminal to flash. It is never all in RAM.

use day21_core::intcode::{LineWrap, ParseError, Parser};
use embedded_storage::nor_flash::NorFlash;

use super::mistake::{Cause, LOST, Mistake};
use crate::{
    device::{
        computer::Computer,
        keyboard::{Key, Keyboard},
    },
    wire::{Refusal, Size},
};

#[derive(Default)]
pub(super) struct Paste {
    parser: Parser,
    wrap: LineWrap,
    room: Size,
    cells: u32,
    /// How many lines have ended, and how many bytes the parser has had: in all, and before this
    /// line.
    lines: usize,
    offset: usize,
    line_start: usize,
    line_has_text: bool,
}

impl Paste {
    pub fn new(room: Size) -> Self {
        Self { room, ..Self::default() }
    }

    /// Takes a key. At the empty line it stores the program, and returns how many cells that has.
    /// An empty line does not count if more of a program is right behind it.
    pub fn push(
        &mut self,
        key: Key,
        keyboard: &Keyboard,
        computer: &mut Computer<impl NorFlash>,
    ) -> Result<Option<u32>, Mistake> {
        let byte = match key {
            Key::Enter if !(self.line_has_text || self.goes_on(keyboard)) => {
                return self.finish(computer).map(Some);
            }
            Key::Enter => b'\n',
            Key::Byte(byte) => byte,
            Key::Backspace => {
                let cause = Cause::Text("a program cannot be edited here");
                return Err(self.mistake(self.offset, cause));
            }
            Key::Lost => return Err(self.mistake(self.offset, LOST)),
        };
        let cell = self.parser.push(byte).map_err(|error| self.unreadable(error))?;
        self.wrap.push(byte);
        if let Some(cell) = cell {
            self.cells += 1;
            let fits = self.cells <= self.room.cells;
            match if fits { computer.store().push_cell(cell) } else { Err(Refusal::NoRoom) } {
                Err(Refusal::NoRoom) => {
                    let last_digit = self.offset.saturating_sub(1);
                    return Err(self.mistake(last_digit, Cause::TooLarge(self.room)));
                }
                pushed => pushed?,
            }
        }
        self.offset = self.offset.saturating_add(1);
        self.line_has_text |= byte.is_ascii_graphic();
        // A byte order mark takes no column.
        self.line_start += usize::from(!byte.is_ascii());
        if key == Key::Enter {
            (self.lines, self.line_start) = (self.lines.saturating_add(1), self.offset);
            self.line_has_text = false;
        }
        Ok(None)
    }

    pub const fn is_on_empty_line(&self) -> bool {
        !self.line_has_text
    }

    fn goes_on(&self, keyboard: &Keyboard) -> bool {
        // No command starts with any of these.
        let is_intcode = |byte| matches!(byte, b'0'..=b'9' | b'-' | b'+' | b',' | b']' | b'#');
        self.cells == 0 && keyboard.has_more() || keyboard.next_visible().is_some_and(is_intcode)
    }

    /// The line end before the empty line has completed the last cell.
    fn finish(&self, computer: &mut Computer<impl NorFlash>) -> Result<u32, Mistake> {
        self.parser.clone().finish().map_err(|error| Mistake::from(Cause::Intcode(error)))?;
        self.wrapping().map_or(Ok(()), Err)?;
        computer.store().finish_paste()?;
        Ok(self.cells)
    }

    fn unreadable(&self, error: ParseError) -> Mistake {
        self.wrapping().unwrap_or_else(|| self.mistake(error.offset(), Cause::Intcode(error)))
    }

    fn wrapping(&self) -> Option<Mistake> {
        let cause = Cause::Text("the lines up to here look wrapped; expected them joined");
        self.wrap.split().map(|_| Mistake { line: Some(self.lines), column: None, cause })
    }

    fn mistake(&self, offset: usize, cause: Cause) -> Mistake {
        let column = offset.saturating_sub(self.line_start).saturating_add(1);
        Mistake { line: Some(self.lines.saturating_add(1)), column: Some(column), cause }
    }
}
