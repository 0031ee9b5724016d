//! All that a run took from outside: its inputs, and the user's edits. They are kept for replay.

use crate::{intcode::inputs::Input, text::Failure};

const MAX_INPUTS: usize = 1 << 24;

/// A change made by the user.
#[derive(Clone, Copy, PartialEq)]
pub enum Edit {
    Cell(u64, i64),
    Pc(u64),
    Base(i64),
}

#[derive(Default)]
pub struct Record {
    /// Those taken, then those that wait.
    inputs: Vec<i64>,
    /// For each input, whether it is the first of its line.
    starts_line: Vec<bool>,
    /// Each edit, after the step at which it was made.
    edits: Vec<(u64, Edit)>,
    pub cursor: Cursor,
}

/// How much of the record, and of the output, lies in the past.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    pub inputs: usize,
    pub outputs: usize,
    pub edits: usize,
}

impl Record {
    pub fn waiting_inputs(&self) -> &[i64] {
        &self.inputs[self.cursor.inputs..]
    }

    /// Numbers that come together are one line. Text is split at its line ends.
    pub fn add_input(&mut self, input: Input) -> Result<(), Failure> {
        let is_text = matches!(input, Input::Text(_));
        let values = input.into_values()?;
        if self.inputs.len() + values.len() > MAX_INPUTS {
            let message = format!("the debugger has a limit of {MAX_INPUTS} inputs");
            return Err(Failure::too_large(message));
        }
        let starts_line = |at: usize| at == 0 || is_text && values[at - 1] == i64::from(b'\n');
        self.starts_line.extend((0..values.len()).map(starts_line));
        self.inputs.extend(values);
        Ok(())
    }

    /// How many inputs came before the last line that the program has begun to read.
    pub fn last_line_read(&self) -> Option<usize> {
        self.starts_line[..self.cursor.inputs].iter().rposition(|&starts| starts)
    }

    /// How many inputs are left of the line that waits.
    pub fn waiting_line_length(&self) -> usize {
        let mut lines = self.starts_line[self.cursor.inputs..].chunk_by(|_, &starts| !starts);
        lines.next().map_or(0, <[_]>::len)
    }

    /// Forgets this many waiting inputs, and so the edits made in the future that they led to.
    pub fn discard_inputs(&mut self, count: usize) {
        let discarded = self.cursor.inputs..self.cursor.inputs + count;
        self.inputs.drain(discarded.clone());
        self.starts_line.drain(discarded);
        self.edits.truncate(self.cursor.edits);
    }

    /// The edits in the past, with the step of each.
    pub fn past_edits(&self) -> &[(u64, Edit)] {
        &self.edits[..self.cursor.edits]
    }

    /// The first edit in the future, with its step.
    pub fn next_edit(&self) -> Option<(u64, Edit)> {
        self.edits.get(self.cursor.edits).copied()
    }

    /// Adds an edit to the past, and forgets those in the future.
    pub fn add_edit(&mut self, step: u64, edit: Edit) {
        self.edits.truncate(self.cursor.edits);
        self.edits.push((step, edit));
        self.cursor.edits += 1;
    }
}
