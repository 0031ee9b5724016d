//! The job behind `day21 solve` for a droid.

use embedded_storage::nor_flash::NorFlash;

use crate::{
    device::computer::{Computer, Origin},
    wire::Reply,
};
use day21_core::{
    intcode::Arithmetic,
    spring::{Solver, SolverEvent},
};

/// Works for a slice, and returns any news. Out of line, so that the other jobs do not pay for its
/// stack frame.
#[inline(never)]
pub(super) fn advance(
    solver: &mut Solver,
    origin: Origin,
    computer: &mut Computer<impl NorFlash>,
    scratch: &mut [u32],
    mut budget: u64,
) -> Option<Reply<'static>> {
    Some(match solver.advance(&mut computer.machine, scratch, &mut budget) {
        Ok(SolverEvent::Paused) => return None,
        Ok(SolverEvent::Reload) => {
            Reply::Refused(computer.load(origin, Arithmetic::Checked, None).err()?)
        }
        Ok(SolverEvent::Fell { mode, script, hull, cell }) => {
            Reply::Fell { mode, script, hull, cell }
        }
        Ok(SolverEvent::Solved { mode, damage, script, shortest }) => {
            Reply::Solved { mode, damage, script, shortest }
        }
        Ok(SolverEvent::Done) => Reply::Done,
        Err(error) => Reply::Unsolved { mode: solver.mode(), error },
    })
}

pub(super) fn heartbeat(solver: &Solver) -> Reply<'static> {
    let search = solver.search();
    let lower_bound = search.lower_bound().try_into().unwrap_or(u8::MAX);
    Reply::Solving { mode: solver.mode(), effort: search.effort(), lower_bound }
}
