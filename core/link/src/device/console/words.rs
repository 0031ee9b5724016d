//! The words of a command.

use day21_core::intcode::Parser;

use super::mistake::Mistake;

/// Reads a line word by word, and knows where the last word began.
pub(super) struct Words<'a> {
    length: usize,
    rest: &'a [u8],
    word_start: usize,
}

impl<'a> Words<'a> {
    pub const fn new(line: &'a [u8]) -> Self {
        Self { length: line.len(), rest: line, word_start: 0 }
    }

    /// The next word, which is empty at the end of the line. An `=` is a word of its own.
    pub fn word(&mut self) -> &'a [u8] {
        let rest = self.rest.trim_ascii_start();
        self.word_start = self.length - rest.len();
        let letters = rest.iter().take_while(|byte| !matches!(byte, b' ' | b'=')).count();
        let (word, rest) = rest.split_at_checked(letters.max(1)).unwrap_or_default();
        self.rest = rest;
        word
    }

    /// The meaning of the next word, in any letter case, or else this complaint.
    pub fn one_of<T: Copy>(
        &mut self,
        meanings: &[(&str, T)],
        complaint: &'static str,
    ) -> Result<T, Mistake> {
        let word = self.word();
        let found = meanings.iter().find(|(name, _)| word.eq_ignore_ascii_case(name.as_bytes()));
        found.map(|&(_, meaning)| meaning).ok_or(self.mistake(complaint))
    }

    /// The next word as a whole number that fits in a `T`, or else this complaint.
    pub fn number<T: TryFrom<i64>>(&mut self, complaint: &'static str) -> Result<T, Mistake> {
        let mut parser = Parser::new();
        let mut take = |byte| matches!(byte, b'-' | b'0'..=b'9') && parser.push(byte).is_ok();
        let is_number = self.word().iter().all(|&byte| take(byte));
        let number = parser.finish().ok().flatten().filter(|_| is_number);
        number.and_then(|number| number.try_into().ok()).ok_or(self.mistake(complaint))
    }

    /// How much of the line has been read.
    pub const fn position(&self) -> usize {
        self.length - self.rest.len()
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.trim_ascii().is_empty()
    }

    pub fn end(&mut self) -> Result<(), Mistake> {
        self.one_of(&[("", ())], "expected the end of the line")
    }

    /// At the last word.
    pub const fn mistake(&self, cause: &'static str) -> Mistake {
        Mistake::at(self.word_start, cause)
    }
}
