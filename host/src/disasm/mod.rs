//! The Intcode disassembler.
