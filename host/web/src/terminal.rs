//! A program's input and output, which the page shows in the order in which they happened.

use day21_tools::{
    intcode::{Console, Input, NumberReader, limits::interrupted},
    text::{Failure, Source},
};

use crate::job::Watcher;

/// A move pauses after about this many, so that a flood cannot fill the page.
const OUTPUTS_IN_A_MOVE: usize = 100_000;
const FOR_TEXT: &str = "choose Text to give the program words";

/// The lines of input. Each is handed over only when the program asks, and is echoed then.
#[derive(Default)]
pub struct Lines {
    is_text: bool,
    all: Vec<Line>,
    given: usize,
}

struct Line {
    text: String,
    values: Vec<i64>,
}

impl Lines {
    pub fn new(is_text: bool) -> Self {
        Self { is_text, ..Self::default() }
    }

    /// Adds all of a text's lines, or none.
    pub fn add(&mut self, source: &Source) -> Result<(), Failure> {
        let source = if self.is_text { &source.verbatim() } else { source };
        let (mut numbers, mut added) = (NumberReader::default(), Vec::new());
        for text in source.text.lines() {
            let line = format!("{text}\n");
            let values = if self.is_text {
                line.bytes().map(i64::from).collect()
            } else {
                numbers.read(&Source::new(&source.name, line), FOR_TEXT)?.into_values()?
            };
            added.push(Line { text: text.into(), values });
        }
        numbers.finish()?;
        self.all.extend(added);
        Ok(())
    }

    /// How many lines hold the first `values`.
    pub fn read_within(&self, mut values: usize) -> usize {
        let read = self.all.iter().take_while(|line| {
            let is_begun = values > 0;
            values = values.saturating_sub(line.values.len());
            is_begun
        });
        read.count()
    }
}

/// The console of one job.
pub struct Terminal<'a> {
    /// Only a move may. A look at the past replays it, and a pause would leave the machine there.
    pub may_pause: bool,
    lines: &'a mut Lines,
    watcher: &'a Watcher,
    outputs: usize,
}

impl<'a> Terminal<'a> {
    pub fn new(lines: &'a mut Lines, watcher: &'a Watcher) -> Self {
        Self { may_pause: false, lines, watcher, outputs: 0 }
    }

    pub fn is_flooded(&self) -> bool {
        self.outputs >= OUTPUTS_IN_A_MOVE
    }
}

impl Console for Terminal<'_> {
    fn output(&mut self, value: i64) -> Result<(), Failure> {
        self.watcher.output(value);
        self.outputs += 1;
        Ok(())
    }

    fn input(&mut self) -> Result<Option<Input>, Failure> {
        let Some(line) = self.lines.all.get(self.lines.given) else { return Ok(None) };
        self.lines.given += 1;
        self.watcher.echo(&line.text);
        Ok(Some(Input::Numbers(line.values.clone())))
    }

    fn progress(&mut self, step: u64) -> Result<(), Failure> {
        let goes_on = self.watcher.progress(&format!("step {step}")) && !self.is_flooded();
        if goes_on || !self.may_pause { Ok(()) } else { Err(interrupted()) }
    }
}
