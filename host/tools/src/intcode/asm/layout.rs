//! Statements to cells.

use std::ops::Range;

use day21_core::intcode::{Instruction, Mode, Opcode};

use super::{
    symbols::{Scope, Symbols},
    syntax::{AsmError, Number, Operand, Parsed, Statement, Value, quoted},
};
use crate::text::Source;

/// As many as the largest Intcode file can hold.
const MAX_CELLS: usize = Source::MAX_BYTES / 2;
/// Bounds their memory. The largest listing from the disassembler has fewer.
const MAX_FIXUPS: usize = 4_000_000;
/// How many cells a `call` stands for.
const CALL_CELLS: usize = 9;

#[derive(Default)]
pub struct Layout<'a> {
    pub cells: Vec<i64>,
    pub symbols: Symbols<'a>,
    fixups: Vec<Fixup<'a>>,
}

/// Cells that wait for the value of some symbol.
struct Fixup<'a> {
    cells: Range<usize>,
    expression: &'a str,
    adjust: fn(Number) -> Number,
    scope: Scope<'a>,
}

impl<'a> Layout<'a> {
    pub fn add(&mut self, statement: Statement<'a>) -> Parsed<'a, ()> {
        let here = self.cells.len();
        match statement {
            Statement::Label { name, offset } => {
                self.symbols.define_label(name, here as Number + offset)
            }
            Statement::Constant { name, .. } => self.symbols.define_constant(name, here),
            Statement::Frame { text, lists } => self.symbols.open_frame(text, &lists),
            Statement::EndFrame { text } => self.symbols.close_frame(text),
            Statement::EndOfFile => Ok(()),
            Statement::Instruction { text, opcode, operands } => {
                self.instruction(text, opcode, &operands)
            }
            Statement::Call { target } => self.call(target),
            Statement::Return { parameters } => {
                let operand =
                    |mode, adjust| Operand { mode, value: Value { adjust, ..parameters } };
                let popped = operand(Mode::Immediate, |n| n.saturating_add(1));
                self.instruction(parameters.text, Opcode::AdjustBase, &[popped])?;
                self.jump(operand(Mode::Relative, |n| -1 - n))
            }
            Statement::Text { text, bytes } => {
                self.make_room(text, bytes.len() as Number)?;
                self.cells.extend(bytes.into_iter().map(i64::from));
                Ok(())
            }
            Statement::Fill { count: Value { text, number, .. }, value } => {
                let look_up = || self.symbols.value(text, &self.symbols.scope(text, here));
                let count = number.map_or_else(look_up, Ok)?;
                if count < 0 {
                    return Err(AsmError::new(text, format!("the size is negative: {count}")));
                }
                let end = self.make_room(text, count)?;
                self.fill(end, value, end)
            }
        }
    }

    /// Fills in the symbols, and gives what is wrong with them.
    pub fn finish(&mut self, most_errors: usize) -> Vec<AsmError<'a>> {
        let mut errors: Vec<_> = self.symbols.finish().take(most_errors).collect();
        let filled = self.fixups.drain(..).map(|Fixup { cells, expression, adjust, scope }| {
            let number = adjust(self.symbols.value(expression, &scope)?);
            self.cells[cells].fill(fit(expression, number)?);
            Ok(())
        });
        errors.extend(filled.filter_map(Result::err).take(most_errors));
        errors
    }

    fn call(&mut self, mut target: Operand<'a>) -> Parsed<'a, ()> {
        let (text, back) = (target.value.text, (self.cells.len() + CALL_CELLS) as Number);
        let immediate = |number| Operand::literal(text, Mode::Immediate, number);
        let push = [immediate(back), immediate(0), Operand::literal(text, Mode::Relative, -1)];
        self.instruction(text, Opcode::Add, &push)?;
        self.instruction(text, Opcode::AdjustBase, &[immediate(-1)])?;
        if target.mode == Mode::Relative {
            // The operand counts from `rb` as it was before the push.
            target.value.adjust = |offset| offset.saturating_add(1);
        }
        self.jump(target)
    }

    fn jump(&mut self, target: Operand<'a>) -> Parsed<'a, ()> {
        let always = Operand::literal(target.value.text, Mode::Immediate, 0);
        self.instruction(target.value.text, Opcode::JumpIfFalse, &[always, target])
    }

    fn instruction(
        &mut self,
        text: &'a str,
        opcode: Opcode,
        operands: &[Operand<'a>],
    ) -> Parsed<'a, ()> {
        let ip = self.make_room(text, 1 + operands.len() as Number)?;
        let modes = std::array::from_fn(|n| operands.get(n).map_or(Mode::Position, |it| it.mode));
        self.cells.push(Instruction { opcode, modes }.word());
        operands.iter().try_for_each(|&Operand { mode, value }| {
            if mode == Mode::Position
                && let Some(name) = self.symbols.variable_in(value.text)
            {
                let message = format!("{} is an offset in the frame", quoted(name));
                return Err(AsmError::new(name, message).with_help("expected `rb +` before it"));
            }
            self.fill(self.cells.len() + 1, value, ip)
        })
    }

    /// Adds cells of one value up to `end`. They are 0 until a fixup can supply it.
    fn fill(&mut self, end: usize, value: Value<'a>, ip: usize) -> Parsed<'a, ()> {
        let Value { text: expression, mut number, adjust } = value;
        if number.is_none() {
            let scope = self.symbols.scope(expression, ip);
            number = self.symbols.value_so_far(expression, &scope)?;
            if number.is_none() {
                self.defer(Fixup { cells: self.cells.len()..end, expression, adjust, scope })?;
            }
        }
        self.cells.resize(end, number.map_or(Ok(0), |number| fit(expression, adjust(number)))?);
        Ok(())
    }

    fn defer(&mut self, fixup: Fixup<'a>) -> Parsed<'a, ()> {
        if self.fixups.len() == MAX_FIXUPS {
            let message = format!("past the limit of {MAX_FIXUPS} uses of symbols that come later");
            return Err(
                AsmError::too_large(fixup.expression, message).with_help("define them first")
            );
        }
        self.fixups.try_reserve(1).map_err(AsmError::no_memory(fixup.expression))?;
        self.fixups.push(fixup);
        Ok(())
    }

    /// Reserves this many more cells, and gives the program's length with them.
    fn make_room(&mut self, text: &'a str, cells: Number) -> Parsed<'a, usize> {
        let cells = usize::try_from(cells).unwrap_or(usize::MAX);
        if cells > MAX_CELLS - self.cells.len() {
            let message = format!("the program would exceed the limit of {MAX_CELLS} cells");
            return Err(AsmError::too_large(text, message));
        }
        self.cells.try_reserve(cells).map_err(AsmError::no_memory(text))?;
        Ok(self.cells.len() + cells)
    }
}

fn fit(text: &str, value: Number) -> Parsed<'_, i64> {
    i64::try_from(value)
        .map_err(|_| AsmError::new(text, format!("{value} does not fit in 64 bits")))
}
