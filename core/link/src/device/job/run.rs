//! The job behind `day21 run`.

use crate::wire::{
    Refusal, Reply, Request, RunState,
    packing::{self, pack, unpack},
};
use day21_core::intcode::{Machine, Memory, Registers, Stop};

pub(super) struct Run {
    max_steps: u64,
    batch_bytes: usize,
    state: RunState,
    inputs: heapless::Deque<u8, { Request::INPUT_BYTES }>,
    outputs: heapless::Vec<u8, { Reply::OUTPUT_BYTES }>,
}

impl Run {
    pub fn new(max_steps: Option<u64>, batch_bytes: usize) -> Self {
        Self {
            max_steps: max_steps.unwrap_or(u64::MAX),
            batch_bytes,
            state: RunState::Running,
            inputs: heapless::Deque::new(),
            outputs: heapless::Vec::new(),
        }
    }

    pub fn add_inputs(&mut self, packed: &[u8]) -> Result<(), Refusal> {
        if self.state != RunState::NeedsInput || packed.len() > Request::INPUT_BYTES {
            return Err(Refusal::OutOfOrder);
        }
        self.inputs.clear();
        packed.iter().try_for_each(|&byte| self.inputs.push_back(byte)).or(Err(Refusal::NoRoom))
    }

    /// Drops the outputs that the host now has.
    pub fn resume(&mut self) {
        self.outputs.clear();
    }

    /// Runs for a slice, and says whether the host must hear of it before any more can be done.
    /// Out of line, so that the solvers do not pay for its stack frame.
    #[inline(never)]
    pub fn advance(&mut self, machine: &mut Machine<impl Memory>, budget: u64) -> bool {
        let mut fuel = budget.min(self.max_steps.saturating_sub(machine.registers().steps));
        self.state = loop {
            if self.outputs.len() + packing::MAX_BYTES > self.batch_bytes {
                break RunState::Running;
            }
            match machine.run(&mut fuel) {
                Ok(Stop::Output(value)) => {
                    // The check above left room for it.
                    let _ = pack(value).try_for_each(|byte| self.outputs.push(byte));
                }
                Ok(Stop::NeedsInput) => match self.next_input() {
                    Some(value) => machine.set_input(value),
                    None => break RunState::NeedsInput,
                },
                Ok(Stop::Halted) => break RunState::Halted,
                Ok(Stop::OutOfFuel) if machine.registers().steps >= self.max_steps => {
                    break RunState::StepLimit;
                }
                Ok(Stop::OutOfFuel) => {
                    self.state = RunState::Running;
                    return false;
                }
                Err(fault) => break RunState::Faulted(fault),
            }
        };
        true
    }

    pub fn report(&self, &Registers { steps, pc, .. }: &Registers) -> Reply<'_> {
        Reply::Ran { outputs: &self.outputs, steps, pc, state: self.state }
    }

    fn next_input(&mut self) -> Option<i64> {
        unpack(core::iter::from_fn(|| self.inputs.pop_front())).next()
    }
}
