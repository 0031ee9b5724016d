//! The debugger, which goes backward by checkpoint and replay.
//!
//! A program is deterministic, so any earlier state can be had again from a checkpoint before it,
//! the inputs that followed, and the user's edits. To go from step 200,000 back to step 199,999,
//! it restores the checkpoint at 196,608 and runs 3,391 steps.
//!
//! From the bottom up: `journal` takes memory back to a checkpoint, `timeline` moves a machine to
//! any step, `navigator` decides where each move ends, and a [`Session`] answers each [`Command`]
//! with a [`Reply`].

mod address;
mod calls;
mod command;
mod history;
mod journal;
mod listing;
mod navigator;
mod points;
mod record;
mod reply;
mod session;
mod timeline;

pub use address::Address;
pub use command::Command;
pub use journal::Write;
pub use listing::{ListedLine, Listing, SourceLine};
pub use points::{Change, Points, Watch};
pub use reply::{BacktraceEntry, Move, Pause, Position, ProfileRow, Reply, State, Writer};
pub use session::Session;
