//! The easy machine: one that owns its cells and a queue of inputs.

use core::{fmt, str::FromStr};

use heapless::{Deque, Vec};

use super::{
    engine::run_direct,
    fault::Fault,
    machine::Machine,
    parse::{ParseError, parse},
    seam::{Memory, MemoryFull, index},
    state::{Arithmetic, Run, Stop},
};

/// An Intcode machine with `CELLS` cells, and room for `QUEUE` waiting inputs.
///
/// It takes 8 bytes for each of those. Its methods have the names of `day21_vm::Vm`'s, which is the
/// one for a desktop. Parsed by value it needs twice its size in stack, so on a small chip make it
/// where it will stay, and load it there:
///
/// ```
/// use day21_core::intcode::Vm;
///
/// let mut vm = const { Vm::<1200>::new() }; // or in a `static`
/// vm.load_text("3,9,4,9,1105,1,0")?; // echoes its inputs
/// vm.push_line("hi")?;
/// assert_eq!(vm.outputs()?, [104, 105, 10]);
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Vm<const CELLS: usize, const QUEUE: usize = 128> {
    machine: Machine<[i64; CELLS]>,
    inputs: Deque<i64, QUEUE>,
}

impl<const CELLS: usize, const QUEUE: usize> Vm<CELLS, QUEUE> {
    /// A machine with no program.
    pub const fn new() -> Self {
        Self { machine: Machine::new([0; CELLS]), inputs: Deque::new() }
    }

    /// Starts afresh with these cells.
    ///
    /// # Errors
    /// If they do not fit. The machine then holds a part of the program.
    pub fn load(&mut self, program: impl IntoIterator<Item = i64>) -> Result<(), MemoryFull> {
        self.inputs.clear();
        self.machine.load(program)
    }

    /// Starts afresh with the program in this text.
    ///
    /// # Errors
    /// If it is not Intcode, or does not fit. The machine then holds a part of the program.
    pub fn load_text(&mut self, text: &str) -> Result<(), VmError> {
        self.load([])?;
        let mut cells = (0..u64::MAX).zip(parse(text));
        cells.try_for_each(|(address, cell)| Ok(self.write(address, cell?)?))
    }

    /// Adds an input to the queue.
    ///
    /// # Errors
    /// If the queue is full.
    pub fn push(&mut self, value: i64) -> Result<(), VmError> {
        self.inputs.push_back(value).or(Err(VmError::QueueFull))
    }

    /// Adds several inputs.
    ///
    /// # Errors
    /// If the queue has no room for all. It then takes none.
    pub fn extend(&mut self, values: impl IntoIterator<Item = i64>) -> Result<(), VmError> {
        let waiting = self.inputs.len();
        values.into_iter().try_for_each(|value| self.push(value)).inspect_err(|_| {
            while self.inputs.len() > waiting && self.inputs.pop_back().is_some() {}
        })
    }

    /// Adds the bytes of a line of text, and a line end.
    ///
    /// # Errors
    /// If the queue has no room for all. It then takes none.
    pub fn push_line(&mut self, line: &str) -> Result<(), VmError> {
        self.extend(line.bytes().chain([b'\n']).map(i64::from))
    }

    /// Runs to the next output. There is none if the program halts or lacks an input.
    ///
    /// # Errors
    /// If an instruction faults. The machine then stays at that instruction.
    pub fn next_output(&mut self) -> Result<Option<i64>, Fault> {
        Ok(self.run(&mut { u64::MAX })?.output())
    }

    /// Runs until the program halts or lacks an input, and gives its outputs.
    ///
    /// # Errors
    /// If an instruction faults, or there are more than `QUEUE`. To take any number, or to see
    /// those that come before an error, use [`next_output`](Self::next_output).
    pub fn outputs(&mut self) -> Result<Vec<i64, QUEUE>, VmError> {
        let mut outputs = Vec::new();
        while let Some(value) = self.next_output()? {
            outputs.push(value).or(Err(VmError::QueueFull))?;
        }
        Ok(outputs)
    }

    /// Runs to the next output or other pause, taking one unit of `fuel` for each instruction.
    ///
    /// # Errors
    /// If an instruction faults. The machine then stays at that instruction.
    pub fn run(&mut self, fuel: &mut u64) -> Result<Stop, Fault> {
        loop {
            let stop = self.machine.run(fuel)?;
            match (stop == Stop::NeedsInput).then(|| self.inputs.pop_front()).flatten() {
                Some(value) => self.machine.set_input(value),
                None => return Ok(stop),
            }
        }
    }

    /// Whether the program has run its halt.
    pub fn is_halted(&self) -> bool {
        self.machine.registers().halted
    }

    /// How many instructions have completed.
    pub fn steps(&self) -> u64 {
        self.machine.registers().steps
    }

    /// The cell at any address. Those from `CELLS` on are zero.
    pub fn read(&self, address: u64) -> i64 {
        self.machine.memory().read(address)
    }

    /// Sets a cell.
    ///
    /// # Errors
    /// If it is past the last.
    pub fn write(&mut self, address: u64, value: i64) -> Result<(), MemoryFull> {
        self.machine.memory_mut().write(address, value)
    }

    /// Chooses what overflow does from now on.
    pub fn set_arithmetic(&mut self, arithmetic: Arithmetic) {
        self.machine.set_arithmetic(arithmetic);
    }

    /// The machine underneath, for its registers.
    pub fn machine(&self) -> &Machine<[i64; CELLS]> {
        &self.machine
    }

    /// The machine underneath, for a solver or a debugger. Run directly, it ignores the queue.
    pub fn machine_mut(&mut self) -> &mut Machine<[i64; CELLS]> {
        &mut self.machine
    }
}

impl<const CELLS: usize, const QUEUE: usize> Default for Vm<CELLS, QUEUE> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const CELLS: usize, const QUEUE: usize> FromStr for Vm<CELLS, QUEUE> {
    type Err = VmError;

    fn from_str(text: &str) -> Result<Self, VmError> {
        let mut vm = Self::new();
        vm.load_text(text)?;
        Ok(vm)
    }
}

impl<const CELLS: usize> Memory for [i64; CELLS] {
    fn read(&self, address: u64) -> i64 {
        self.get(index(address)).copied().unwrap_or(0)
    }

    fn write(&mut self, address: u64, value: i64) -> Result<(), MemoryFull> {
        self.get_mut(index(address)).map(|cell| *cell = value).ok_or(MemoryFull)
    }

    fn clear(&mut self) {
        self.fill(0);
    }

    fn run_fast(&mut self, run: &mut Run) -> Option<Stop> {
        run_direct(&mut self[..], run);
        None
    }
}

/// Anything that can go wrong with a [`Vm`]. Its other errors convert to this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum VmError {
    /// The text is not Intcode.
    Parse(ParseError),
    /// An instruction could not run.
    Fault(Fault),
    /// There is no room for a cell.
    MemoryFull,
    /// There is no room for another waiting input, or for another output.
    QueueFull,
}

impl From<ParseError> for VmError {
    fn from(error: ParseError) -> Self {
        Self::Parse(error)
    }
}

impl From<Fault> for VmError {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<MemoryFull> for VmError {
    fn from(_: MemoryFull) -> Self {
        Self::MemoryFull
    }
}

impl fmt::Display for VmError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Parse(error) => write!(f, "at byte {} of the program: {error}", error.offset()),
            Self::Fault(fault) => fault.fmt(f),
            Self::MemoryFull => MemoryFull.fmt(f),
            Self::QueueFull => f.write_str("the queue of inputs or outputs is full"),
        }
    }
}

impl core::error::Error for VmError {}
