//! The failures of a program that runs out of something.

use day21_core::spring::DroidError;
use day21_vm::Vm;

use crate::text::{Cure, Exit, Failure};

/// Loads a program, unless it is too big for the machine.
pub fn load(vm: &mut Vm, program: &[i64]) -> Result<(), Failure> {
    let no_room = |_| memory_limit(&format!("the program's {} cells", program.len()));
    vm.load(program.iter().copied()).map_err(no_room)
}

/// Memory ran out before the first instruction.
pub fn memory_limit(what: &str) -> Failure {
    let message = format!("the memory limit leaves no room for {what}");
    Failure::new(Exit::Fault, "memory_limit", message)
}

/// The program was still running at `address` after `limit` steps.
pub fn step_limit(limit: u64, address: u64) -> Failure {
    let message = format!("instruction at address {address}: reached the limit of {limit} steps");
    Failure::new(Exit::Fault, "step_limit", message).with_detail("address", address)
}

/// The instruction at `address` asked for an input after the last one.
pub fn input_exhausted(address: u64) -> Failure {
    let message = format!("instruction at address {address}: needs an input, but none is left");
    Failure::new(Exit::Fault, "input_exhausted", message).with_detail("address", address)
}

impl From<DroidError> for Failure {
    fn from(error: DroidError) -> Self {
        match error {
            DroidError::Fault(fault) => fault.into(),
            DroidError::StepLimit { limit, address } => step_limit(limit, address)
                .with_help("a real droid needs about 500000 steps")
                .with_cure(Cure::RunProgram),
            DroidError::NotADroid(_) => Self::new(Exit::BadInput, "not_a_droid", error.to_string())
                .with_cure(Cure::RunProgram),
        }
    }
}

/// The user stopped the work.
pub fn interrupted() -> Failure {
    Failure::new(Exit::No, "interrupted", "interrupted")
}
