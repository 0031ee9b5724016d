//! The machine as a user meets it.

use std::{mem, str::FromStr};

use day21_core::intcode::{self, Arithmetic, Fault, Machine, Memory, MemoryFull, Stop, VmError};

use crate::{
    interpret::Ports,
    memory::{Engine, VmMemory},
};

/// An Intcode machine with a queue of inputs. The [front page](crate) has examples.
#[derive(Clone, Debug)]
pub struct Vm {
    /// Boxed, since puzzles move machines in and out of collections.
    machine: Box<Machine<VmMemory>>,
    /// The queue is those from `taken` on. Compiled code needs them in one piece.
    inputs: Vec<i64>,
    taken: usize,
}

impl Vm {
    /// How many cells a program may use, until [`set_memory_limit`](Self::set_memory_limit).
    pub const DEFAULT_MEMORY_LIMIT: usize = 30_000_000;

    /// A machine with no program.
    pub fn new() -> Self {
        Self { machine: Box::new(Machine::new(VmMemory::new())), inputs: Vec::new(), taken: 0 }
    }

    /// Chooses the engine. The results are the same on each.
    #[must_use]
    pub fn with_engine(mut self, engine: Engine) -> Self {
        self.machine.memory_mut().set_engine(engine);
        self
    }

    /// Starts afresh with these cells. Compiled code is kept if it fits them, and the machine has no clones.
    ///
    /// # Errors
    /// If there is no room for them. The machine then holds a part of the program.
    pub fn load(&mut self, program: impl IntoIterator<Item = i64>) -> Result<(), MemoryFull> {
        (self.inputs, self.taken) = Default::default();
        *self.machine.registers_mut() = intcode::Registers::default();
        self.machine.memory_mut().load(program)
    }

    /// Starts afresh with the program in this text.
    ///
    /// # Errors
    /// If it is not Intcode, or does not fit. The machine then holds a part of the program.
    pub fn load_text(&mut self, text: &str) -> Result<(), VmError> {
        let mut parsed = Ok(());
        self.load(intcode::parse(text).map_while(|cell| cell.map_err(|it| parsed = Err(it)).ok()))?;
        Ok(parsed?)
    }

    /// Adds an input to the queue. [`extend`](Extend::extend) adds several.
    #[inline]
    pub fn push(&mut self, value: i64) {
        self.inputs.push(value);
    }

    /// Adds the bytes of a line of text, and a line end.
    pub fn push_line(&mut self, line: &str) {
        self.extend(line.bytes().chain([b'\n']).map(i64::from));
    }

    /// Runs to the next output. There is none if the program halts or lacks an input.
    ///
    /// # Errors
    /// If an instruction faults. The machine then stays at that instruction.
    #[inline]
    pub fn next_output(&mut self) -> Result<Option<i64>, Fault> {
        Ok(self.run(&mut { u64::MAX })?.output())
    }

    /// Runs until the program halts or lacks an input, and gives its outputs.
    ///
    /// # Errors
    /// If an instruction faults, or the outputs outnumber the cells of the memory limit. To see
    /// those that come before an error, use [`next_output`](Self::next_output).
    pub fn outputs(&mut self) -> Result<Vec<i64>, VmError> {
        let (mut outputs, mut batch) = (Vec::new(), [0; 32]);
        loop {
            let (count, stop) = self.run_into(&mut batch, &mut { u64::MAX });
            let has_room = outputs.len() + count <= self.machine.memory().cells.limit();
            if !has_room || outputs.try_reserve(count).is_err() {
                return Err(VmError::QueueFull);
            }
            outputs.extend_from_slice(&batch[..count]);
            if stop?.output().is_none() {
                return Ok(outputs);
            }
        }
    }

    /// Runs to the next output or other pause, taking one unit of `fuel` for each instruction.
    ///
    /// # Errors
    /// If an instruction faults. The machine then stays at that instruction.
    #[inline]
    pub fn run(&mut self, fuel: &mut u64) -> Result<Stop, Fault> {
        self.run_to_pause(&mut [], fuel).1
    }

    /// As [`run`](Self::run), but an output is a pause only once it has filled `outputs`. Also
    /// gives how many were put there. This is the fastest way to take a great many.
    pub fn run_into(
        &mut self,
        outputs: &mut [i64],
        fuel: &mut u64,
    ) -> (usize, Result<Stop, Fault>) {
        let mut count = 0;
        loop {
            // The last place is for the output at which the machine pauses.
            let room = count..outputs.len().saturating_sub(1);
            let (written, stop) = self.run_to_pause(&mut outputs[room], fuel);
            count += written;
            let (Ok(Stop::Output(value)), Some(place)) = (stop, outputs.get_mut(count)) else {
                return (count, stop);
            };
            (*place, count) = (value, count + 1);
            if count == outputs.len() {
                return (count, stop);
            }
        }
    }

    /// An output is a pause if `outputs` is full, or if a plain step made it.
    #[inline]
    fn run_to_pause(
        &mut self,
        outputs: &mut [i64],
        fuel: &mut u64,
    ) -> (usize, Result<Stop, Fault>) {
        let mut ports = Ports { inputs: &self.inputs[self.taken..], outputs, written: 0 };
        let stop = loop {
            match self.machine.run_with(fuel, |memory, run| memory.run(run, &mut ports)) {
                // A plain step takes its input from the registers.
                Ok(Stop::NeedsInput) if !ports.inputs.is_empty() => {
                    self.machine.registers_mut().input = ports.inputs.split_off_first().copied();
                }
                stop => break stop,
            }
        };
        let (left, written) = (ports.inputs.len(), ports.written);
        self.taken = self.inputs.len() - left;
        if left == 0 {
            self.inputs.clear();
            self.taken = 0;
        } else if self.taken > left {
            self.inputs.drain(..mem::take(&mut self.taken));
        }
        (written, stop)
    }

    /// Whether the program has run its halt.
    #[inline]
    pub fn is_halted(&self) -> bool {
        self.machine.registers().halted
    }

    /// How many instructions have completed.
    pub fn steps(&self) -> u64 {
        self.machine.registers().steps
    }

    /// The inputs that the program has yet to take.
    pub fn waiting_inputs(&self) -> impl Iterator<Item = i64> {
        self.machine.registers().input.into_iter().chain(self.inputs[self.taken..].iter().copied())
    }

    /// The cell at any address.
    #[inline]
    pub fn read(&self, address: u64) -> i64 {
        self.machine.memory().read(address)
    }

    /// Sets a cell.
    ///
    /// # Errors
    /// If there is no room for it.
    #[inline]
    pub fn write(&mut self, address: u64, value: i64) -> Result<(), MemoryFull> {
        self.machine.memory_mut().write(address, value)
    }

    /// Chooses what overflow does from now on.
    pub fn set_arithmetic(&mut self, arithmetic: Arithmetic) {
        self.machine.set_arithmetic(arithmetic);
    }

    /// Limits the cells that the program may use. Half of them, up to two million, may lie at any
    /// address, and count only while they are not zero. The rest are the lowest addresses.
    ///
    /// # Errors
    /// If it already uses more. Nothing has then changed.
    pub fn set_memory_limit(&mut self, cells: usize) -> Result<(), MemoryFull> {
        self.machine.memory_mut().set_limit(cells)
    }

    /// The machine underneath, for its registers and its [`VmMemory`].
    #[inline]
    pub fn machine(&self) -> &Machine<VmMemory> {
        &self.machine
    }

    /// The machine underneath, for a solver or a debugger. Run directly, it ignores the queue.
    #[inline]
    pub fn machine_mut(&mut self) -> &mut Machine<VmMemory> {
        &mut self.machine
    }

    /// As `clone`, where the system may refuse the memory.
    ///
    /// # Errors
    /// If it does.
    pub fn try_clone(&self) -> Result<Self, MemoryFull> {
        let mut machine = Box::new(Machine::new(self.machine.memory().try_clone()?));
        machine.set_arithmetic(self.machine.arithmetic());
        *machine.registers_mut() = *self.machine.registers();
        let mut inputs = Vec::new();
        inputs.try_reserve(self.inputs.len()).or(Err(MemoryFull))?;
        inputs.extend(&self.inputs);
        Ok(Self { machine, inputs, taken: self.taken })
    }
}

impl Default for Vm {
    fn default() -> Self {
        Self::new()
    }
}

impl FromStr for Vm {
    type Err = VmError;

    fn from_str(text: &str) -> Result<Self, VmError> {
        let mut vm = Self::new();
        vm.load_text(text).map(|()| vm)
    }
}

impl Extend<i64> for Vm {
    fn extend<I: IntoIterator<Item = i64>>(&mut self, inputs: I) {
        self.inputs.extend(inputs);
    }
}
