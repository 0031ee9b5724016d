//! The machine: registers and a memory, run on fuel.

use super::{Fault, Memory, MemoryFull, memory::Sprint, step::step};

/// An Intcode computer. The [module documentation](super) has an example.
#[derive(Clone, Debug)]
pub struct Machine<M> {
    registers: Registers,
    arithmetic: Arithmetic,
    memory: M,
}

/// All of a machine's state that is not in its memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Registers {
    /// The address of the next instruction.
    pub pc: u64,
    /// The relative base.
    pub base: i64,
    /// How many instructions have completed, a halt included.
    pub steps: u64,
    /// The value that the next input instruction will take.
    pub input: Option<i64>,
    /// Whether the program has ended.
    pub halted: bool,
}

/// What happens to a sum or a product that does not fit in 64 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Arithmetic {
    /// It is a fault.
    #[default]
    Checked,
    /// It wraps around. Overflow of an address or of the base is still a fault.
    Wrapping,
}

/// Why a machine paused. It can always be run again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Stop {
    /// The program produced this value.
    Output(i64),
    /// The program waits for [`Machine::set_input`].
    NeedsInput,
    /// The program has ended.
    Halted,
    /// The fuel is used up.
    OutOfFuel,
}

impl<M: Memory> Machine<M> {
    /// A machine at address 0 of this memory, with checked arithmetic.
    pub fn new(memory: M) -> Self {
        Self { registers: Registers::default(), arithmetic: Arithmetic::Checked, memory }
    }

    /// Clears the memory and the registers, and puts a program at address 0.
    ///
    /// # Errors
    /// If the program does not fit. The memory then holds a part of it.
    pub fn load(&mut self, program: impl IntoIterator<Item = i64>) -> Result<(), MemoryFull> {
        self.registers = Registers::default();
        self.memory.clear();
        let mut cells = (0..u64::MAX).zip(program);
        cells.try_for_each(|(address, value)| self.memory.write(address, value))
    }

    /// Runs until the program stops, taking one unit of `fuel` for each completed instruction.
    /// How the fuel is split between calls makes no difference to the program.
    ///
    /// # Errors
    /// If an instruction faults. The machine then stays at that instruction.
    pub fn run(&mut self, fuel: &mut u64) -> Result<Stop, Fault> {
        if self.registers.halted {
            return Ok(Stop::Halted);
        }
        let deadline = self.registers.steps.wrapping_add(*fuel);
        let Self { registers, arithmetic, memory } = self;
        let mut sprint = Sprint { registers, arithmetic: *arithmetic, deadline };
        let outcome = loop {
            if let Some(stop) = memory.sprint(&mut sprint) {
                break Ok(stop);
            }
            if sprint.fuel_left() == 0 {
                break Ok(Stop::OutOfFuel);
            }
            if let Some(outcome) = step(sprint.registers, memory, *arithmetic).transpose() {
                break outcome;
            }
        };
        *fuel = sprint.fuel_left();
        outcome
    }

    /// Runs one instruction, and says why the machine paused if it did. It needs no fuel.
    ///
    /// # Errors
    /// If the instruction faults.
    pub fn step(&mut self) -> Result<Option<Stop>, Fault> {
        if self.registers.halted {
            return Ok(Some(Stop::Halted));
        }
        step(&mut self.registers, &mut self.memory, self.arithmetic)
    }

    /// Sets the value that the next input instruction takes, replacing any that still waits.
    pub fn set_input(&mut self, value: i64) {
        self.registers.input = Some(value);
    }

    /// Chooses what overflow does from now on. [`load`](Self::load) keeps the choice.
    pub fn set_arithmetic(&mut self, arithmetic: Arithmetic) {
        self.arithmetic = arithmetic;
    }

    /// The registers.
    pub fn registers(&self) -> &Registers {
        &self.registers
    }

    /// The registers, to jump or to go back to a saved state.
    pub fn registers_mut(&mut self) -> &mut Registers {
        &mut self.registers
    }

    /// The memory.
    pub fn memory(&self) -> &M {
        &self.memory
    }

    /// The memory, to patch a program.
    pub fn memory_mut(&mut self) -> &mut M {
        &mut self.memory
    }
}
