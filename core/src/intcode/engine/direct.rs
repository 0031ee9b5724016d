//! The direct engine: a switch interpreter with one case for each instruction word. It runs cells
//! where they lie, and needs no RAM of its own.
//!
//! It is fast because nothing is divided, and on a chip nothing is 64-bit. For `1001,8,-1,8`, one
//! multiplication hashes the word 1001 to a slot of a jump table. The code there was compiled for
//! that very word, so all that is left of it is `cells[a] + b`, stored in `cells[c]`.
//!
//! It is right because it runs an instruction only if every value fits a cell and no access is
//! declined. Otherwise it changes nothing, and leaves the instruction to `step`. It keeps no copy
//! of the code, so a program that rewrites itself needs no care.

#![expect(clippy::inline_always, reason = "each word's code must fold to a few instructions")]

use super::cells::{Arithmetic, Cells};
use crate::intcode::{
    instruction::{Mode, Opcode},
    state::{Registers, Run},
};

/// Runs sums, products, comparisons, jumps and changes of the base on these cells, until the fuel
/// ends or another instruction comes. The [module documentation](super) has an example.
#[inline]
pub fn run_direct<C: Cells>(cells: C, run: &mut Run) {
    let Registers { pc, base, .. } = *run.registers();
    let (Ok(pc), Ok(base), 0..) = (usize::try_from(pc), C::Cell::try_from(base), base) else {
        return;
    };
    let fuel = u32::try_from(run.fuel()).unwrap_or(u32::MAX).min(C::MAX_STEPS);
    let mut position = Position { pc, base, fuel };
    interpret(cells, &mut position);
    run.advance((fuel - position.fuel).into(), position.pc as u64, position.base.into());
}

struct Position<Cell> {
    pc: usize,
    base: Cell,
    fuel: u32,
}

/// The loop is a function of its own, so that nothing else competes for a chip's few registers.
#[inline(never)]
fn interpret<C: Cells>(cells: C, position: &mut Position<C::Cell>) {
    let Position { pc, base, mut fuel } = *position;
    let mut engine = Engine { cells, pc, base };
    if fuel == 0 {
        return;
    }
    // A build for size would not move the test of the fuel to the end by itself.
    while engine.dispatch().is_some() {
        fuel -= 1;
        if fuel == 0 {
            break;
        }
    }
    *position = Position { pc: engine.pc, base: engine.base, fuel };
}

struct Engine<C: Cells> {
    cells: C,
    pc: usize,
    /// Never negative.
    base: C::Cell,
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
        let instruction = self.cells.fetch(self.pc)?;
        let word = instruction[0];
        macro_rules! one_of {
            ($($word:literal)*) => {{
                #[deny(unreachable_patterns)]
                #[expect(clippy::cast_possible_truncation, reason = "the case checks every bit")]
                match slot(word.into() as i32) {
                    $(Word::<$word>::SLOT if word == C::Cell::from($word) => {
                        let [_, a, b, c] = *instruction;
                        self.execute::<$word>(a, b, c)
                    })*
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
    fn execute<const WORD: i32>(&mut self, a: C::Cell, b: C::Cell, c: C::Cell) -> Option<()> {
        let [a_mode, b_mode, c_mode] = Word::<WORD>::MODES;
        let (left, zero) = (self.read(a, a_mode)?, C::Cell::from(0));
        match Word::<WORD>::OPCODE {
            ADJUST_BASE => {
                let base = self.base.wrapping_sum(left);
                if base < zero {
                    return None;
                }
                (self.base, self.pc) = (base, self.pc + 2);
            }
            JUMP_IF_TRUE if left == zero => self.pc += 3,
            JUMP_IF_FALSE if left != zero => self.pc += 3,
            JUMP_IF_TRUE | JUMP_IF_FALSE => {
                let target = self.cell(b, b_mode)?.address();
                if target.cast_signed() < 0 {
                    return None;
                }
                self.pc = target;
            }
            opcode => {
                let right = self.read(b, b_mode)?;
                let value = match opcode {
                    ADD => left.sum(right)?,
                    MULTIPLY => left.product(right)?,
                    LESS_THAN => i32::from(left < right).into(),
                    _ => i32::from(left == right).into(),
                };
                self.cells.set(self.address(c, c_mode), value)?;
                self.pc += 4;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn read(&mut self, operand: C::Cell, mode: i32) -> Option<C::Cell> {
        self.cell(operand, mode)?.exact()
    }

    /// It may be `WIDE`, which as a jump's target is declined for being negative.
    #[inline(always)]
    fn cell(&mut self, operand: C::Cell, mode: i32) -> Option<C::Cell> {
        let is_immediate = mode == Mode::Immediate as i32;
        if is_immediate { Some(operand) } else { self.cells.get(self.address(operand, mode)) }
    }

    #[inline(always)]
    fn address(&self, operand: C::Cell, mode: i32) -> usize {
        let is_relative = mode == Mode::Relative as i32;
        if is_relative { self.base.wrapping_sum(operand) } else { operand }.address()
    }
}

// Opcodes as patterns for a number.
const ADD: i32 = Opcode::Add as i32;
const MULTIPLY: i32 = Opcode::Multiply as i32;
const JUMP_IF_TRUE: i32 = Opcode::JumpIfTrue as i32;
const JUMP_IF_FALSE: i32 = Opcode::JumpIfFalse as i32;
const LESS_THAN: i32 = Opcode::LessThan as i32;
const ADJUST_BASE: i32 = Opcode::AdjustBase as i32;
