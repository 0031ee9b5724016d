//! The Intcode assembler.
