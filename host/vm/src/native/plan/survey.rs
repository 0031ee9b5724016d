//! A first walk over the code, for what a single block cannot show: which cells the program
//! overwrites, where its paths join, and where its computed jumps may lead.
//!
//! Intcode has no call instruction. In `21101,7,0,0, 1105,1,50` the first instruction stores 7,
//! which is the address after a jump. So 7 is likely a return address, or a pointer to a function.
//! All these findings are only guesses: a wrong one costs time, and never changes a result.

use day21_core::intcode::{Instruction, Mode, Opcode};

use crate::native::assumptions::Assumptions;

pub struct Survey {
    /// How many instructions it found.
    pub instructions: usize,
    /// For each address, how many paths lead to an instruction there, up to 2.
    pub arrivals: Vec<u8>,
    /// Addresses of code that the program stores.
    pub pointers: Vec<u32>,
}

impl Survey {
    /// Looks at up to `limit` instructions, and makes variable each cell that one writes by address.
    pub fn new(cells: &[i64], roots: &[u32], limit: usize, assumptions: &mut Assumptions) -> Self {
        let mut survey = Self { instructions: 0, arrivals: vec![0; cells.len()], pointers: vec![] };
        let mut pending: Vec<usize> = roots.iter().rev().map(|&root| root as usize).collect();
        let address = |cell: i64| usize::try_from(cell).ok().filter(|&at| at < cells.len());
        while let Some(pc) = pending.pop().filter(|_| survey.instructions < limit) {
            let Some([word, operands @ ..]) = cells.get(pc..).and_then(<[i64]>::first_chunk::<4>)
            else {
                continue;
            };
            survey.arrivals[pc] = 2.min(survey.arrivals[pc] + 1);
            let first_visit = (survey.arrivals[pc] == 1).then(|| Instruction::decode(*word));
            let Some(Instruction { opcode, modes }) = first_visit.flatten() else { continue };
            survey.instructions += 1;
            let constant = |n: usize| {
                let is_fixed = modes[n] == Mode::Immediate && !assumptions.is_variable(pc + 1 + n);
                is_fixed.then_some(operands[n])
            };

            let mut goes_on = opcode != Opcode::Halt;
            if is_jump(opcode) {
                let jumps_on = opcode == Opcode::JumpIfTrue;
                let is_taken = constant(0).map(|value| (value != 0) == jumps_on);
                pending.extend(constant(1).filter(|_| is_taken != Some(false)).and_then(address));
                goes_on = is_taken != Some(true);
            } else if let (Opcode::Add | Opcode::Multiply, Some(a), Some(b)) =
                (opcode, constant(0), constant(1))
            {
                let value = if opcode == Opcode::Add { a.checked_add(b) } else { a.checked_mul(b) };
                if let Some(at) = value.and_then(address).filter(|&at| follows_a_jump(cells, at)) {
                    survey.pointers.extend(u32::try_from(at));
                    pending.push(at);
                }
            }
            let last = opcode.operands().saturating_sub(1);
            if opcode.writes()
                && modes[last] == Mode::Position
                && let Some(cell) = address(operands[last])
            {
                assumptions.make_variable(cell);
            }
            pending.extend(goes_on.then_some(pc + 1 + opcode.operands()));
        }
        survey
    }
}

fn is_jump(opcode: Opcode) -> bool {
    matches!(opcode, Opcode::JumpIfTrue | Opcode::JumpIfFalse)
}

fn follows_a_jump(cells: &[i64], address: usize) -> bool {
    let before = address.checked_sub(3).and_then(|at| Instruction::decode(cells[at]));
    before.is_some_and(|it| is_jump(it.opcode)) && Instruction::decode(cells[address]).is_some()
}
