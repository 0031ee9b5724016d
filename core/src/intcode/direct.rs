//! The direct engine: it runs 32-bit cells where they lie, and needs no RAM of its own. It is a
//! chip's whole engine, and on a desktop it runs the code that has no trace.
//!
//! It is fast because nothing is 64-bit and nothing is divided. One multiplication hashes the
//! instruction word to a slot of a jump table, and the code there is compiled for that very word.
//!
//! It is right because it runs an instruction only if every value involved fits in 32 bits and
//! every cell is in the array. Otherwise it changes nothing and leaves the instruction to `step`.
//! It keeps no copy of the code, so a program that rewrites itself needs no care.

#![expect(clippy::inline_always, reason = "each word's code must fold to a few instructions")]

use super::{
    Mode, Opcode,
    memory::{Sprint, WIDE},
};

/// An array of cells of any width. In a 32-bit one, [`WIDE`] stands for a value kept elsewhere.
pub(super) trait Cells {
    type Cell: Copy + TryInto<i32>;
    /// The most instructions in one sprint.
    const MAX_STEPS: u32;

    fn all(&self) -> &[Self::Cell];

    /// Sets a cell, unless that takes more than a store.
    fn set(&mut self, address: usize, value: i32) -> Option<()>;
}

/// Runs instructions up to one that `step` must run.
#[inline(never)]
pub(super) fn sprint<C: Cells>(cells: C, sprint: &mut Sprint) {
    let (pc, base) = (usize::try_from(sprint.registers.pc), i32::try_from(sprint.registers.base));
    // With these two bounds, an address that is negative, wide or wrapped is past the array.
    let (Ok(pc), Ok(base @ 0..), ..0x8000_0000) = (pc, base, cells.all().len()) else { return };
    let fuel = u32::try_from(sprint.fuel_left()).unwrap_or(u32::MAX).min(C::MAX_STEPS);
    let (mut engine, mut left) = (Engine { cells, pc, base }, fuel);
    while left > 0 && engine.dispatch().is_some() {
        left -= 1;
    }
    let registers = &mut *sprint.registers;
    (registers.pc, registers.base) = (engine.pc as u64, engine.base.into());
    registers.steps = registers.steps.wrapping_add((fuel - left).into());
}

struct Engine<C> {
    cells: C,
    pc: usize,
    base: i32,
}

/// A perfect hash of the words in [`Engine::dispatch`]. Two in one slot would not compile.
const fn slot(word: i32) -> u32 {
    word.cast_unsigned().wrapping_mul(0x3994_C17C) >> 25
}

/// What is known of a word at compile time.
struct Word<const WORD: i32>;

impl<const WORD: i32> Word<WORD> {
    const SLOT: u32 = slot(WORD);
    const OPCODE: i32 = WORD % 100;
    const MODES: [i32; 3] = [WORD / 100 % 10, WORD / 1_000 % 10, WORD / 10_000];
}

impl<C: Cells> Engine<C> {
    #[inline(always)]
    fn dispatch(&mut self) -> Option<()> {
        let word = self.instruction()?[0].try_into().ok()?;
        macro_rules! one_of {
            ($($word:literal)*) => {{
                #[deny(unreachable_patterns)]
                match slot(word) {
                    $(Word::<$word>::SLOT => (word == $word).then(|| self.execute::<$word>())?,)*
                    _ => None,
                }
            }};
        }
        one_of! {
            1 101 201 1001 1101 1201 2001 2101 2201 20001 20101 20201 21001 21101 21201 22001 22101 22201
            2 102 202 1002 1102 1202 2002 2102 2202 20002 20102 20202 21002 21102 21202 22002 22102 22202
            7 107 207 1007 1107 1207 2007 2107 2207 20007 20107 20207 21007 21107 21207 22007 22107 22207
            8 108 208 1008 1108 1208 2008 2108 2208 20008 20108 20208 21008 21108 21208 22008 22108 22208
            5 105 205 1005 1105 1205 2005 2105 2205
            6 106 206 1006 1106 1206 2006 2106 2206
            9 109 209
        }
    }

    #[inline(always)]
    fn execute<const WORD: i32>(&mut self) -> Option<()> {
        let is = |opcode: Opcode| Word::<WORD>::OPCODE == opcode as i32;
        let [a_mode, b_mode, c_mode] = Word::<WORD>::MODES;
        let [_, a, b, c] = *self.instruction()?;
        let left = self.read(a, a_mode)?;
        if is(Opcode::AdjustBase) {
            self.base = Some(self.base.wrapping_add(left)).filter(|&base| base >= 0)?;
            self.pc += 2;
        } else if is(Opcode::JumpIfTrue) || is(Opcode::JumpIfFalse) {
            let taken = (left != 0) == is(Opcode::JumpIfTrue);
            self.pc = if taken { self.read(b, b_mode)?.try_into().ok()? } else { self.pc + 3 };
        } else {
            let right = self.read(b, b_mode)?;
            let value = match () {
                () if is(Opcode::Add) => narrow(left.checked_add(right)?)?,
                () if is(Opcode::Multiply) => multiply(left, right)?,
                () if is(Opcode::LessThan) => (left < right).into(),
                () => (left == right).into(),
            };
            self.cells.set(self.address(c, c_mode)?, value)?;
            self.pc += 4;
        }
        Some(())
    }

    /// The four cells from `pc`, however few of them the instruction needs.
    #[inline(always)]
    fn instruction(&self) -> Option<&[C::Cell; 4]> {
        self.cells.all().array_windows().nth(self.pc)
    }

    #[inline(always)]
    fn read(&self, operand: C::Cell, mode: i32) -> Option<i32> {
        if mode == Mode::Immediate as i32 {
            narrow(operand)
        } else {
            narrow(*self.cells.all().get(self.address(operand, mode)?)?)
        }
    }

    #[inline(always)]
    fn address(&self, operand: C::Cell, mode: i32) -> Option<usize> {
        let base = if mode == Mode::Relative as i32 { self.base } else { 0 };
        Some(base.wrapping_add(operand.try_into().ok()?).cast_unsigned() as usize)
    }
}

#[inline(always)]
fn narrow(value: impl TryInto<i32>) -> Option<i32> {
    let value = value.try_into().ok()?;
    (value != WIDE).then_some(value)
}

/// A Cortex-M0 has no widening multiply, so small factors skip the overflow check.
#[inline(always)]
fn multiply(x: i32, y: i32) -> Option<i32> {
    if (x | y).cast_unsigned() >> 15 == 0 { Some(x * y) } else { narrow(x.checked_mul(y)?) }
}
