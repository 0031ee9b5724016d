//! A board's behaviour, without its I/O.

mod computer;
mod console;
mod demo;
mod job;
mod keyboard;
mod narration;
mod outbox;
mod ram;
mod session;
mod store;

pub use ram::Ram;
pub use session::{Activity, Session};
