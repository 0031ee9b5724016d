//! Springscript text to a [`Script`].

use core::{fmt, str::FromStr};

use super::{Gate, Line, Mode, Register, Script, Sensor, Source};

/// Reads one instruction a line, in any letter case. `#` starts a comment. A last line of `WALK`
/// or `RUN` is optional, and is checked against the sensors but not kept.
///
/// ```
/// use day21_core::spring::Script;
///
/// let script: Script = "not a j  # a hole ahead\nand d j\nwalk\n".parse()?;
/// assert_eq!(script.to_string(), "NOT A J\nAND D J");
///
/// let error = "NOT A J\nAND D X".parse::<Script>().unwrap_err();
/// assert_eq!(error.to_string(), "line 2, column 7: expected T or J");
/// # Ok::<(), day21_core::spring::ScriptError>(())
/// ```
impl FromStr for Script {
    type Err = ScriptError;

    fn from_str(text: &str) -> Result<Self, ScriptError> {
        let mut rest = text.strip_prefix('\u{FEFF}').unwrap_or(text).as_bytes();
        let mut parser = ScriptParser::default();
        while !rest.is_empty() {
            let (line, end) = split_where(rest, |byte| matches!(byte, b'\r' | b'\n'));
            parser.push(line)?;
            rest = end.strip_prefix(b"\r\n").or(end.get(1..)).unwrap_or_default();
        }
        Ok(parser.script)
    }
}

/// Reads a script as it arrives, a line at a time, for a board's console.
#[derive(Clone, Debug, Default)]
pub struct ScriptParser {
    /// The instructions so far.
    pub script: Script,
    lines_read: usize,
    /// The line and column of the first sensor that WALK lacks.
    first_run_only_sensor: Option<(usize, usize)>,
    has_ended: bool,
}

impl ScriptParser {
    /// Takes the next line, and gives the mode if that is what the line names.
    ///
    /// # Errors
    /// If the line has no place here. Later lines can still be pushed.
    pub fn push(&mut self, text: &[u8]) -> Result<Option<Mode>, ScriptError> {
        self.lines_read = self.lines_read.saturating_add(1);
        let line = self.lines_read;
        let (text, _comment) = split_where(text, |byte| byte == b'#');
        let column = |word| words(text).nth(word).map_or(text.len() + 1, |(column, _)| column);
        let error_at = |word, cause| ScriptError { line, column: column(word), cause };

        let Some((_, first)) = words(text).next() else { return Ok(None) };
        if self.has_ended {
            return Err(error_at(0, "expected nothing after WALK or RUN"));
        }
        if let Some(mode) = Mode::from_word(first) {
            if words(text).nth(1).is_some() {
                return Err(error_at(1, WrongWord::Extra.cause()));
            } else if let (Mode::Walk, Some((line, column))) = (mode, self.first_run_only_sensor) {
                let cause = "this sensor needs RUN; WALK has only A to D";
                return Err(ScriptError { line, column, cause });
            }
            self.has_ended = true;
            return Ok(Some(mode));
        }
        let instruction = Line::from_words(words(text).map(|(_, word)| word))
            .map_err(|wrong| error_at(wrong as usize, wrong.cause()))?;
        if instruction.needs_run() {
            self.first_run_only_sensor.get_or_insert((line, column(1)));
        }
        let pushed = self.script.push(instruction);
        pushed.map(|()| None).map_err(|_| error_at(0, "too many lines: the droid's limit is 15"))
    }
}

/// Each word of a line, after its column.
fn words(line: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut rest = line;
    core::iter::from_fn(move || {
        let start = rest.trim_ascii_start();
        let (word, after) = split_where(start, |byte| byte.is_ascii_whitespace());
        rest = after;
        (!word.is_empty()).then_some((line.len() - start.len() + 1, word))
    })
}

/// Cuts before the first such byte. The slice's own `split` keeps a panic path in builds for size.
fn split_where(text: &[u8], is_end: impl Fn(u8) -> bool) -> (&[u8], &[u8]) {
    let length = text.iter().take_while(|&&byte| !is_end(byte)).count();
    text.split_at_checked(length).unwrap_or((text, &[]))
}

impl Mode {
    /// The mode that this word names, in any letter case.
    #[doc(hidden)]
    pub fn from_word(word: &[u8]) -> Option<Self> {
        [Self::Walk, Self::Run]
            .into_iter()
            .find(|it| word.eq_ignore_ascii_case(it.name().as_bytes()))
    }
}

impl Line {
    /// The instruction that these words spell, in any letter case.
    ///
    /// # Errors
    /// At the first word that is wrong or missing.
    #[doc(hidden)]
    pub fn from_words<'a>(mut words: impl Iterator<Item = &'a [u8]>) -> Result<Self, WrongWord> {
        let gate = words.next().and_then(gate).ok_or(WrongWord::Gate)?;
        let source = words.next().and_then(source).ok_or(WrongWord::Source)?;
        let target = words.next().and_then(register).ok_or(WrongWord::Target)?;
        words.next().map_or(Ok(Self { gate, source, target }), |_| Err(WrongWord::Extra))
    }
}

fn gate(word: &[u8]) -> Option<Gate> {
    let gates = [Gate::And, Gate::Or, Gate::Not];
    gates.into_iter().find(|gate| word.eq_ignore_ascii_case(gate.name().as_bytes()))
}

fn source(word: &[u8]) -> Option<Source> {
    let &[letter] = word else { return None };
    Sensor::from_letter(letter.into()).map(Source::Sensor).or(register(word).map(Source::Register))
}

const fn register(word: &[u8]) -> Option<Register> {
    match word {
        b"T" | b"t" => Some(Register::T),
        b"J" | b"j" => Some(Register::J),
        _ => None,
    }
}

/// Which word of an instruction is wrong or missing. As a number, it counts the words before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WrongWord {
    /// The first.
    Gate,
    /// The second.
    Source,
    /// The third.
    Target,
    /// There is a fourth.
    Extra,
}

impl WrongWord {
    /// What should have been there.
    pub const fn cause(self) -> &'static str {
        match self {
            Self::Gate => "expected AND, OR, NOT, WALK or RUN",
            Self::Source => "expected a sensor from A to I, or T or J",
            Self::Target => "expected T or J",
            Self::Extra => "expected the end of the line",
        }
    }
}

/// Text that is not a springscript.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct ScriptError {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1.
    pub column: usize,
    /// What is wrong there.
    pub cause: &'static str,
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.cause)
    }
}

impl core::error::Error for ScriptError {}
