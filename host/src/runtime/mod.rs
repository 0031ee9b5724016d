//! What an Intcode program needs around it on a desktop: its flags, storage, input and output.

mod flags;
mod inputs;
mod limits;
mod printer;
mod storage;

pub use flags::RunFlags;
pub use inputs::Inputs;
pub use limits::{input_exhausted, load, memory_limit, step_limit};
pub use printer::Printer;
pub use storage::Storage;
