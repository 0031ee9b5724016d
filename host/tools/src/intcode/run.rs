//! Running a program from start to end.

use std::collections::BTreeMap;

use day21_core::intcode::{Arithmetic, Fault, FaultKind, Machine, Memory, Mode, Stop, WideMemory};
use day21_vm::Vm;
use serde::{Serialize, Serializer};

use super::{
    disasm::Decoded,
    inputs::{Input, InputQueue},
    limits::{self, memory_limit, step_limit},
    program::Program,
};
use crate::text::{Failure, Warning};

/// Often enough for output to stream, without a system call for each value.
const STEPS_BETWEEN_PROGRESS: u64 = 1 << 22;

/// How a program is run.
#[derive(Clone, Default)]
pub struct Options {
    /// The first inputs. The [`Console`] is asked for more.
    pub inputs: Vec<Input>,
    /// The address and value of each cell to change before the run.
    pub patches: Vec<(u64, i64)>,
    /// The addresses to read after it.
    pub peeks: Vec<u64>,
    /// How many instructions may run.
    pub max_steps: Option<u64>,
    /// What overflow does.
    pub arithmetic: Arithmetic,
    /// The memory's limit in cells, if `--max-memory` can raise it. [`run`] only advises by it.
    pub max_memory: Option<usize>,
}

impl Options {
    /// The most that `--max-memory` allows: 8 GB.
    pub const MAX_MEMORY: usize = 1_000_000_000;

    /// Loads the program and its patches, ready to run.
    pub fn load(&self, vm: &mut Vm, program: &[i64]) -> Result<(), Failure> {
        vm.set_memory_limit(self.max_memory.unwrap_or(Vm::DEFAULT_MEMORY_LIMIT));
        vm.set_arithmetic(self.arithmetic);
        limits::load(vm, program).map_err(|failure| self.advise_on_memory(failure, 0))?;
        self.patch(vm.machine_mut(), &self.patches)
    }

    pub(super) fn patch(
        &self,
        machine: &mut Machine<impl Memory>,
        cells: &[(u64, i64)],
    ) -> Result<(), Failure> {
        cells.iter().try_for_each(|&(address, value)| {
            let no_room = |_| memory_limit(&format!("setting cell {address} to {value}"));
            let written = machine.memory_mut().write(address, value).map_err(no_room);
            written.map_err(|failure| self.advise_on_memory(failure, address))
        })
    }

    /// A machine's fault, with the flag that would cure it if there is one.
    pub(super) fn explain(&self, fault: Fault, machine: &Machine<impl Memory>) -> Failure {
        let destination =
            Decoded::at(machine.memory(), fault.address()).and_then(|it| it.destination());
        match (fault.kind(), destination) {
            (FaultKind::MemoryLimit, _) => {
                self.advise_on_memory(fault.into(), fault.value().cast_unsigned())
            }
            // An address never wraps.
            (_, Some((Mode::Relative, offset)))
                if machine.registers().base.checked_add(offset).is_none() =>
            {
                fault.into()
            }
            _ => self.advise_on_overflow(fault),
        }
    }

    /// A fault, with the advice to wrap if it is a sum or a product that overflowed.
    pub fn advise_on_overflow(&self, fault: Fault) -> Failure {
        let is_in_result = fault.kind() == FaultKind::Overflow
            && matches!((fault.value() % 100, fault.operand()), (1 | 2, Some(3)));
        if is_in_result && self.arithmetic == Arithmetic::Checked {
            return Failure::from(fault).with_help("if it is meant to overflow, add --wrapping");
        }
        fault.into()
    }

    /// Advises a higher limit, unless no limit has more room for a cell at this address.
    pub(super) fn advise_on_memory(&self, failure: Failure, address: u64) -> Failure {
        let (most_near, most_far) = WideMemory::near_and_far(Self::MAX_MEMORY);
        let could_grow = |cells| WideMemory::near_and_far(cells).1 < most_far;
        let is_cure = |cells| address < most_near as u64 || could_grow(cells);
        if self.max_memory.is_some_and(is_cure) {
            failure.with_help("raise --max-memory")
        } else {
            failure
        }
    }
}

/// A front end's side of a running program. A failure from any method ends the work.
pub trait Console {
    /// The program has produced a value.
    fn output(&mut self, value: i64) -> Result<(), Failure>;

    /// The next line of input, or `None` if there is no more.
    fn input(&mut self) -> Result<Option<Input>, Failure>;

    /// Long work has reached this step. To stop it, return [`limits::interrupted`].
    fn progress(&mut self, step: u64) -> Result<(), Failure>;
}

/// How a run ended.
#[derive(Serialize)]
pub struct RunReport {
    /// How many instructions completed.
    pub steps: u64,
    /// The address and value of each of [`Options::peeks`].
    #[serde(serialize_with = "as_map")]
    pub peek: Vec<(u64, i64)>,
    /// The program's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
    /// Why the program stopped, unless it halted.
    #[serde(skip)]
    pub failure: Option<Failure>,
}

impl RunReport {
    pub(super) fn new(machine: &Machine<impl Memory>, peeks: &[u64]) -> Self {
        let peek = peeks.iter().map(|&at| (at, machine.memory().read(at))).collect();
        Self { steps: machine.registers().steps, peek, warnings: Vec::new(), failure: None }
    }
}

fn as_map<S: Serializer>(pairs: &[(u64, i64)], serializer: S) -> Result<S::Ok, S::Error> {
    pairs.iter().copied().collect::<BTreeMap<_, _>>().serialize(serializer)
}

/// Loads a program and runs it until it halts or fails.
pub fn run(
    vm: &mut Vm,
    program: &Program,
    options: &Options,
    console: &mut impl Console,
) -> RunReport {
    let loaded = options.load(vm, &program.cells);
    let machine = vm.machine_mut();
    let ended = loaded.and_then(|()| {
        execute(machine, options, console).map_err(|it| program.locate(it, machine.registers().pc))
    });
    let (warnings, failure) = (program.warnings.clone(), ended.err());
    RunReport { warnings, failure, ..RunReport::new(machine, &options.peeks) }
}

fn execute(
    machine: &mut Machine<impl Memory>,
    options: &Options,
    console: &mut impl Console,
) -> Result<(), Failure> {
    let max_steps = options.max_steps.unwrap_or(u64::MAX);
    let (mut fuel, mut inputs) =
        (STEPS_BETWEEN_PROGRESS.min(max_steps), InputQueue::new(&options.inputs));
    loop {
        let stop = machine.run(&mut fuel).map_err(|fault| options.explain(fault, machine))?;
        let (steps, pc) = (machine.registers().steps, machine.registers().pc);
        match stop {
            Stop::Output(value) => console.output(value)?,
            Stop::NeedsInput => {
                machine.registers_mut().input = inputs.waiting(pc, || console.input())?.next();
            }
            Stop::Halted => return Ok(()),
            Stop::OutOfFuel if steps == max_steps => return Err(step_limit(steps, pc)),
            Stop::OutOfFuel => {
                console.progress(steps)?;
                fuel = STEPS_BETWEEN_PROGRESS.min(max_steps - steps);
            }
        }
    }
}
