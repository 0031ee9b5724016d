//! The debugger.
//!
//! A program is deterministic, so any earlier state can be had again from a checkpoint before it,
//! the inputs that followed, and the user's edits. Going backward is going forward from there.
//!
//! From the bottom up: `journal` takes memory back to a checkpoint, `timeline` moves a machine to
//! any step, and `session` gives the commands their meaning.

mod command;
mod journal;
mod points;
mod reply;
mod session;
mod timeline;
mod view;

pub use command::Command;
pub use reply::Reply;
pub use session::{Console, Session};
pub use timeline::Timeline;
