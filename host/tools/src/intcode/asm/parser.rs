//! One line of assembly, as statements.

use day21_core::intcode::{Mode, Opcode};

use super::{
    advice::advice,
    expression::evaluate,
    lexer::{Kind, Token, Tokens},
    syntax::{AsmError, DIRECTIVES, Number, OPCODES, Operand, Parsed, Statement, Value, mnemonic},
};

/// In each of a frame's lists.
const MAX_NAMES_IN_LIST: usize = 500_000;

/// Yields a line's labels, then its statement. A `db` yields its values one by one, so that a
/// long line needs no memory. An error ends the line.
pub struct Parser<'a> {
    tokens: Tokens<'a>,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    Start,
    InData,
    AfterStatement,
}

impl<'a> Iterator for Parser<'a> {
    type Item = Parsed<'a, Statement<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        let statement = match self.state {
            _ if self.tokens.next.kind == Kind::End => return None,
            State::Start if self.tokens.next.text == ".EOI" => {
                self.tokens.advance();
                self.state = State::AfterStatement;
                return self.next();
            }
            State::Start => self.label_or_statement(),
            State::InData => self.tokens.expect(",").and_then(|()| self.datum()),
            State::AfterStatement => Err(self.tokens.next.unexpected("the end of the line")),
        };
        if statement.is_err() {
            self.tokens = Tokens::new("");
        }
        Some(statement)
    }
}

impl<'a> Parser<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { tokens: Tokens::new(line), state: State::Start }
    }

    fn label_or_statement(&mut self) -> Parsed<'a, Statement<'a>> {
        if self.tokens.take("+") {
            let offset = self.tokens.advance().number()?;
            self.tokens.expect("=")?;
            return self.label(offset);
        }
        let following = self.tokens.second();
        if following.text == ":" {
            return self.label(0);
        }
        if following.kind == Kind::End && is_bare_child(self.tokens.next.text) {
            return Ok(Statement::Label { name: self.tokens.advance().name()?, offset: 0 });
        }
        self.state = State::AfterStatement;
        self.statement()
    }

    fn label(&mut self, offset: Number) -> Parsed<'a, Statement<'a>> {
        let name = if self.tokens.next.text.starts_with('.') {
            self.tokens.advance().name()?
        } else {
            self.plain_name()?
        };
        self.tokens.expect(":")?;
        Ok(Statement::Label { name, offset })
    }

    fn statement(&mut self) -> Parsed<'a, Statement<'a>> {
        let token @ Token { text, .. } = self.tokens.advance();
        if let Some(opcode) = OPCODES.into_iter().find(|&opcode| mnemonic(opcode) == text) {
            let operands = self.operands(text, opcode.operands(), opcode.writes())?;
            return Ok(Statement::Instruction { text, opcode, operands });
        }
        let zero = Operand::literal(text, Mode::Immediate, 0);
        Ok(match text {
            "mov" => {
                let mut operands = self.operands(text, 2, true)?;
                operands.insert(1, zero);
                Statement::Instruction { text, opcode: Opcode::Add, operands }
            }
            "jmp" => {
                let operands = vec![zero, self.operand()?];
                Statement::Instruction { text, opcode: Opcode::JumpIfFalse, operands }
            }
            "call" => Statement::Call { target: self.operand()? },
            "ret" => Statement::Return { parameters: self.value()? },
            "db" => {
                self.state = State::InData;
                self.datum()?
            }
            "ds" => {
                let count = self.value()?;
                self.tokens.expect(",")?;
                Statement::Fill { count, value: self.value()? }
            }
            ".SYMBOL" => Statement::Constant { name: self.plain_name()?, value: self.value()? },
            ".FRAME" => Statement::Frame { text, lists: self.frame_lists()? },
            ".ENDFRAME" => Statement::EndFrame { text },
            ".EOF" => Statement::EndOfFile,
            ".IMPORT" | ".EXPORT" => {
                return Err(AsmError::new(text, format!("`{text}` is not supported"))
                    .with_help("there is no linker: put the whole program in one file"));
            }
            _ => {
                let error = token.unexpected("an instruction, a directive or a label");
                return Err(if token.kind == Kind::Word {
                    error.with_help(advice(text))
                } else {
                    error
                });
            }
        })
    }

    /// The operands that a statement of this name has, of which it may write the last.
    fn operands(&mut self, name: &str, count: usize, writes: bool) -> Parsed<'a, Vec<Operand<'a>>> {
        let mut operands = Vec::with_capacity(count);
        for n in 1..=count {
            if self.tokens.next.kind == Kind::End {
                return Err(self.tokens.next.unexpected(&format!("operand {n} of `{name}`")));
            } else if n > 1 {
                self.tokens.expect(",")?;
            }
            let operand = self.operand()?;
            if n == count && writes && operand.mode == Mode::Immediate {
                let message = format!("`{name}` cannot write to an immediate operand");
                return Err(AsmError::new(operand.value.text, message)
                    .with_help("expected an address in brackets, such as `[5]` or `[rb + 5]`"));
            }
            operands.push(operand);
        }
        Ok(operands)
    }

    fn datum(&mut self) -> Parsed<'a, Statement<'a>> {
        if self.tokens.next.kind == Kind::String {
            let string = self.tokens.advance();
            Ok(Statement::Text { text: string.text, bytes: string.bytes()? })
        } else {
            let value = self.value()?;
            Ok(Statement::Fill { count: Value::new(value.text, Some(1)), value })
        }
    }

    /// The parameters, locals and temporaries. A single list is the locals.
    fn frame_lists(&mut self) -> Parsed<'a, [Vec<&'a str>; 3]> {
        let first = self.names()?;
        if !self.tokens.take(";") {
            return Ok([Vec::new(), first, Vec::new()]);
        }
        let second = self.names()?;
        Ok([first, second, if self.tokens.take(";") { self.names()? } else { Vec::new() }])
    }

    fn names(&mut self) -> Parsed<'a, Vec<&'a str>> {
        let mut names = Vec::new();
        while if names.is_empty() {
            self.tokens.next.kind == Kind::Word
        } else {
            self.tokens.take(",")
        } {
            if names.len() == MAX_NAMES_IN_LIST {
                let message = format!("past the limit of {MAX_NAMES_IN_LIST} names in a list");
                return Err(AsmError::too_large(self.tokens.next.text, message));
            }
            names.push(self.plain_name()?);
        }
        Ok(names)
    }

    fn operand(&mut self) -> Parsed<'a, Operand<'a>> {
        if !self.tokens.take("[") {
            return Ok(Operand { mode: Mode::Immediate, value: self.value()? });
        }
        let first = self.tokens.next.text;
        let operand = if !self.tokens.take("rb") {
            Operand { mode: Mode::Position, value: self.value()? }
        } else if matches!(self.tokens.next.text, "+" | "-") {
            Operand { mode: Mode::Relative, value: self.value()? }
        } else {
            Operand::literal(first, Mode::Relative, 0)
        };
        self.tokens.expect("]")?;
        Ok(operand)
    }

    fn value(&mut self) -> Parsed<'a, Value<'a>> {
        let start = self.tokens.here();
        let number = evaluate(&mut self.tokens, |_| Ok(None))?;
        Ok(Value::new(self.tokens.since(start), number))
    }

    fn plain_name(&mut self) -> Parsed<'a, &'a str> {
        if self.tokens.next.text.contains('.') {
            return Err(self.tokens.next.unexpected("a name without a dot"));
        }
        self.tokens.advance().name()
    }
}

/// Whether a word alone on its line is a child label without its colon, as the language's manual
/// writes some, rather than a mistyped directive.
fn is_bare_child(word: &str) -> bool {
    word.starts_with('.')
        && word.contains(|c: char| c.is_ascii_lowercase())
        && !DIRECTIVES.iter().any(|directive| directive.eq_ignore_ascii_case(word))
}
