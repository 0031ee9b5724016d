//! What an Intcode program needs around it on the command line: its flags and the standard streams.

mod flags;
mod shell;
mod terminal;

pub use flags::{LimitFlags, RunFlags};
pub use shell::Shell;
pub use terminal::Terminal;
