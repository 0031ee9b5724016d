//! The words and signs of a formula, in programmers', logicians' and LaTeX's spelling.

use std::ops::Range;

use day21_core::spring::Sensor;

use crate::text::{Failure, Source};

const NOTATION: &str = "a formula has sensors A to I, brackets, and the operators ! & | \
                        (or not, and, or) and xor";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Sensor(Sensor),
    Constant(bool),
    Not,
    And,
    Xor,
    Or,
    /// Holds the bracket that closes it.
    Open(char),
    Close(char),
    End,
}

/// Reads a formula one token at a time.
pub struct Tokens<'a> {
    source: &'a Source,
    pub current: Token,
    /// Where the current token is. [`Token::End`] lies just past the one before it.
    pub span: Range<usize>,
    /// Whether nothing but opening brackets has been read, so that `J =` may still come.
    is_at_start: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a Source) -> Result<Self, Failure> {
        let mut tokens = Self { source, current: Token::End, span: 0..0, is_at_start: true };
        tokens.advance()?;
        Ok(tokens)
    }

    pub fn advance(&mut self) -> Result<(), Failure> {
        let mut rest = &self.source.text[self.span.end..];
        while let Some(word) = first_word(rest) {
            if let Some(formula) = after_assignment(rest).filter(|_| self.is_at_start) {
                (rest, self.is_at_start) = (formula, false);
                continue;
            }
            let span = self.source.span_of(word);
            if let Some((meanings, help)) = self.ambiguity(word) {
                let message = format!("`{word}` is ambiguous: it may be {meanings}");
                return Err(self.source.error_at(span, message).with_help(help));
            }
            let lower_case = word.to_ascii_lowercase();
            if !is_layout(&lower_case) {
                self.current = meaning(&lower_case).ok_or_else(|| unknown(self.source, word))?;
                self.span = span;
                self.is_at_start &= matches!(self.current, Token::Open(_));
                return Ok(());
            }
            rest = &self.source.text[span.end..];
        }
        (self.current, self.span) = (Token::End, self.span.end..self.span.end);
        Ok(())
    }

    /// What a word may mean, and what to write instead, if people use it in two ways.
    fn ambiguity(&self, word: &str) -> Option<(&'static str, &'static str)> {
        let before = &self.source.text[..self.source.span_of(word).start];
        let follows_command = || before.trim_end_matches(char::is_alphabetic).ends_with('\\');
        if word == "^" {
            // Programmers mean exclusive or, and notes on the puzzle mean the logician's wedge.
            Some(("`and` or `xor`", "write `&` for and, or `xor` for exclusive or"))
        } else if word == r"\!" || word == "~" && follows_command() {
            // A shell's double quotes leave `\!` for an escaped `!`, and LaTeX ties words with `~`.
            let help = "delete it, or write `not`; in a shell, put the formula in single quotes";
            Some(("LaTeX's spacing or a `not`", help))
        } else {
            None
        }
    }
}

/// What follows the `J =` or `jump =` that people put before a formula.
fn after_assignment(text: &str) -> Option<&str> {
    let name = first_word(text)?;
    let rest = text.trim_start()[name.len()..].trim_start();
    let is_jump = ["j", "jump", "jumps"].iter().any(|jump| name.eq_ignore_ascii_case(jump));
    ["=", ":=", ":", "<-", "←"].iter().find_map(|sign| rest.strip_prefix(sign)).filter(|_| is_jump)
}

/// A run of letters and digits, a LaTeX command, `&&`, `||`, a comment, or any other one character.
fn first_word(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let run = |text: &str| text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len());
    let word_or_sign = |text: &str| run(text).max(text.ceil_char_boundary(1));
    let length = match text.as_bytes() {
        [] => return None,
        [b'#', ..] | [b'/', b'/', ..] => text.find('\n').unwrap_or(text.len()),
        [b'&', b'&', ..] | [b'|', b'|', ..] => 2,
        [b'\\', ..] => 1 + word_or_sign(&text[1..]),
        _ => word_or_sign(text),
    };
    Some(&text[..length])
}

/// A comment, or LaTeX that changes only how a formula looks.
fn is_layout(word: &str) -> bool {
    let Some(command) = word.strip_prefix('\\') else {
        return word == "$" || word.starts_with('#') || word.starts_with("//");
    };
    matches!(command, "left" | "right" | "big" | "bigl" | "bigr")
        || matches!(command, " " | "," | ";" | ":" | "\\" | "quad" | "qquad")
}

fn meaning(word: &str) -> Option<Token> {
    Some(match word {
        "!" | "~" | "¬" | "not" | r"\neg" | r"\lnot" | r"\sim" | r"\overline" | r"\bar" => {
            Token::Not
        }
        "&" | "&&" | "∧" | "*" | "." | "·" | "⋅" | "and" | r"\land" | r"\wedge" | r"\cdot" => {
            Token::And
        }
        "⊕" | "⊻" | "xor" | r"\oplus" | r"\veebar" => Token::Xor,
        "|" | "||" | "∨" | "+" | "or" | r"\lor" | r"\vee" => Token::Or,
        "1" | "⊤" | "true" | r"\top" => Token::Constant(true),
        "0" | "⊥" | "false" | r"\bot" => Token::Constant(false),
        "(" | r"\(" => Token::Open(')'),
        "[" | r"\[" => Token::Open(']'),
        "{" | r"\{" => Token::Open('}'),
        ")" | "]" | "}" | r"\)" | r"\]" | r"\}" => Token::Close(word.chars().next_back()?),
        _ => Token::Sensor(Sensor::from_letter(word.parse().ok()?)?),
    })
}

fn unknown(source: &Source, word: &str) -> Failure {
    let shown = &word[..word.floor_char_boundary(20)];
    let letters: Vec<_> = shown.chars().map(String::from).collect();
    let help = if matches!(word, "T" | "t" | "J" | "j") {
        "T and J are registers; a formula speaks only of the sensors A to I".into()
    } else if word.chars().all(|letter| Sensor::from_letter(letter).is_some()) {
        format!("put an operator between sensors, as in `{}`", letters.join(" & "))
    } else {
        NOTATION.into()
    };
    let message = format!("`{shown}` is not a sensor or an operator");
    source.error_at(source.span_of(word), message).with_help(help)
}
