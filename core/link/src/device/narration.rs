//! A job's replies put in words, for the demo and the console. Each passage fits in the outbox.

use core::fmt;

use super::outbox::Outbox;
use crate::wire::{Purchase, Refusal, Reply};
use day21_core::{
    combat::puzzle,
    spring::{Script, SolveError},
};

/// Out of line, so that its stack frame is not there while the job works.
#[inline(never)]
pub(super) fn narrate(reply: &Reply, text: &mut Outbox) {
    match reply {
        &Reply::Loadouts { cheapest_win, costliest_loss } => {
            loadout("cheapest win", cheapest_win, text);
            loadout("costliest loss", costliest_loss, text);
        }
        Reply::Fell { mode, script, hull, cell } => {
            write!(text, "  {} fell: {}  ", mode.name(), hull.with_fall(*cell));
            lines(script, text);
        }
        Reply::Solved { mode, damage, script, .. } => {
            write!(text, "  {} script: ", mode.name());
            lines(script, text);
            writeln!(text, "  {} hull damage: {damage}", mode.name());
        }
        Reply::Refused(Refusal::NoRoom)
        | Reply::Unsolved { error: SolveError::ScratchFull, .. } => {
            text.put("  this board has too little memory for it\n");
        }
        Reply::Refused(_) => text.put("  the board's flash failed\n"),
        Reply::Unsolved { mode, error } => writeln!(text, "  {} failed: {error}", mode.name()),
        _ => {}
    }
}

/// Whether the job that gave this reply has more to tell.
pub(super) const fn goes_on(reply: &Reply) -> bool {
    matches!(reply, Reply::Fell { .. } | Reply::Solved { .. })
}

fn loadout(title: &str, purchase: Option<Purchase>, text: &mut Outbox) {
    let Some(purchase) = purchase else { return writeln!(text, "  {title}: none") };
    write!(text, "  {title}: {} gold for ", purchase.total().cost);
    list(purchase.items().filter_map(|item| puzzle::ITEM_NAMES.get(item)), text);
}

fn lines(script: &Script, text: &mut Outbox) {
    if script.lines().is_empty() {
        text.put("(no lines)");
    }
    list(script.lines().iter(), text);
}

fn list(items: impl Iterator<Item = impl fmt::Display>, text: &mut Outbox) {
    let mut separator = "";
    for item in items {
        write!(text, "{separator}{item}");
        separator = ", ";
    }
    text.put("\n");
}
