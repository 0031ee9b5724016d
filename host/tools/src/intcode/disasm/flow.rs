//! Which cells are code, by recursive traversal.
//!
//! Control flow is followed from address 0: in `1106, 0, 4, 7, 99` the jump leads to the halt, and
//! the 7 is data. Intcode has no call instruction, but every calling convention stores the address
//! after a jump just before making it, so that address is followed too. Code that only a pointer
//! reaches is then found by a linear sweep of the gaps, for a run of valid instructions that ends
//! in a jump, a halt or known code.

use day21_core::intcode::{Mode, Opcode};

use super::{decoded::Decoded, strings};

/// How many instructions before a call's jump may have stored its return address.
const CALL_REACH: usize = 3;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Data,
    Opcode,
    Operand,
}

#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub role: Role,
    /// An instruction names it as its destination.
    pub is_written: bool,
    /// It starts code that was found by its shape.
    pub is_guessed: bool,
}

pub struct Flow<'a> {
    program: &'a [i64],
    pub cells: Vec<Cell>,
}

impl<'a> Flow<'a> {
    /// Starts from address 0, and from any addresses where instructions are known to be.
    pub fn analyse(program: &'a [i64], known_code: impl IntoIterator<Item = usize>) -> Self {
        let mut flow = Self { program, cells: vec![Cell::default(); program.len()] };
        [0].into_iter().chain(known_code).for_each(|entry| flow.follow(entry));
        let mut tried = vec![false; program.len()];
        for at in 0..program.len() {
            if flow.cells[at].role == Role::Data && flow.looks_like_code(at, &mut tried) {
                flow.cells[at].is_guessed = true;
                flow.follow(at);
            }
        }
        // `[0]` is the usual placeholder for a pointer, and no sign that address 0 is written.
        let writes_first_cell = (0..program.len()).any(|at| flow.always_writes(at, 0));
        if let Some(first) = flow.cells.first_mut() {
            first.is_written = writes_first_cell;
        }
        flow
    }

    /// The instruction that starts here, if one does.
    pub fn instruction(&self, at: usize) -> Option<Decoded> {
        self.cells.get(at).filter(|cell| cell.role == Role::Opcode).and_then(|_| self.decode(at))
    }

    /// A value as an address inside the program.
    pub fn address(&self, value: i64) -> Option<usize> {
        usize::try_from(value).ok().filter(|&at| at < self.program.len())
    }

    /// If the instruction here is a call, the operand cell that holds its return address.
    pub fn return_address_cell(&self, at: usize) -> Option<usize> {
        let jump = self.instruction(at).filter(|it| it.is_taken() == Some(true))?;
        let earlier = std::iter::successors(Some(at), |&at| self.owner(at.checked_sub(1)?));
        earlier.skip(1).take(CALL_REACH).find_map(|store| {
            let (index, value) = self.instruction(store)?.stored_constant()?;
            (usize::try_from(value) == Ok(at + jump.size())).then_some(store + 1 + index)
        })
    }

    fn always_writes(&self, at: usize, address: i64) -> bool {
        self.instruction(at).is_some_and(|it| {
            let is_redirected = self.cells[at + it.size() - 1].is_written;
            it.destination() == Some((Mode::Position, address)) && !is_redirected
        })
    }

    /// Where the instruction that this cell is part of starts.
    fn owner(&self, cell: usize) -> Option<usize> {
        let start = self.cells[..=cell].iter().rposition(|it| it.role != Role::Operand)?;
        (self.cells[start].role == Role::Opcode).then_some(start)
    }

    fn decode(&self, at: usize) -> Option<Decoded> {
        Decoded::new(self.program.get(at..)?)
    }

    /// The instruction here, unless it would overlap another.
    fn unclaimed(&self, at: usize) -> Option<Decoded> {
        let is_free = |cell: &Cell| cell.role == Role::Data;
        self.decode(at).filter(|it| self.cells[at..at + it.size()].iter().all(is_free))
    }

    fn follow(&mut self, entry: usize) {
        let mut pending = vec![entry];
        while let Some(at) = pending.pop() {
            let Some(instruction) = self.unclaimed(at) else { continue };
            self.cells[at].role = Role::Opcode;
            for operand in &mut self.cells[at + 1..at + instruction.size()] {
                operand.role = Role::Operand;
            }
            if let Some((Mode::Position, value)) = instruction.destination()
                && let Some(cell) = self.address(value)
            {
                // A rewritten condition can open a way that was closed.
                self.cells[cell].is_written = true;
                pending.extend(self.owner(cell).into_iter().flat_map(|it| self.successors(it)));
            }
            pending.extend(self.successors(at));
        }
    }

    /// Where control can go from an instruction, with the next instruction last.
    fn successors(&self, at: usize) -> impl Iterator<Item = usize> + use<> {
        let ways = self.instruction(at).filter(|it| it.opcode != Opcode::Halt).map(|instruction| {
            let is_taken = instruction.is_taken().filter(|_| !self.cells[at + 1].is_written);
            let target = match instruction.jump_target() {
                Some((Mode::Immediate, value)) if is_taken != Some(false) => self.address(value),
                _ => None,
            };
            let goes_on = is_taken != Some(true) || self.return_address_cell(at).is_some();
            [target, goes_on.then_some(at + instruction.size())]
        });
        ways.into_iter().flatten().flatten()
    }

    /// Whether valid instructions run from here to a jump, a halt or known code. A run that reaches
    /// a cell `tried` before would fail as the earlier one did, so the whole sweep is linear.
    fn looks_like_code(&self, mut at: usize, tried: &mut [bool]) -> bool {
        // Lower-case letters are valid instruction words too, but words with two modes are not.
        if self.program[at..].iter().take(Decoded::MAX_SIZE).all(|&cell| strings::is_text(cell)) {
            return false;
        }
        let (mut count, mut has_modes) = (0, false);
        while self.instruction(at).is_none() {
            let is_sound = |it: &Decoded| {
                let is_negative =
                    |&(mode, value): &(Mode, i64)| mode == Mode::Position && value < 0;
                it.is_canonical && !it.operands().iter().any(is_negative)
            };
            let Some(instruction) = self.unclaimed(at).filter(is_sound) else { return false };
            if std::mem::replace(&mut tried[at], true) {
                return false;
            }
            count += 1;
            has_modes |= self.program[at] >= 1000;
            if instruction.opcode == Opcode::Halt || instruction.is_taken() == Some(true) {
                break;
            }
            at += instruction.size();
        }
        count >= 2 && has_modes
    }
}
