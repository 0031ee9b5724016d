//! Whether a text is meant as assembly or as Intcode, even if it is valid as neither.

use super::{
    advice::guess,
    lexer::{Kind, Token},
    syntax::instructions,
};

/// This many lines that show a preference are enough.
const VOTES: usize = 1_000;

/// Whether more of its lines start like a statement than like a number.
pub fn resembles_assembly(text: &str) -> bool {
    let lines = text.lines().take_while(|line| Token::split_from(line).0.text != ".EOF");
    let votes = lines.filter_map(is_statement).take(VOTES);
    votes.map(|is_statement| if is_statement { 1 } else { -1 }).sum::<i32>() > 0
}

/// `None` for a line that says nothing either way, such as a comment or prose.
fn is_statement(mut line: &str) -> Option<bool> {
    let mut is_labelled = false;
    loop {
        let (first, rest) = Token::split_from(line);
        let (second, after) = Token::split_from(rest);
        line = match (first.kind, first.text, second.text) {
            (Kind::Word, _, ":") => after,
            // The start of `+2 = label:`.
            (_, "+", _) if Token::split_from(after).0.text == "=" => return Some(true),
            (Kind::Word, word, _) => {
                let has_operand = second.kind == Kind::Number || second.text == "[";
                let is_lower_case = !word.contains(|c: char| c.is_ascii_uppercase());
                // `out (1)` is assembly, but `print(x)` and `end = 9` are some other language.
                let is_known = match second.text {
                    "(" => instructions().any(|it| it == word),
                    next => next != "=" && guess(word).is_some(),
                };
                return (has_operand && is_lower_case || is_known).then_some(true);
            }
            _ if is_labelled => return None,
            (Kind::Number, ..) | (_, "[" | "-" | "+" | ",", _) => return Some(false),
            _ => return None,
        };
        is_labelled = true;
    }
}
