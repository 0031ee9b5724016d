//! A boss's text to its stats, a byte at a time.

use core::{fmt, str::FromStr};

use super::{Boss, Stat, stat::Word};

const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// Reads a whole text, as a [`Parser`] does.
impl FromStr for Boss {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut parser = Parser::new();
        text.bytes().try_for_each(|byte| parser.push(byte))?;
        parser.finish()
    }
}

/// Reads a boss as it arrives, in any number of pieces.
///
/// Each [`Stat`] is a name, a `:` or `=` if you like, and a number. They come in any order and any
/// letter case, on lines of their own or several to a line, and `#` starts a comment. Quotes and
/// brackets count as spaces, and the boss's `name` and any other quoted text are passed over, so a
/// JSON object is read too. `109/8/2` is short for the hit points, the damage and the armor.
///
/// ```
/// use day21_core::combat::{Boss, Parser};
///
/// let mut parser = Parser::new();
/// for byte in "Armor: 1\nhp: 40\nDamage: 7".bytes() {
///     parser.push(byte)?;
/// }
/// assert_eq!(parser.finish()?, Boss { hit_points: 40, damage: 7, armor: 1 });
/// # Ok::<(), day21_core::combat::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Parser {
    offset: usize,
    state: State,
    in_comment: bool,
    /// Whether the text began with a number, as `109/8/2` does.
    is_short_form: bool,
    hit_points: Option<u32>,
    damage: Option<u32>,
    armor: Option<u32>,
}

/// Each `from` is the offset at which a name or a number began.
#[derive(Clone, Copy, Debug, Default)]
enum State {
    #[default]
    BeforeName,
    /// A name may follow the dash of a list, but a number would be negative.
    AfterDash,
    Name {
        from: usize,
        word: Word,
    },
    BeforeNumber(Stat),
    Number {
        stat: Stat,
        from: usize,
        value: u32,
    },
    AfterValue,
    /// After a name that is no stat's, which only text may follow.
    BeforeText {
        from: usize,
        needs_quotes: bool,
    },
    /// After the quote that opens it. A number there would be a stat that counts for nothing.
    Quoted {
        from: usize,
        end: u8,
    },
    /// In text that runs to the byte `end`.
    Text {
        end: u8,
        is_escaped: bool,
    },
}

/// White space, and what JSON, source code and Markdown put around names and numbers.
const fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace()
        || matches!(
            byte,
            b'"' | b'\'' | b'`' | b'*' | b'|' | b'{' | b'}' | b'[' | b']' | b'(' | b')'
        )
}

impl Parser {
    /// A parser at the start of a text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the next byte.
    ///
    /// # Errors
    /// At the first byte that cannot be part of a boss. The parser is of no use after that.
    pub fn push(&mut self, byte: u8) -> Result<(), ParseError> {
        let is_comment =
            byte == b'#' && !matches!(self.state, State::Text { .. } | State::Quoted { .. });
        if is_comment || matches!(byte, b'\n' | b'\r') {
            self.in_comment = is_comment;
            self.end_line()?;
        } else if !self.in_comment {
            self.state = self.accept(byte)?;
        }
        self.offset = self.offset.saturating_add(1);
        Ok(())
    }

    /// Ends the text.
    ///
    /// # Errors
    /// If the last line is cut short, or a stat is missing.
    pub fn finish(mut self) -> Result<Boss, ParseError> {
        self.end_line()?;
        let missing = |stat| ParseErrorKind::Missing(stat).at(self.offset);
        Ok(Boss {
            hit_points: self.hit_points.ok_or(missing(Stat::HitPoints))?,
            damage: self.damage.ok_or(missing(Stat::Damage))?,
            armor: self.armor.ok_or(missing(Stat::Armor))?,
        })
    }

    fn accept(&mut self, byte: u8) -> Result<State, ParseError> {
        let (is_space, offset) = (is_space(byte), self.offset);
        let ends_stat = is_space || matches!(byte, b',' | b';' | b'/');
        if let (State::Number { stat, value, .. }, true) = (self.state, ends_stat) {
            (*self.stat(stat), self.state) = (Some(value), State::AfterValue);
        }
        Ok(match (self.state, byte) {
            (State::Quoted { from, .. }, b'0'..=b'9') => {
                return Err(ParseErrorKind::UnknownName.at(from));
            }
            (State::Text { end, is_escaped: false } | State::Quoted { end, .. }, _)
                if byte == end =>
            {
                State::AfterValue
            }
            (State::Quoted { end, .. }, _) => State::Text { end, is_escaped: byte == b'\\' },
            (State::Text { end, is_escaped }, _) => {
                State::Text { end, is_escaped: byte == b'\\' && !is_escaped }
            }
            (State::BeforeText { from, needs_quotes: true }, b'"' | b'\'') => {
                State::Quoted { from, end: byte }
            }
            (State::BeforeText { .. }, b'"' | b'\'') => {
                State::Text { end: byte, is_escaped: false }
            }
            (state, _) if is_space => state,
            (State::BeforeText { needs_quotes: false, .. }, _) => {
                State::Text { end: b',', is_escaped: false }
            }
            (State::BeforeText { from, .. }, _) => return Err(ParseErrorKind::UnknownName.at(from)),
            (State::AfterValue, b'/') if self.needs_slash() => {
                State::BeforeNumber(if self.damage.is_none() { Stat::Damage } else { Stat::Armor })
            }
            (State::AfterValue, _) if self.needs_slash() => {
                return Err(ParseErrorKind::NoSlash.at(offset));
            }
            (State::AfterValue, _) if ends_stat => State::AfterValue,
            (
                State::BeforeName | State::AfterDash | State::AfterValue,
                b'a'..=b'z' | b'A'..=b'Z',
            ) => State::Name { from: offset, word: Word::new(b"").with(byte) },
            (State::AfterValue, _) => return Err(ParseErrorKind::AfterNumber.at(offset)),
            (State::BeforeName, b',') => State::BeforeName,
            (State::BeforeName | State::AfterDash, b'-') => State::AfterDash,
            (State::BeforeName, _) if BYTE_ORDER_MARK.get(offset) == Some(&byte) => self.state,
            (State::BeforeName, b'0'..=b'9') if self.is_empty() => {
                self.is_short_form = true;
                add_digit(Stat::HitPoints, offset, 0, byte)?
            }
            (State::AfterDash, b'0'..=b'9') if self.is_empty() => {
                return Err(ParseErrorKind::NotANumber(Stat::HitPoints).at(offset));
            }
            (State::BeforeName | State::AfterDash, _) => {
                return Err(ParseErrorKind::UnknownName.at(offset));
            }
            (State::Name { from, word }, b'a'..=b'z' | b'A'..=b'Z') => {
                State::Name { from, word: word.with(byte) }
            }
            (State::Name { word, .. }, b'_' | b'-') if word.stat().is_none() => self.state,
            (State::Name { from, word }, b':' | b'=') if word.stat().is_none() => {
                State::BeforeText { from, needs_quotes: word != const { Word::new(b"name") } }
            }
            (State::Name { from, word }, b':' | b'=' | b',' | b';') => {
                State::BeforeNumber(self.new_stat(from, word)?)
            }
            (State::Name { from, word }, _) => {
                add_digit(self.new_stat(from, word)?, offset, 0, byte)?
            }
            (State::BeforeNumber(stat), _) => add_digit(stat, offset, 0, byte)?,
            (State::Number { stat, from, value }, _) => add_digit(stat, from, value, byte)?,
        })
    }

    fn end_line(&mut self) -> Result<(), ParseError> {
        let no_number = |stat, offset| Err(ParseErrorKind::NotANumber(stat).at(offset));
        match core::mem::take(&mut self.state) {
            State::BeforeName | State::AfterDash | State::AfterValue | State::Text { .. } => {}
            State::Number { stat, value, .. } => *self.stat(stat) = Some(value),
            State::BeforeText { from, .. } | State::Quoted { from, .. } => {
                return Err(ParseErrorKind::UnknownName.at(from));
            }
            State::Name { from, word } => {
                return no_number(self.new_stat(from, word)?, self.offset);
            }
            State::BeforeNumber(stat) => return no_number(stat, self.offset),
        }
        if self.needs_slash() { Err(ParseErrorKind::NoSlash.at(self.offset)) } else { Ok(()) }
    }

    fn needs_slash(&self) -> bool {
        self.is_short_form && self.armor.is_none()
    }

    fn is_empty(&self) -> bool {
        self.hit_points.or(self.damage).or(self.armor).is_none()
    }

    /// The stat with this name, which must not have been given yet.
    fn new_stat(&mut self, from: usize, word: Word) -> Result<Stat, ParseError> {
        match word.stat() {
            None => Err(ParseErrorKind::UnknownName.at(from)),
            Some(stat) if self.stat(stat).is_none() => Ok(stat),
            Some(stat) => Err(ParseErrorKind::Doubled(stat).at(from)),
        }
    }

    fn stat(&mut self, stat: Stat) -> &mut Option<u32> {
        match stat {
            Stat::HitPoints => &mut self.hit_points,
            Stat::Damage => &mut self.damage,
            Stat::Armor => &mut self.armor,
        }
    }
}

fn add_digit(stat: Stat, from: usize, value: u32, byte: u8) -> Result<State, ParseError> {
    if !byte.is_ascii_digit() {
        return Err(ParseErrorKind::NotANumber(stat).at(from));
    }
    let value = value.checked_mul(10).and_then(|tens| tens.checked_add((byte - b'0').into()));
    let value = value.ok_or(ParseErrorKind::TooLarge(stat).at(from))?;
    Ok(State::Number { stat, from, value })
}

/// Text that is not a boss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ParseError {
    kind: ParseErrorKind,
    offset: usize,
}

/// The ways in which text can fail to be a boss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// What should be the name of a stat is not one.
    UnknownName,
    /// A stat is given a second time.
    Doubled(Stat),
    /// A stat is never given.
    Missing(Stat),
    /// A stat's value is absent, negative or not a whole number.
    NotANumber(Stat),
    /// A stat's value does not fit in 32 bits.
    TooLarge(Stat),
    /// Something other than a stat follows a value on its line.
    AfterNumber,
    /// Numbers with no names have something other than `/` between them.
    NoSlash,
}

impl ParseErrorKind {
    const fn at(self, offset: usize) -> ParseError {
        ParseError { kind: self, offset }
    }
}

impl ParseError {
    /// What is wrong.
    pub const fn kind(&self) -> ParseErrorKind {
        self.kind
    }

    /// Where the fault starts, in bytes from the start of the text.
    pub const fn offset(&self) -> usize {
        self.offset
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (stat, fault) = match self.kind {
            ParseErrorKind::UnknownName => {
                return f.write_str("expected `Hit Points`, `Damage` or `Armor`");
            }
            ParseErrorKind::AfterNumber => {
                return f
                    .write_str("expected another stat, or the end of the line, after the number");
            }
            ParseErrorKind::NoSlash => return f.write_str("expected `/`, as in 109/8/2"),
            ParseErrorKind::Doubled(stat) => (stat, " is given twice; expected it once"),
            ParseErrorKind::Missing(stat) => (stat, " is missing"),
            ParseErrorKind::NotANumber(stat) => (stat, " must be a whole number, 0 or more"),
            ParseErrorKind::TooLarge(stat) => (stat, " is too big; the limit is 4294967295"),
        };
        write!(f, "`{stat}`{fault}")
    }
}

impl core::error::Error for ParseError {}
