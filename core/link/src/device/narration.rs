//! A job's replies put in words, for the demo and the console. Each passage fits in the outbox.

use super::outbox::Outbox;
use crate::wire::{Purchase, Refusal, Reply};
use day21_core::{combat::puzzle, spring::SolveError};

/// Out of line, so that its stack frame is not there while the job works.
#[inline(never)]
pub(super) fn narrate(reply: &Reply, text: &mut Outbox) {
    match reply {
        &Reply::Loadouts { cheapest_win, costliest_loss } => {
            loadout("cheapest win", cheapest_win, text);
            loadout("costliest loss", costliest_loss, text);
        }
        Reply::Fell { mode, script, hull, cell } => {
            writeln!(text, "  {mode} fell: {}  {}", hull.with_fall(*cell), script.on_one_line());
        }
        Reply::Solved { mode, damage, script, .. } => {
            writeln!(text, "  {mode} script: {}", script.on_one_line());
            writeln!(text, "  {mode} hull damage: {damage}");
        }
        Reply::Refused(Refusal::NoRoom)
        | Reply::Unsolved { error: SolveError::ScratchFull, .. } => {
            text.put("  this board has too little memory for it\n");
        }
        Reply::Refused(_) => text.put("  the board's flash failed\n"),
        Reply::Unsolved { mode, error } => writeln!(text, "  {mode} failed: {error}"),
        _ => {}
    }
}

/// Whether the job that gave this reply has more to tell.
pub(super) const fn goes_on(reply: &Reply) -> bool {
    matches!(reply, Reply::Fell { .. } | Reply::Solved { .. })
}

fn loadout(title: &str, purchase: Option<Purchase>, text: &mut Outbox) {
    let Some(purchase) = purchase else { return writeln!(text, "  {title}: none") };
    write!(text, "  {title}: {} gold", purchase.total().cost);
    let mut separator = " for ";
    for name in purchase.items().filter_map(|item| puzzle::ITEM_NAMES.get(item)) {
        write!(text, "{separator}{name}");
        separator = ", ";
    }
    text.put("\n");
}
