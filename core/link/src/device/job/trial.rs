//! The job behind the console's `try`.

use crate::wire::Reply;
use day21_core::{
    intcode::{Machine, Memory},
    spring::{Attempt, Mode, Script, SolveError, Verdict},
};

pub(super) struct Trial {
    attempt: Attempt,
    script: Script,
    mode: Mode,
}

impl Trial {
    pub fn new(script: Script, mode: Mode) -> Self {
        let attempt = Attempt::new(script.clone(), mode, Attempt::DEFAULT_STEP_LIMIT);
        Self { attempt, script, mode }
    }

    /// Works for a slice, and at the end replies as the solver would of this script.
    #[inline(never)]
    pub fn advance(
        &mut self,
        droid: &mut Machine<impl Memory>,
        mut fuel: u64,
    ) -> Option<Reply<'static>> {
        let verdict = self.attempt.advance(droid, &mut fuel).transpose()?;
        let (script, mode) = (self.script.clone(), self.mode);
        Some(match verdict {
            Ok(Verdict::Crossed { damage }) => {
                Reply::Solved { mode, damage, script, shortest: false }
            }
            Ok(Verdict::Fell { hull, cell }) => Reply::Fell { mode, script, hull, cell },
            Err(error) => Reply::Unsolved { mode, error: SolveError::Droid(error) },
        })
    }
}
