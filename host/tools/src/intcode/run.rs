//! Running a program from start to end.

use std::collections::BTreeMap;

use day21_core::intcode::{Arithmetic, Fault, FaultKind, Machine, Memory, Mode, Stop, WideMemory};
use day21_vm::{Shortage, Vm, VmMemory};
use serde::{Serialize, Serializer};

use super::{
    disasm::Decoded,
    inputs::{Input, InputQueue},
    limits::{self, memory_limit, step_limit},
    program::Program,
};
use crate::text::{Cure, Failure};

/// Often enough for output to stream, without a system call for each value.
const STEPS_BETWEEN_PROGRESS: u64 = 1 << 22;
/// So many inputs or outputs pass at a time.
const BATCH: usize = 1 << 10;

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
    /// The memory's limit in cells, where the user can choose it.
    pub max_memory: Option<usize>,
}

impl Options {
    /// The highest limit that a user may choose: 8 GB.
    pub const MAX_MEMORY: usize = 1_000_000_000;

    /// Loads the program and its patches, ready to run.
    pub fn load(&self, vm: &mut Vm, program: &[i64]) -> Result<(), Failure> {
        vm.set_arithmetic(self.arithmetic);
        vm.set_memory_limit(self.max_memory.unwrap_or(Vm::DEFAULT_MEMORY_LIMIT))
            .or(Err(memory_limit("the program")))
            .and_then(|()| limits::load(vm, program))
            .map_err(|failure| self.explain_shortage(failure, vm.machine(), 0))?;
        self.patch(vm, &self.patches)
    }

    pub(super) fn patch(&self, vm: &mut Vm, cells: &[(u64, i64)]) -> Result<(), Failure> {
        cells.iter().try_for_each(|&(address, value)| {
            vm.write(address, value).map_err(|_| {
                let failure = memory_limit(&format!("setting cell {address} to {value}"));
                self.explain_shortage(failure, vm.machine(), address)
            })
        })
    }

    /// A machine's fault, with its cure if there is one.
    pub(super) fn explain(&self, fault: Fault, machine: &Machine<VmMemory>) -> Failure {
        let destination =
            Decoded::at(machine.memory(), fault.address()).and_then(|it| it.destination());
        match (fault.kind(), destination) {
            (FaultKind::MemoryLimit, _) => {
                self.explain_shortage(fault.into(), machine, fault.value().cast_unsigned())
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
            return Failure::from(fault).with_cure(Cure::Wrap);
        }
        fault.into()
    }

    /// Says which limit left no room for a cell at this address.
    pub(super) fn explain_shortage(
        &self,
        failure: Failure,
        machine: &Machine<VmMemory>,
        address: u64,
    ) -> Failure {
        let (cause, cure) = match machine.memory().shortage() {
            Shortage::CellLimit => return self.advise_on_memory(failure, address),
            Shortage::ByteLimit => ("the limit on all machines", Some(Cure::RaiseTotalMemory)),
            Shortage::System => ("the system refused more memory, which", None),
        };
        let message = failure.message.replace("the memory limit", cause);
        failure.reworded(message).with_cure(cure)
    }

    /// Advises a higher limit, unless no limit has more room for a cell at this address.
    pub(super) fn advise_on_memory(&self, failure: Failure, address: u64) -> Failure {
        let (most_near, most_far) = WideMemory::near_and_far(Self::MAX_MEMORY);
        let could_grow = |cells| WideMemory::near_and_far(cells).1 < most_far;
        let is_cure = |cells| address < most_near as u64 || could_grow(cells);
        failure.with_cure(self.max_memory.is_some_and(is_cure).then_some(Cure::RaiseMemory))
    }
}

/// A front end's side of a running program. A failure from any method ends the work.
pub trait Console {
    /// The program has produced a value.
    fn output(&mut self, value: i64) -> Result<(), Failure>;

    /// It has produced several.
    fn outputs(&mut self, values: &[i64]) -> Result<(), Failure> {
        values.iter().try_for_each(|&value| self.output(value))
    }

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
    /// Why the program stopped, unless it halted.
    #[serde(skip)]
    pub failure: Option<Failure>,
}

impl RunReport {
    pub(super) fn new(machine: &Machine<impl Memory>, peeks: &[u64]) -> Self {
        let peek = peeks.iter().map(|&at| (at, machine.memory().read(at))).collect();
        Self { steps: machine.registers().steps, peek, failure: None }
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
    let ended = options.load(vm, &program.cells).and_then(|()| {
        execute(vm, options, console).map_err(|it| program.locate(it, vm.machine().registers().pc))
    });
    RunReport { failure: ended.err(), ..RunReport::new(vm.machine(), &options.peeks) }
}

fn execute(vm: &mut Vm, options: &Options, console: &mut impl Console) -> Result<(), Failure> {
    let max_steps = options.max_steps.unwrap_or(u64::MAX);
    let mut fuel = STEPS_BETWEEN_PROGRESS.min(max_steps);
    let (mut inputs, mut outputs) = (InputQueue::new(&options.inputs), [0; BATCH]);
    loop {
        let (count, stop) = vm.run_into(&mut outputs, &mut fuel);
        console.outputs(&outputs[..count])?;
        let (steps, pc) = (vm.steps(), vm.machine().registers().pc);
        match stop.map_err(|fault| options.explain(fault, vm.machine()))? {
            Stop::Output(_) => {}
            Stop::NeedsInput => vm.extend(inputs.waiting(pc, || console.input())?.take(BATCH)),
            Stop::Halted => return Ok(()),
            Stop::OutOfFuel if steps == max_steps => return Err(step_limit(steps, pc)),
            Stop::OutOfFuel => {
                console.progress(steps)?;
                fuel = STEPS_BETWEEN_PROGRESS.min(max_steps - steps);
            }
        }
    }
}
