//! The desktop's Intcode machine.

use day21_core::intcode::{
    Arithmetic, Fault, Machine, Memory, MemoryFull, Stop, WideMemory,
    engine::{Run, run_direct},
};

/// How a [`Vm`] runs its program.
#[derive(Clone, Copy, Debug)]
pub enum Engine {
    /// Compiles it where it can.
    Native,
    /// Interprets it.
    Direct,
}

/// Whether compiled code can run here.
///
/// # Errors
/// If it cannot.
pub fn check_native_support() -> std::io::Result<()> {
    Err(std::io::ErrorKind::Unsupported.into())
}

/// A machine that owns its cells.
#[derive(Clone, Debug)]
pub struct Vm(Machine<VmMemory>, std::collections::VecDeque<i64>);

impl Default for Vm {
    fn default() -> Self {
        Self::new()
    }
}

#[expect(missing_docs, clippy::missing_errors_doc)]
impl Vm {
    pub const DEFAULT_MEMORY_LIMIT: usize = 30_000_000;

    pub fn new() -> Self {
        let limits = WideMemory::near_and_far(Self::DEFAULT_MEMORY_LIMIT);
        Self(Machine::new(VmMemory { limits, ..VmMemory::default() }), [].into())
    }

    #[must_use]
    pub fn with_engine(self, _: Engine) -> Self {
        self
    }

    pub fn set_memory_limit(&mut self, cells: usize) {
        self.0.memory_mut().limits = WideMemory::near_and_far(cells);
    }

    pub fn set_arithmetic(&mut self, arithmetic: Arithmetic) {
        self.0.set_arithmetic(arithmetic);
    }

    pub fn load(&mut self, program: impl IntoIterator<Item = i64>) -> Result<(), MemoryFull> {
        self.0.load(program)
    }

    pub fn extend(&mut self, inputs: impl IntoIterator<Item = i64>) {
        self.1.extend(inputs);
    }

    pub fn outputs(&mut self) -> Result<Vec<i64>, Fault> {
        let mut outputs = Vec::new();
        loop {
            match self.0.run(&mut { u64::MAX })? {
                Stop::Output(value) => outputs.push(value),
                Stop::NeedsInput if !self.1.is_empty() => {
                    self.0.registers_mut().input = self.1.pop_front();
                }
                _ => return Ok(outputs),
            }
        }
    }

    pub fn machine(&self) -> &Machine<VmMemory> {
        &self.0
    }

    pub fn machine_mut(&mut self) -> &mut Machine<VmMemory> {
        &mut self.0
    }
}

/// The cells of a [`Vm`].
#[derive(Clone, Debug, Default)]
pub struct VmMemory {
    near: Vec<i64>,
    far: rustc_hash::FxHashMap<u64, i64>,
    limits: (usize, usize),
}

impl Memory for VmMemory {
    fn read(&self, address: u64) -> i64 {
        let near = usize::try_from(address).ok().and_then(|at| self.near.get(at));
        near.or_else(|| self.far.get(&address)).map_or(0, |&value| value)
    }

    fn write(&mut self, address: u64, value: i64) -> Result<(), MemoryFull> {
        if let Some(at) = usize::try_from(address).ok().filter(|&at| at < self.limits.0) {
            if at >= self.near.len() {
                self.near.resize((at + 512).min(self.limits.0), 0);
            }
            self.near[at] = value;
        } else if value == 0 {
            self.far.remove(&address);
        } else if self.far.len() < self.limits.1 || self.far.contains_key(&address) {
            self.far.insert(address, value);
        } else {
            return Err(MemoryFull);
        }
        Ok(())
    }

    fn clear(&mut self) {
        self.near.clear();
        self.far.clear();
    }

    fn run_fast(&mut self, run: &mut Run) -> Option<Stop> {
        run_direct(&mut self.near[..], run);
        None
    }
}
