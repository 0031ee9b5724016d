//! One line of assembly, as tokens.

use std::num::IntErrorKind;

use super::syntax::{AsmError, Number, Parsed, is_keyword, quoted, split_child};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A keyword, a directive or a symbol, dots included.
    Word,
    Number,
    Character,
    String,
    /// Any other character.
    Mark,
    /// The end of the line, or a comment.
    End,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
}

impl<'a> Token<'a> {
    /// The first token of `text`, and the text after it. A malformed literal is still a token,
    /// and fails when its value is asked for.
    pub fn split_from(text: &'a str) -> (Self, &'a str) {
        let text = skip_space(text);
        let word = || {
            let in_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.');
            text.find(|c| !in_word(c)).unwrap_or(text.len())
        };
        let (kind, length) = match text.chars().next() {
            None | Some('#') => (Kind::End, 0),
            Some('a'..='z' | 'A'..='Z' | '_' | '.') => (Kind::Word, word()),
            Some('0'..='9') => (Kind::Number, word()),
            Some('\'') => (Kind::Character, character_length(text)),
            Some('"') => (Kind::String, string_length(text).unwrap_or(text.len())),
            Some(mark) => (Kind::Mark, mark.len_utf8()),
        };
        let (text, rest) = text.split_at(length);
        (Self { kind, text }, rest)
    }

    /// The value of a number or a character.
    pub fn number(self) -> Parsed<'a, Number> {
        let (radix, digits) = match (self.kind, self.text.as_bytes()) {
            (Kind::Character, &[_, byte, b'\'']) => return Ok(byte.into()),
            (Kind::Character, [_, b'\\', _, b'\'']) => {
                return unescape(&self.text[1..]).map(Number::from);
            }
            (Kind::Character, _) => {
                return Err(AsmError::new(self.text, "expected one ASCII character in quotes"));
            }
            (Kind::Number, [b'0', b'b', ..]) => (2, &self.text[2..]),
            (Kind::Number, [b'0', b'o', ..]) => (8, &self.text[2..]),
            (Kind::Number, [b'0', b'x', ..]) => (16, &self.text[2..]),
            (Kind::Number, _) => (10, self.text),
            _ => return Err(self.unexpected("a number or a character")),
        };
        u64::from_str_radix(digits, radix).map(Number::from).map_err(|error| match error.kind() {
            IntErrorKind::PosOverflow => AsmError::new(self.text, "this does not fit in 64 bits"),
            _ => self.unexpected("a number, such as 42, 0x2a, 0o52 or 0b101010"),
        })
    }

    /// The bytes of a string.
    pub fn bytes(self) -> Parsed<'a, Vec<u8>> {
        let unclosed = || AsmError::new(self.text, "expected a closing `\"` on this line");
        let inside = &self.text[1..string_length(self.text).ok_or_else(unclosed)? - 1];
        let (mut written, mut bytes) = (inside.bytes().enumerate(), Vec::new());
        while let Some((at, byte)) = written.next() {
            let is_escape = byte == b'\\' && written.next().is_some();
            bytes.push(if is_escape { unescape(&inside[at..])? } else { byte });
        }
        Ok(bytes)
    }

    /// The name of a symbol: `global`, `.child` or `global.child`.
    pub fn name(self) -> Parsed<'a, &'a str> {
        let is_valid = match split_child(self.text) {
            Some((parent, child)) => {
                (parent.is_empty() || is_identifier(parent)) && is_identifier(child)
            }
            None => is_identifier(self.text),
        };
        if self.kind != Kind::Word || !is_valid {
            Err(self.unexpected("a name"))
        } else if is_keyword(self.text) {
            let message = format!("{} is a keyword; expected a name", quoted(self.text));
            Err(AsmError::new(self.text, message))
        } else {
            Ok(self.text)
        }
    }

    pub fn unexpected(self, expected: &str) -> AsmError<'a> {
        let found =
            if self.kind == Kind::End { "the end of the line".into() } else { quoted(self.text) };
        AsmError::new(self.text, format!("expected {expected}, found {found}"))
    }
}

/// Reads a line one token at a time.
pub struct Tokens<'a> {
    pub next: Token<'a>,
    /// The line from `next` on.
    here: &'a str,
    /// How much of the line was left after the last token taken.
    left: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(line: &'a str) -> Self {
        let (next, rest) = Token::split_from(line);
        Self { next, here: &line[line.len() - rest.len() - next.text.len()..], left: line.len() }
    }

    /// The token after [`next`](Self::next).
    pub fn second(&self) -> Token<'a> {
        Token::split_from(&self.here[self.next.text.len()..]).0
    }

    pub fn advance(&mut self) -> Token<'a> {
        std::mem::replace(self, Self::new(&self.here[self.next.text.len()..])).next
    }

    pub fn take(&mut self, text: &str) -> bool {
        let is_next = self.next.text == text;
        if is_next {
            self.advance();
        }
        is_next
    }

    pub fn expect(&mut self, mark: &str) -> Parsed<'a, ()> {
        if self.take(mark) { Ok(()) } else { Err(self.next.unexpected(&quoted(mark))) }
    }

    /// A bookmark for [`since`](Self::since).
    pub fn here(&self) -> &'a str {
        self.here
    }

    /// The text of the tokens taken since [`here`](Self::here) gave `start`.
    pub fn since(&self, start: &'a str) -> &'a str {
        &start[..start.len() - self.left]
    }
}

fn is_identifier(word: &str) -> bool {
    word.starts_with(|c: char| !c.is_ascii_digit()) && split_child(word).is_none()
}

/// Joining files can leave a byte order mark anywhere, so that counts as space too.
fn skip_space(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}')
}

/// The written length of the character that `text` starts with. `'\'` is a backslash, as in
/// xzintbit's language, so an escape is known by the quote that ends it.
fn character_length(text: &str) -> usize {
    match text.as_bytes() {
        [_, b'\\', _, b'\'', ..] => 4,
        _ => text.chars().take(3).map(char::len_utf8).sum(),
    }
}

/// The written length of the string that `text` starts with, if it is closed.
fn string_length(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate().skip(1);
    loop {
        match bytes.next()? {
            (end, b'"') => return Some(end + 1),
            (_, b'\\') => _ = bytes.next(),
            _ => {}
        }
    }
}

/// The byte for the backslash that `text` starts with, and the byte after it.
fn unescape(text: &str) -> Parsed<'_, u8> {
    let foreign = |length: usize| {
        let message =
            format!("{} is ambiguous: other languages read a code", quoted(&text[..length]));
        let help = r#"the escapes are \n, \r, \t and \0; write any other code as in `db "a", 27`"#;
        Err(AsmError::new(&text[..length], message).with_help(help))
    };
    match text.as_bytes()[1..] {
        [b'0', b'0'..=b'7', ..] => foreign(3),
        [b'1'..=b'7' | b'a' | b'b' | b'e' | b'f' | b'v' | b'x' | b'u' | b'U', ..] => foreign(2),
        [b'n', ..] => Ok(b'\n'),
        [b'r', ..] => Ok(b'\r'),
        [b't', ..] => Ok(b'\t'),
        [b'0', ..] | [] => Ok(0),
        [itself, ..] => Ok(itself),
    }
}
