//! Intcode: reading, assembling, disassembling, running and debugging programs.

pub mod asm;
pub mod debug;
pub mod disasm;
pub mod drive;
mod inputs;
pub mod limits;
pub mod program;
mod run;

pub use inputs::{Input, InputQueue, NumberReader};
pub use program::Program;
pub use run::{Console, Options, RunReport, run};
