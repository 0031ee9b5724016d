//! What an Intcode program needs around it on a desktop: its flags, storage, input and output.

mod flags;
mod inputs;
mod printer;
mod storage;

pub use flags::{RunFlags, input_exhausted, step_limit};
pub use inputs::Inputs;
pub use printer::Printer;
pub use storage::Storage;
