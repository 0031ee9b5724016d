//! From the text of a formula to its truth table, by recursive descent.
//!
//! The formula is evaluated on all readings as it is read, so no tree is built and only brackets
//! use the stack. `!` binds tightest, then `&`, `xor` and `|`.

use std::ops::{BitAnd, BitOr, BitXor};

use super::{
    table::Table,
    token::{Token, Tokens},
};
use crate::text::{Failure, Source};

const MAX_NESTING: usize = 500;

type Combine = fn(Table, Table) -> Table;

/// Loosest first.
const OPERATORS: [(Token, Combine); 3] =
    [(Token::Or, Table::bitor), (Token::Xor, Table::bitxor), (Token::And, Table::bitand)];

/// The readings on which the formula is true.
pub fn parse(source: &Source) -> Result<Table, Failure> {
    let mut parser = Parser { source, tokens: Tokens::new(source)?, nesting: 0 };
    let table = parser.chain(&OPERATORS)?;
    match parser.tokens.current {
        Token::End => Ok(table),
        Token::Close(bracket) => {
            Err(source.error_at(parser.tokens.span, format!("this `{bracket}` closes nothing")))
        }
        _ => Err(parser.expected("an operator such as `&` or `|`")),
    }
}

struct Parser<'a> {
    source: &'a Source,
    tokens: Tokens<'a>,
    nesting: usize,
}

impl Parser<'_> {
    /// Operands joined by the first of these operators, each made of the tighter ones.
    fn chain(&mut self, operators: &[(Token, Combine)]) -> Result<Table, Failure> {
        let [(operator, combine), tighter @ ..] = operators else { return self.operand() };
        let mut table = self.chain(tighter)?;
        while self.tokens.current == *operator {
            self.tokens.advance()?;
            table = combine(table, self.chain(tighter)?);
        }
        Ok(table)
    }

    fn operand(&mut self) -> Result<Table, Failure> {
        let mut is_negated = false;
        while self.tokens.current == Token::Not {
            is_negated = !is_negated;
            self.tokens.advance()?;
        }
        let table = match self.tokens.current {
            Token::Sensor(sensor) => Table::sensor(sensor),
            Token::Constant(true) => Table::ALL,
            Token::Constant(false) => Table::NONE,
            Token::Open(closing) => self.bracketed(closing)?,
            _ => return Err(self.expected("a sensor from A to I, `!` or `(`")),
        };
        self.tokens.advance()?;
        Ok(if is_negated { !table } else { table })
    }

    /// Stops on the closing bracket.
    fn bracketed(&mut self, closing: char) -> Result<Table, Failure> {
        let opening = self.tokens.span.clone();
        if self.nesting == MAX_NESTING {
            let message = format!("brackets nest deeper than the limit of {MAX_NESTING}");
            return Err(Failure::too_large(message).at(self.source.place(opening)));
        }
        self.tokens.advance()?;
        self.nesting += 1;
        let table = self.chain(&OPERATORS)?;
        self.nesting -= 1;
        match self.tokens.current {
            Token::Close(bracket) if bracket == closing => Ok(table),
            Token::End => {
                let message = format!("this bracket is never closed; expected `{closing}`");
                Err(self.source.error_at(opening, message))
            }
            _ => Err(self.expected(&format!("an operator or `{closing}`"))),
        }
    }

    fn expected(&self, what: &str) -> Failure {
        let span = self.tokens.span.clone();
        let message = match &self.source.text[span.clone()] {
            "" => format!("expected {what}, but the formula ends"),
            found => format!("expected {what}, found `{found}`"),
        };
        self.source.error_at(span, message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Table, Failure> {
        parse(&Source::new("formula", text))
    }

    #[test]
    fn every_notation_means_the_same() {
        let [a, b, c, d] = [0, 1, 2, 3].map(Table::input);
        for text in [
            "!(A & B) | C xor D",
            "~(a&&b)||c⊕d",
            "NOT [A and B] Or C xor D",
            "jump = !(A.B) + C xor D",
            "Jump := ~(a . b) + c xor d",
            "J = ¬(A ∧ B) ∨ C ⊕ D",
            r"$\neg \left(A \land B\right) \lor C \oplus D$",
            r"\[ \LNOT(A\wedge B)\,\vee C \veebar D \]",
            r"$$J = \overline{A \cdot B} + C \oplus D$$",
            r"!\(A & B\) | C xor D",
            r"\[ J = \sim \left\{ A \land B \right\} \lor C \oplus D \]",
            "# mine\nJ = !(A & B) // a hole\n| C xor D # or so",
            "!!!(A & B & true)\n| C xor D | 0",
        ] {
            assert_eq!(read(text).unwrap(), !(a & b) | (c ^ d), "{text}");
        }
    }

    #[test]
    fn not_binds_tightest_then_and_xor_or() {
        let [a, b, c, d] = [0, 1, 2, 3].map(Table::input);
        assert_eq!(read("A | B xor !C & D").unwrap(), a | (b ^ (!c & d)));
        assert_eq!(read("!A & B xor C | D").unwrap(), ((!a & b) ^ c) | d);
    }

    #[test]
    fn errors_point_at_their_cause() {
        for (text, column, cause) in [
            ("", 1, "the formula ends"),
            ("A & ", 4, "the formula ends"),
            ("A ∧ K", 5, "`K` is not a sensor"),
            ("A ^ B", 3, "`^` is ambiguous"),
            ("A B", 3, "expected an operator"),
            ("A & | B", 5, "found `|`"),
            ("A & (B", 5, "never closed"),
            ("(A]", 3, "or `)`"),
            (r"\!(A & B)", 1, "ambiguous"),
            (r"A \land~ B", 8, "ambiguous"),
            ("A & J = B", 5, "`J` is not a sensor"),
            ("stay = A", 1, "`stay` is not a sensor"),
            ("A & B.", 7, "the formula ends"),
            ("A)", 2, "closes nothing"),
            ("A \\", 3, "`\\` is not"),
            ("A \\→", 3, "`\\→` is not"),
        ] {
            let failure = read(text).unwrap_err();
            assert!(failure.message.contains(cause), "{text}: {}", failure.message);
            assert_eq!(failure.place.as_ref().unwrap().column, column, "{text}");
        }
    }

    #[test]
    fn only_brackets_count_as_nesting() {
        let nested = |depth| format!("{}A{}", "(".repeat(depth), ")".repeat(depth));
        assert_eq!(read(&nested(MAX_NESTING)).unwrap(), Table::input(0));
        assert_eq!(read(&nested(MAX_NESTING + 1)).unwrap_err().kind, "too_large");
        let flat = format!("{}A{}", "!".repeat(50_000), " & (A)".repeat(50_000));
        assert_eq!(read(&flat).unwrap(), Table::input(0));
    }
}
