//! The Intcode machine and its parser, through their public interface.

mod differential;
mod harness;
mod instructions;
mod memories;
mod parser;
mod textbook;
