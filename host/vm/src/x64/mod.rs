//! The x86-64 back end.

#![expect(
    clippy::useless_conversion,
    clippy::used_underscore_binding,
    reason = "the assembler's macro writes these for a register chosen at run time"
)]

mod abi;
mod code;
mod emit;
mod operand;

pub use code::Code;
