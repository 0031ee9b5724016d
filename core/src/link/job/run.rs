//! The job behind `day21 run`.

use super::{SLICE_STEPS, capped::Cap};
use crate::{
    intcode::{CompactMemory, Machine, Memory, Stop},
    link::{Refusal, Reply, Request, RunState, message::OUTPUT_BYTES, pack, packing, unpack},
};

pub(super) struct Run {
    max_steps: u64,
    cap: Option<Cap>,
    state: RunState,
    inputs: heapless::Deque<u8, { Request::INPUT_BYTES }>,
    outputs: heapless::Vec<u8, OUTPUT_BYTES>,
}

impl Run {
    pub fn new(max_steps: Option<u64>, cap: Option<Cap>) -> Self {
        Self {
            max_steps: max_steps.unwrap_or(u64::MAX),
            cap,
            state: RunState::Running,
            inputs: heapless::Deque::new(),
            outputs: heapless::Vec::new(),
        }
    }

    pub fn poke(
        &mut self,
        memory: &mut CompactMemory,
        address: u64,
        value: i64,
    ) -> Result<(), Refusal> {
        let written = match &mut self.cap {
            Some(cap) => cap.over(memory).write(address, value),
            None => memory.write(address, value),
        };
        written.or(Err(Refusal::NoRoom))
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
    pub fn advance(&mut self, machine: &mut Machine<CompactMemory>) -> bool {
        let mut fuel = SLICE_STEPS.min(self.max_steps.saturating_sub(machine.registers().steps));
        self.state = loop {
            if self.outputs.len() > OUTPUT_BYTES - packing::MAX_BYTES {
                break RunState::Running;
            }
            let stop = match &mut self.cap {
                Some(cap) => cap.run(machine, &mut fuel),
                None => machine.run(&mut fuel),
            };
            match stop {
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

    pub fn report(&self, machine: &Machine<CompactMemory>) -> Reply<'_> {
        let (steps, pc) = (machine.registers().steps, machine.registers().pc);
        Reply::Ran { outputs: &self.outputs, steps, pc, state: self.state }
    }

    fn next_input(&mut self) -> Option<i64> {
        unpack(core::iter::from_fn(|| self.inputs.pop_front())).next()
    }
}
