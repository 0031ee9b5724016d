//! One statement of springscript, by core's grammar, and advice on one that is wrong.

use day21_core::spring::{Line, Mode, WrongWord};

use super::statement::is_comment;
use crate::text::{
    Cure, Failure, Source,
    words::{did_you_mean, nearest},
};

/// The instruction that is the whole of this statement.
pub fn parse(statement: &str) -> Result<Line, WrongWord> {
    Line::from_words(statement.split_whitespace().map(str::as_bytes))
}

/// The mode that this word names.
pub fn mode(word: &str) -> Option<Mode> {
    Mode::from_word(word.as_bytes())
}

/// The error for a statement of the source that [`parse`] refused.
pub fn explain(source: &Source, statement: &str, wrong: WrongWord) -> Failure {
    let word = statement.split_whitespace().nth(wrong as usize);
    let word = word.unwrap_or(&statement[statement.len()..]);
    let (span, shown) = (source.span_of(word), &word[..word.floor_char_boundary(20)]);
    let rest = source.text[span.end..].lines().next().unwrap_or_default().trim();
    let after = rest.chars().next().filter(|_| !is_comment(rest));
    let found = match (shown, after) {
        ("", None) => "but the line ends".into(),
        ("", Some(mark)) => format!("found `{mark}`"),
        _ => format!("found `{shown}`"),
    };
    let failure = source.error_at(span, format!("{}, {found}", wrong.cause()));
    match (wrong, shown.to_ascii_uppercase().as_str()) {
        (WrongWord::Gate, "XOR" | "NAND" | "NOR" | "XNOR") => {
            failure.with_help("other gates are built from these").with_cure(Cure::CompileFormula)
        }
        (WrongWord::Gate, name) => match nearest(name, ["AND", "NOT", "OR", "WALK", "RUN"]) {
            Some(meant) => failure.with_help(did_you_mean(meant)),
            None => failure.with_help("a line looks like `NOT A J`; a comment starts with `#`"),
        },
        (WrongWord::Source, _) | (WrongWord::Target, "") => {
            failure.with_help("a line has three words with spaces between them, such as `NOT A J`")
        }
        (WrongWord::Target, _) => {
            failure.with_help("the last word takes the result, and only T and J can be written")
        }
        (WrongWord::Extra, _) => {
            failure.with_help("write one instruction a line; a comment starts with `#`")
        }
    }
}
