//! The job behind `day21 solve` for a droid.

use crate::{
    intcode::{CompactMemory, Machine},
    link::Reply,
    spring::{Solver, SolverEvent},
};

/// What a slice of work on a droid came to.
pub(super) enum Slice {
    Quiet,
    /// The droid must be loaded afresh.
    Reload,
    News(Reply<'static>),
}

/// Out of line, so that its stack frame and the optimiser's are never there together.
#[inline(never)]
pub(super) fn advance(
    solver: &mut Solver,
    droid: &mut Machine<CompactMemory>,
    scratch: &mut [u32],
) -> Slice {
    Slice::News(match solver.advance(droid, scratch, &mut { super::SLICE_STEPS }) {
        Ok(SolverEvent::Paused) => return Slice::Quiet,
        Ok(SolverEvent::Reload) => return Slice::Reload,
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
