//! Intcode text to cells.

mod line_wrap;

use core::fmt;

pub use self::line_wrap::LineWrap;

/// Some editors put it at the start of a file, and `include_str!` keeps it.
const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// The cells of a whole text, up to and including the first error. [`Parser`] has the syntax. Lines
/// that a mail or a terminal may have wrapped inside a number are refused too.
///
/// ```
/// let cells: Result<Vec<i64>, _> = day21_core::intcode::parse("[104, 7, 99]").collect();
/// assert_eq!(cells, Ok(vec![104, 7, 99]));
/// ```
pub fn parse(text: &str) -> impl Iterator<Item = Result<i64, ParseError>> {
    let (mut parser, mut split) = (Some(Parser::new()), None);
    core::iter::from_fn(move || {
        let reading = parser.as_mut()?;
        let rest = text.as_bytes().get(reading.offset..).unwrap_or_default();
        if let Some(cell) = reading.take_plain_cell(rest) {
            return Some(Ok(cell));
        }
        // Plain cells hold no line break, so of a puzzle input only the last cell is searched.
        let split = *split.get_or_insert_with(|| LineWrap::split_in(text, rest));
        let cell = rest.iter().find_map(|&byte| reading.push(byte).transpose());
        let wrapped = |offset| Err(ParseError { kind: ParseErrorKind::Wrapped, offset });
        match split.filter(|&offset| offset < reading.offset).map(wrapped).or(cell) {
            None => parser.take()?.finish().transpose(),
            Some(cell) => Some(cell.inspect_err(|_| parser = None)),
        }
    })
}

/// Reads Intcode text as it arrives, in any number of pieces.
///
/// Numbers are separated by commas, white space or both. The list may stand in `[ ]` and end with
/// a comma, and `#` starts a comment that runs to the end of the line. The text may start with a
/// byte order mark.
///
/// ```
/// use day21_core::intcode::Parser;
///
/// let (mut parser, mut cells) = (Parser::new(), Vec::new());
/// for byte in "104, -7, # say -7\n99".bytes() {
///     cells.extend(parser.push(byte)?);
/// }
/// cells.extend(parser.finish()?);
/// assert_eq!(cells, [104, -7, 99]);
/// # Ok::<(), day21_core::intcode::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Parser {
    offset: usize,
    number: Option<Number>,
    last: Token,
    in_comment: bool,
    /// The offset of a `[` that is still open.
    bracket: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Token {
    #[default]
    Nothing,
    /// The first bytes of a byte order mark.
    PartOfMark,
    Open,
    Number,
    Comma,
    Close,
}

#[derive(Clone, Copy, Debug)]
struct Number {
    start: usize,
    negative: bool,
    /// `None` between a sign and the first digit.
    value: Option<i64>,
}

impl Parser {
    /// A parser at the start of a text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the next byte, and gives the cell that it completes, if any.
    ///
    /// # Errors
    /// At the first byte that cannot be Intcode. The parser is of no use after that.
    #[inline]
    pub fn push(&mut self, byte: u8) -> Result<Option<i64>, ParseError> {
        // Most bytes are the next digit of a small number. A checked 64-bit product for each would
        // keep a Cortex-M0 from taking a paste at full speed.
        if let (Some(Number { value: Some(value), negative: false, .. }), b'0'..=b'9') =
            (&mut self.number, byte)
            && let Ok(small @ ..100_000_000) = u32::try_from(*value)
        {
            *value = (small * 10 + u32::from(byte - b'0')).into();
            self.offset = self.offset.saturating_add(1);
            return Ok(None);
        }
        let cell = self.accept(byte)?;
        self.offset = self.offset.saturating_add(1);
        Ok(cell)
    }

    /// Ends the text, and gives the last cell if no separator followed it.
    ///
    /// # Errors
    /// If the text is cut short or holds no number.
    pub fn finish(mut self) -> Result<Option<i64>, ParseError> {
        let cell = self.end_number()?;
        match (self.bracket, self.last) {
            (Some(offset), _) => Err(ParseError { kind: ParseErrorKind::UnclosedBracket, offset }),
            (None, Token::Nothing) => Err(self.error(ParseErrorKind::Empty)),
            (None, Token::PartOfMark) => Err(BROKEN_MARK),
            (None, _) => Ok(cell),
        }
    }

    /// Between two cells, takes a number and its comma at once if they are as puzzle inputs have
    /// them. That is several times faster than a byte at a time.
    #[inline]
    fn take_plain_cell(&mut self, text: &[u8]) -> Option<i64> {
        /// No number of this many digits overflows.
        const SAFE_DIGITS: usize = 18;
        if self.in_comment || self.last == Token::Close {
            return None;
        }
        let (sign, digits) = text.strip_prefix(b"-").map_or((1, text), |digits| (-1, digits));
        let (mut value, mut length) = (0, 0);
        while let (Some(digit @ b'0'..=b'9'), ..SAFE_DIGITS) = (digits.get(length), length) {
            (value, length) = (value * 10 + i64::from(digit - b'0'), length + 1);
        }
        (length > 0 && digits.get(length) == Some(&b',')).then(|| {
            self.offset += text.len() - digits.len() + length + 1;
            self.last = Token::Comma;
            sign * value
        })
    }

    fn accept(&mut self, byte: u8) -> Result<Option<i64>, ParseError> {
        if self.last == Token::PartOfMark || self.offset == 0 && !byte.is_ascii() {
            self.last = match BYTE_ORDER_MARK.get(self.offset..) {
                Some(&[expected]) if byte == expected => Token::Nothing,
                Some(&[expected, ..]) if byte == expected => Token::PartOfMark,
                _ => return Err(BROKEN_MARK),
            };
            return Ok(None);
        }
        if self.in_comment || byte == b'#' || byte.is_ascii_whitespace() {
            self.in_comment = (self.in_comment || byte == b'#') && !matches!(byte, b'\n' | b'\r');
            return self.end_number();
        }
        let cell = match byte {
            b',' | b']' => self.end_number()?,
            _ => None,
        };
        self.last = match (byte, self.last) {
            (_, Token::Close) => return Err(self.error(ParseErrorKind::AfterBracket)),
            (b'0'..=b'9', _) => self.add_digit(byte - b'0')?,
            (b'-' | b'+', _) if self.number.is_none() => {
                let (start, negative) = (self.offset, byte == b'-');
                self.number = Some(Number { start, negative, value: None });
                Token::Number
            }
            (b',', Token::Number) => Token::Comma,
            (b',', _) => return Err(self.error(ParseErrorKind::MissingNumber)),
            (b'[', Token::Nothing) => {
                self.bracket = Some(self.offset);
                Token::Open
            }
            (b']', Token::Open) => return Err(self.error(ParseErrorKind::Empty)),
            (b']', _) if self.bracket.is_some() => {
                self.bracket = None;
                Token::Close
            }
            _ => return Err(self.error(ParseErrorKind::UnexpectedCharacter)),
        };
        Ok(cell)
    }

    fn add_digit(&mut self, digit: u8) -> Result<Token, ParseError> {
        let unsigned = Number { start: self.offset, negative: false, value: None };
        let number = self.number.get_or_insert(unsigned);
        // Building a negative number downward lets it reach `i64::MIN`.
        let digit = if number.negative { -i64::from(digit) } else { i64::from(digit) };
        let tens = number.value.map_or(Some(0), |value| value.checked_mul(10));
        number.value = tens.and_then(|tens| tens.checked_add(digit));
        match number.value {
            Some(_) => Ok(Token::Number),
            None => Err(ParseError { kind: ParseErrorKind::TooLarge, offset: number.start }),
        }
    }

    fn end_number(&mut self) -> Result<Option<i64>, ParseError> {
        match self.number.take() {
            Some(Number { value: None, start, .. }) => {
                Err(ParseError { kind: ParseErrorKind::LoneSign, offset: start })
            }
            number => Ok(number.and_then(|number| number.value)),
        }
    }

    fn error(&self, kind: ParseErrorKind) -> ParseError {
        ParseError { kind, offset: self.offset }
    }
}

/// Text that is not Intcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ParseError {
    kind: ParseErrorKind,
    offset: usize,
}

const BROKEN_MARK: ParseError = ParseError { kind: ParseErrorKind::UnexpectedCharacter, offset: 0 };

/// The ways in which text can fail to be Intcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// There is no number at all.
    Empty,
    /// A comma has no number before it, as in `1,,2`.
    MissingNumber,
    /// A sign has no digits after it.
    LoneSign,
    /// A number does not fit in 64 bits.
    TooLarge,
    /// A character has no place here.
    UnexpectedCharacter,
    /// The opening `[` has no `]`.
    UnclosedBracket,
    /// Something follows the closing `]`.
    AfterBracket,
    /// The lines look wrapped, and one may end inside a number.
    Wrapped,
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
        f.write_str(match self.kind {
            ParseErrorKind::Empty => "the program is empty; expected a number",
            ParseErrorKind::MissingNumber => "a gap in the program; expected a number before `,`",
            ParseErrorKind::LoneSign => "expected digits after the sign",
            ParseErrorKind::TooLarge => "the number is too big; expected one that fits in 64 bits",
            ParseErrorKind::UnexpectedCharacter => "expected a whole number or a comma",
            ParseErrorKind::UnclosedBracket => "this `[` is never closed; expected `]` at the end",
            ParseErrorKind::AfterBracket => "expected nothing after the closing `]`",
            ParseErrorKind::Wrapped => {
                "the lines look wrapped, maybe inside this number; expected them joined"
            }
        })
    }
}

impl core::error::Error for ParseError {}
