//! Many machines of one program, run by requests in JSON. `docs/drive.md` has the protocol.

mod request;
mod shelf;

use day21_vm::{FaultKind, Shortage, Stop, Vm};
use serde::Serialize;

use self::{
    request::Request,
    shelf::{Shelf, bytes_of},
};
use super::{
    asm::syntax::quoted,
    program::Program,
    run::{Options, RunReport},
};
use crate::text::{Cure, Failure};

const MAX_MACHINES: usize = 100_000;
const MAX_OUTPUTS: usize = 1_000_000;
const MAX_WAITING_INPUTS: usize = 1 << 24;
const OUTPUT_BATCH: usize = 256;
/// What an address to read takes, on its way into a reply.
const PEEK_BYTES: usize = 64;

/// The machines, by name.
pub struct Driver {
    program: Program,
    options: Options,
    shelf: Shelf,
    limit_bytes: usize,
}

/// The answer to a good request.
#[derive(Serialize)]
pub struct Reply {
    /// Those since the machine's last request.
    pub outputs: Vec<i64>,
    /// The total steps, the cells asked for, and any fault.
    #[serde(flatten)]
    pub report: RunReport,
    /// Why the machine paused.
    pub stop: Pause,
    /// Whether the limit was this reply's room for outputs.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub outputs_full: bool,
}

/// Why a machine paused.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Pause {
    /// It has used every input.
    NeedsInput,
    /// The program has ended.
    Halted,
    /// It has reached a limit on steps or on outputs.
    StepLimit,
    /// The next instruction cannot run.
    Fault,
}

impl Driver {
    /// A driver with no machines yet. Each has the limits in `options`, and all of them and their
    /// replies share `limit_bytes`.
    pub fn new(program: Program, options: Options, limit_bytes: usize) -> Result<Self, Failure> {
        let mut fresh = Vm::new();
        options.load(&mut fresh, &program.cells)?;
        Ok(Self { program, options, shelf: Shelf::new(fresh, limit_bytes), limit_bytes })
    }

    /// Serves one request. A bad one changes nothing.
    pub fn serve(&mut self, json: &[u8]) -> Result<Reply, Failure> {
        let request = Request::parse(json)?;
        let original = request.from.as_deref().or(request.machine.as_deref());
        let is_busy = original.and_then(|name| self.shelf.is_busy(name));
        let is_new = |name: &str| self.shelf.is_busy(name).is_none();
        let adds_one = !request.drop && request.machine.as_deref().is_some_and(is_new);
        if let (Some(name), None) = (&request.from, is_busy) {
            return Err(Failure::bad_input(format!("there is no machine {}", quoted(name))));
        } else if adds_one && self.shelf.count() == MAX_MACHINES {
            let message = format!("there are {MAX_MACHINES} machines, which is the limit");
            return Err(Failure::too_large(message).with_help("`drop` those that are done"));
        }

        // Dropping must work however full the memory is, since it is the cure.
        let only_drops = request.drop && request.set.is_empty() && request.inputs.is_empty();
        let resumed = original.filter(|_| request.from.is_none()).zip(is_busy);
        let vm = match resumed {
            Some((name, _)) => self.shelf.take(name, only_drops),
            None => self.shelf.copy(original),
        };
        let mut vm = vm.map_err(|_| self.no_room())?;
        if let Err(refusal) = self.prepare(&mut vm, &request, only_drops) {
            if let Some((name, is_busy)) = resumed {
                self.shelf.insert(name.into(), vm, is_busy);
            }
            return Err(refusal);
        }
        if let Some(name) = &request.machine {
            self.shelf.remove(name);
        }

        // Dropping a machine that loops for ever must not set it going again.
        let max_steps = request.max_steps.or((only_drops && is_busy == Some(true)).then_some(0));
        vm.extend(request.inputs);
        let reply = self.run(&mut vm, max_steps, &request.peek);
        if let Some(name) = request.machine.filter(|_| !request.drop) {
            self.shelf.insert(name, vm, reply.stop == Pause::StepLimit);
        }
        Ok(reply)
    }

    /// Finds the room for a request and sets its cells, or else changes none.
    fn prepare(&mut self, vm: &mut Vm, request: &Request, only_drops: bool) -> Result<(), Failure> {
        if vm.waiting_inputs().size_hint().0 + request.inputs.len() > MAX_WAITING_INPUTS {
            let message = format!("a machine has a limit of {MAX_WAITING_INPUTS} waiting inputs");
            return Err(Failure::too_large(message));
        }
        let machine_bytes = if only_drops { 0 } else { bytes_of(vm) };
        let needed = machine_bytes + 8 * request.inputs.len() + PEEK_BYTES * request.peek.len();
        // Packing takes time, so it waits until little would be left to grow into.
        let wanted = needed + self.limit_bytes / 8;
        while self.shelf.free_bytes() < wanted && self.shelf.pack_oldest() {}
        allow_growth(
            vm,
            self.shelf.free_bytes().checked_sub(needed).ok_or_else(|| self.no_room())?,
        );

        let old: Vec<_> = request.set.iter().map(|&(at, _)| (at, vm.read(at))).collect();
        self.options.patch(vm, &request.set).inspect_err(|_| {
            // With the new cells cleared first, the old ones have the room that they had.
            allow_growth(vm, usize::MAX);
            for (address, value) in old.iter().map(|&(at, _)| (at, 0)).chain(old.iter().copied()) {
                if vm.read(address) != value {
                    _ = vm.write(address, value);
                }
            }
        })
    }

    fn no_room(&self) -> Failure {
        let mebibytes = self.limit_bytes >> 20;
        Failure::too_large(format!("the machines have no room for this in {mebibytes} MiB"))
            .with_cure(Cure::RaiseTotalMemory)
    }

    fn run(&mut self, vm: &mut Vm, max_steps: Option<u64>, peeks: &[u64]) -> Reply {
        let steps_left = self.options.max_steps.unwrap_or(u64::MAX) - vm.steps();
        let mut fuel = max_steps.map_or(steps_left, |limit| limit.min(steps_left));
        // The outputs may have a quarter of what is free, and the machine the rest.
        let free = |shelf: &Shelf, vm: &Vm| {
            shelf.free_bytes().saturating_sub(bytes_of(vm) + PEEK_BYTES * peeks.len())
        };
        let most_outputs = (free(&self.shelf, vm) / 4 / 8).clamp(OUTPUT_BATCH, MAX_OUTPUTS);
        allow_growth(vm, free(&self.shelf, vm).saturating_sub(8 * most_outputs));

        let (mut outputs, mut batch, mut failure) = (Vec::new(), [0; OUTPUT_BATCH], None);
        let stop = loop {
            let room = OUTPUT_BATCH.min(most_outputs - outputs.len());
            let (count, stop) = vm.run_into(&mut batch[..room], &mut fuel);
            outputs.extend_from_slice(&batch[..count]);
            break match stop {
                Ok(Stop::Output(_)) if outputs.len() < most_outputs => continue,
                Ok(Stop::Output(_) | Stop::OutOfFuel) => Pause::StepLimit,
                Ok(Stop::NeedsInput) => Pause::NeedsInput,
                Ok(Stop::Halted) => Pause::Halted,
                Err(fault)
                    if fault.kind() == FaultKind::MemoryLimit
                        && vm.machine().memory().shortage() == Shortage::ByteLimit
                        && self.shelf.pack_oldest() =>
                {
                    allow_growth(vm, free(&self.shelf, vm).saturating_sub(8 * most_outputs));
                    continue;
                }
                Err(fault) => {
                    let explained = self.options.explain(fault, vm.machine());
                    failure = Some(self.program.locate(explained, fault.address()));
                    Pause::Fault
                }
            };
        };
        let report = RunReport { failure, ..RunReport::new(vm.machine(), peeks) };
        Reply { outputs_full: outputs.len() == most_outputs, outputs, report, stop }
    }
}

fn allow_growth(vm: &mut Vm, bytes: usize) {
    let memory = vm.machine_mut().memory_mut();
    memory.set_byte_limit(memory.bytes().saturating_add(bytes));
}
