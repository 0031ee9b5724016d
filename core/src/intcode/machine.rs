//! The machine: registers and a memory, run on fuel.

use super::{
    fault::Fault,
    seam::{Memory, MemoryFull},
    state::{Arithmetic, Registers, Run, Stop},
    step::step,
};

/// An Intcode computer. The [module documentation](super) has an example.
#[derive(Clone, Debug)]
pub struct Machine<M> {
    registers: Registers,
    arithmetic: Arithmetic,
    memory: M,
}

impl<M: Memory> Machine<M> {
    /// A machine at address 0 of this memory, with checked arithmetic.
    pub const fn new(memory: M) -> Self {
        Self { registers: Registers::START, arithmetic: Arithmetic::Checked, memory }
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
        self.run_with(fuel, M::run_fast)
    }

    /// As [`run`](Self::run), with `engine` in the place of [`Memory::run_fast`]. It is for a
    /// memory's owner that has more to lend its engine, such as buffers for input and output.
    ///
    /// # Errors
    /// If an instruction faults.
    #[inline]
    pub fn run_with(
        &mut self,
        fuel: &mut u64,
        mut engine: impl FnMut(&mut M, &mut Run) -> Option<Stop>,
    ) -> Result<Stop, Fault> {
        if self.registers.halted {
            return Ok(Stop::Halted);
        }
        let deadline = self.registers.steps.wrapping_add(*fuel);
        let Self { registers, arithmetic, memory } = self;
        let mut run = Run { registers, arithmetic: *arithmetic, deadline };
        let outcome = loop {
            if let Some(stop) = engine(memory, &mut run) {
                break Ok(stop);
            }
            if run.fuel() == 0 {
                break Ok(Stop::OutOfFuel);
            }
            if let Some(outcome) = step(run.registers, memory, *arithmetic).transpose() {
                break outcome;
            }
        };
        *fuel = run.fuel();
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

    /// What overflow does.
    pub fn arithmetic(&self) -> Arithmetic {
        self.arithmetic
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
