//! The cells and their engine, as core's machine sees them.

use std::{fmt, mem};

use day21_core::intcode::{Memory, MemoryFull, Stop, engine::Run};

use crate::{
    Vm,
    cells::{Cells, Shortage},
    interpret::{NoCode, Ports, interpret},
    native::Native,
};

/// How a [`Vm`] runs its program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// Compiles it once that pays, where that can be done. Until then, it is `Direct`.
    #[default]
    Native,
    /// Interprets it, in safe Rust.
    Direct,
    /// Compiles from the first step, however little that pays. It is for tests of the compiler.
    #[doc(hidden)]
    Eager,
}

/// What the native engine has done for a machine, and for those that it was cloned from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// How often they compiled the program themselves.
    pub compilations: u64,
    /// How many instructions ran as compiled code.
    pub native_steps: u64,
}

/// The memory of a [`Vm`]. Its methods are for a caller that keeps many within a budget.
#[derive(Clone)]
pub struct VmMemory {
    pub(crate) cells: Cells,
    native: Option<Native>,
}

impl VmMemory {
    /// About how much memory the cells take.
    pub fn bytes(&self) -> usize {
        self.cells.bytes()
    }

    /// Keeps the cells from growing past this many [`bytes`](Self::bytes).
    pub fn set_byte_limit(&mut self, bytes: usize) {
        self.cells.byte_limit = bytes;
    }

    /// Gives back the address space that is reserved for growth.
    pub fn shrink_to_fit(&mut self) {
        self.cells.shrink_to_fit();
    }

    /// Why the latest write that failed had no room.
    pub fn shortage(&self) -> Shortage {
        self.cells.shortage
    }

    /// The cells that differ from `other`'s, with their values here, in no set order.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (u64, i64)> {
        self.cells.differences(&other.cells)
    }

    /// What the native engine has done so far.
    pub fn statistics(&self) -> Statistics {
        self.native.as_ref().map(Native::statistics).unwrap_or_default()
    }

    pub(crate) fn new() -> Self {
        Self { cells: Cells::new(Vm::DEFAULT_MEMORY_LIMIT), native: Native::new(Engine::Native) }
    }

    pub(crate) fn try_clone(&self) -> Result<Self, MemoryFull> {
        Ok(Self { cells: self.cells.try_clone()?, native: self.native.clone() })
    }

    pub(crate) fn set_engine(&mut self, engine: Engine) {
        self.native = Native::new(engine);
        if engine == Engine::Eager {
            self.cells.promote_early();
        }
    }

    pub(crate) fn set_limit(&mut self, cells: usize) -> Result<(), MemoryFull> {
        self.native.iter_mut().for_each(Native::release_code);
        self.cells.set_limit(cells)
    }

    pub(crate) fn load(
        &mut self,
        program: impl IntoIterator<Item = i64>,
    ) -> Result<(), MemoryFull> {
        self.clear();
        self.cells.load(program.into_iter())?;
        if let Some(native) = &mut self.native {
            native.note_program(&self.cells);
        }
        Ok(())
    }

    /// As [`Memory::run_fast`], with more inputs than the one in the registers, and room for outputs.
    #[inline]
    pub(crate) fn run(&mut self, run: &mut Run, ports: &mut Ports) -> Option<Stop> {
        if run.registers().input.is_some() {
            return self.run_with_waiting_input(run, ports);
        }
        self.run_engine(run, ports)
    }

    #[inline]
    fn run_engine(&mut self, run: &mut Run, ports: &mut Ports) -> Option<Stop> {
        match &mut self.native {
            Some(native) => native.run(&mut self.cells, run, ports),
            None => interpret_on(&mut self.cells, run, ports),
        }
    }

    /// The input in the registers comes before those of the ports.
    #[inline(never)]
    fn run_with_waiting_input(&mut self, run: &mut Run, ports: &mut Ports) -> Option<Stop> {
        let (waiting, outputs) = (run.registers().input, mem::take(&mut ports.outputs));
        let mut first = Ports { inputs: waiting.as_slice(), outputs, written: ports.written };
        let stop = self.run_engine(run, &mut first);
        (ports.outputs, ports.written) = (first.outputs, first.written);
        if first.inputs.is_empty() {
            run.take_input();
        }
        if stop == Some(Stop::NeedsInput) && !ports.inputs.is_empty() {
            self.run(run, ports)
        } else {
            stop
        }
    }
}

/// Interprets up to a pause, or an instruction that needs a plain step.
#[inline(never)]
fn interpret_on(cells: &mut Cells, run: &mut Run, ports: &mut Ports) -> Option<Stop> {
    loop {
        let fuel = run.fuel();
        let stop = interpret(cells, NoCode, run, ports);
        if stop.is_some() || run.fuel() == fuel {
            return stop;
        }
    }
}

impl Memory for VmMemory {
    #[inline]
    fn read(&self, address: u64) -> i64 {
        self.cells.read(address)
    }

    #[inline]
    fn write(&mut self, address: u64, value: i64) -> Result<(), MemoryFull> {
        if let Some(native) = &mut self.native {
            native.note_write(&self.cells, address, value);
        }
        self.cells.write(address, value)
    }

    fn clear(&mut self) {
        self.native.iter_mut().for_each(Native::release_code);
        self.cells.clear();
    }

    fn run_fast(&mut self, run: &mut Run) -> Option<Stop> {
        self.run(run, &mut Ports { inputs: &[], outputs: &mut [], written: 0 })
    }
}

impl fmt::Debug for VmMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VmMemory").field("bytes", &self.bytes()).finish_non_exhaustive()
    }
}
