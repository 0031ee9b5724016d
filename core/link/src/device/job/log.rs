//! A job's news, for a probe.

use crate::wire::{Purchase, Reply, RunState};

/// Out of line, so that its stack frame is not there while the job works.
#[inline(never)]
pub(super) fn news(reply: &Reply) {
    match reply {
        Reply::Ran { state: RunState::Running | RunState::NeedsInput, .. } => {}
        Reply::Ran { state, steps, .. } => log!(info, "run: {} after {=u64} steps", state, steps),
        Reply::Loadouts { cheapest_win, costliest_loss } => {
            let cost = |purchase: &Option<Purchase>| purchase.map(|it| it.total().cost);
            let (win, loss) = (cost(cheapest_win), cost(costliest_loss));
            log!(info, "boss: cheapest win {}, costliest loss {}", win, loss);
        }
        Reply::Fell { mode, hull, cell, .. } => {
            log!(debug, "droid: {} fell at cell {=u8} of {}", mode, cell, hull);
        }
        Reply::Solved { mode, damage, .. } => log!(info, "droid: {} damage {=i64}", mode, damage),
        Reply::Unsolved { mode, error } => log!(warn, "droid: {} failed: {}", mode, error),
        Reply::Refused(why) => log!(error, "the job failed: {}", why),
        _ => {}
    }
}
