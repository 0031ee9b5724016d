//! Constant expressions, by recursive descent.
//!
//! An expression is evaluated as it is read, so no tree is built. One that names a symbol is kept
//! as its text, and read again once the symbol has a value.

use super::{
    lexer::{Kind, Tokens},
    syntax::{AsmError, Number, Parsed},
};

const MAX_NESTING: usize = 100;

/// The value of the expression that comes next, or `None` if `lookup` has none for some name in
/// it. `ip` counts as a name.
pub fn evaluate<'a>(
    tokens: &mut Tokens<'a>,
    lookup: impl FnMut(&'a str) -> Parsed<'a, Option<Number>>,
) -> Parsed<'a, Option<Number>> {
    Evaluator { tokens, lookup, nesting: 0 }.sum()
}

/// The names in the text of an expression.
pub fn names(text: &str) -> impl Iterator<Item = &str> {
    let mut tokens = Tokens::new(text);
    let all = std::iter::from_fn(move || Some(tokens.advance()).filter(|it| it.kind != Kind::End));
    all.filter(|token| token.kind == Kind::Word).map(|token| token.text)
}

struct Evaluator<'t, 'a, Lookup> {
    tokens: &'t mut Tokens<'a>,
    lookup: Lookup,
    nesting: usize,
}

impl<'a, Lookup: FnMut(&'a str) -> Parsed<'a, Option<Number>>> Evaluator<'_, 'a, Lookup> {
    fn sum(&mut self) -> Parsed<'a, Option<Number>> {
        let start = self.tokens.here();
        let mut sum = self.product()?;
        // The sign stays for the next term, so subtracting is adding a negative.
        while matches!(self.tokens.next.text, "+" | "-") {
            let term = self.product()?;
            sum = self.combine(start, sum.zip(term), Number::checked_add)?;
        }
        Ok(sum)
    }

    fn product(&mut self) -> Parsed<'a, Option<Number>> {
        let start = self.tokens.here();
        let mut product = self.factor()?;
        while self.tokens.take("*") {
            let factor = self.factor()?;
            product = self.combine(start, product.zip(factor), Number::checked_mul)?;
        }
        Ok(product)
    }

    fn factor(&mut self) -> Parsed<'a, Option<Number>> {
        let (start, mut is_negated) = (self.tokens.here(), false);
        while let sign @ ("+" | "-") = self.tokens.next.text {
            is_negated ^= sign == "-";
            self.tokens.advance();
        }
        let token = self.tokens.next;
        let value = match (token.kind, token.text) {
            (Kind::Number | Kind::Character, _) => Some(self.tokens.advance().number()?),
            (Kind::Word, "ip") => (self.lookup)(self.tokens.advance().text)?,
            (Kind::Word, _) => (self.lookup)(self.tokens.advance().name()?)?,
            (_, "(") => self.bracketed()?,
            _ => return Err(token.unexpected("a number, a character or a symbol")),
        };
        if is_negated {
            self.combine(start, Some(0).zip(value), Number::checked_sub)
        } else {
            Ok(value)
        }
    }

    fn bracketed(&mut self) -> Parsed<'a, Option<Number>> {
        let opening = self.tokens.advance();
        if self.nesting == MAX_NESTING {
            let message = format!("brackets nest deeper than the limit of {MAX_NESTING}");
            return Err(AsmError::too_large(opening.text, message));
        }
        self.nesting += 1;
        let value = self.sum()?;
        self.nesting -= 1;
        self.tokens.expect(")").map(|()| value)
    }

    /// Applies an operator, if both operands have values. `start` is where the first began.
    fn combine(
        &self,
        start: &'a str,
        operands: Option<(Number, Number)>,
        operator: fn(Number, Number) -> Option<Number>,
    ) -> Parsed<'a, Option<Number>> {
        let overflow = || AsmError::new(self.tokens.since(start), "this overflows 64 bits");
        operands.map(|(left, right)| operator(left, right).ok_or_else(overflow)).transpose()
    }
}
