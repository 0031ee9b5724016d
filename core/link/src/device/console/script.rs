//! A springscript as it is typed, line by line.

use super::{
    editor::{Editor, Words},
    mistake::Mistake,
};
use day21_core::spring::{Gate, Line, Mode, Register, Script, Sensor, Source};

#[derive(Default)]
pub(super) struct Draft {
    pub script: Script,
    /// How many lines have been typed, blank ones included.
    lines: usize,
    /// The first that reads a sensor which WALK lacks.
    far_sighted: Option<usize>,
}

#[derive(Clone, Copy)]
enum Opening {
    Blank,
    Gate(Gate),
    End(Mode),
}

impl Draft {
    /// Takes a line, and returns the mode if it is the last.
    pub fn push(&mut self, line: &Editor) -> Result<Option<Mode>, Mistake> {
        self.lines = self.lines.saturating_add(1);
        let mode = self.read(line).map_err(|it| Mistake { line: Some(self.lines), ..it })?;
        if let (Some(Mode::Walk), line @ Some(_)) = (mode, self.far_sighted) {
            let mistake = Mistake::at(0, "this sensor needs RUN; WALK has only A to D");
            return Err(Mistake { line, column: None, ..mistake });
        }
        Ok(mode)
    }

    fn read(&mut self, line: &Editor) -> Result<Option<Mode>, Mistake> {
        let mut words = Words::new(line.statement()?);
        let gate = match opening(&mut words)? {
            Opening::Blank => return Ok(None),
            Opening::End(mode) => return words.end().map(|()| Some(mode)),
            Opening::Gate(gate) => gate,
        };
        let source = match words.word() {
            b"T" | b"t" => Some(Source::Register(Register::T)),
            b"J" | b"j" => Some(Source::Register(Register::J)),
            &[letter] => Sensor::from_letter(letter.into()).map(Source::Sensor),
            _ => None,
        };
        let source = source.ok_or(words.mistake("expected a sensor from A to I, or T or J"))?;
        let target = words.one_of(&[("T", Register::T), ("J", Register::J)], "expected T or J")?;
        words.end()?;
        if matches!(source, Source::Sensor(sensor) if sensor.index() >= Mode::Walk.range()) {
            self.far_sighted.get_or_insert(self.lines);
        }
        let pushed = self.script.push(Line { gate, source, target });
        pushed.map(|()| None).or(Err(Mistake::at(0, "too many lines: the droid's limit is 15")))
    }
}

/// Whether this is `WALK` or `RUN`.
pub(super) fn is_last(line: &Editor) -> bool {
    matches!(line.statement().and_then(|text| opening(&mut Words::new(text))), Ok(Opening::End(_)))
}

fn opening(words: &mut Words) -> Result<Opening, Mistake> {
    const NAMES: &[(&str, Opening)] = &[
        ("", Opening::Blank),
        ("AND", Opening::Gate(Gate::And)),
        ("OR", Opening::Gate(Gate::Or)),
        ("NOT", Opening::Gate(Gate::Not)),
        ("WALK", Opening::End(Mode::Walk)),
        ("RUN", Opening::End(Mode::Run)),
    ];
    words.one_of(NAMES, "expected AND, OR, NOT, WALK or RUN")
}
