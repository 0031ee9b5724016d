//! A board's behaviour, without its I/O.

mod computer;
mod console;
mod demo;
mod echo;
mod job;
mod keyboard;
mod narration;
mod outbox;
mod ram;
mod serve;
mod session;
mod store;

pub use ram::{Buffers, Ram};
pub use session::{Activity, Session};
pub use store::RamFlash;
