//! The Intcode machine and its parser, through their public interface.

mod differential;
mod engines;
mod instructions;
mod memories;
mod paged;
mod parser;
mod vm;
