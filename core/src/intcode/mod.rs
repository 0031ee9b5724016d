//! The Intcode machine of Advent of Code 2019.
//!
//! A [`Machine`] runs on a [`Memory`] that the caller supplies and stops whenever it has something
//! to say. Arithmetic is 64-bit and checked: whatever a program does, the outcome is a [`Stop`] or
//! a [`Fault`].
//!
//! ```
//! use day21_core::intcode::{CompactMemory, Machine, Stop};
//!
//! let (mut cells, mut side) = ([0; 16], [0; 8]);
//! let mut machine = Machine::new(CompactMemory::new(&mut cells, &mut side));
//! machine.load([3, 9, 1002, 9, 2, 9, 4, 9, 99])?; // doubles its input
//!
//! let mut fuel = 1_000;
//! assert_eq!(machine.run(&mut fuel)?, Stop::NeedsInput);
//! machine.set_input(21);
//! assert_eq!(machine.run(&mut fuel)?, Stop::Output(42));
//! assert_eq!(machine.run(&mut fuel)?, Stop::Halted);
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

pub mod engine;
mod fault;
mod instruction;
mod machine;
mod memory;
mod parse;
mod seam;
mod state;
mod step;

pub use fault::{Fault, FaultKind};
pub use instruction::{Instruction, Mode, Opcode};
pub use machine::Machine;
#[doc(hidden)]
pub use memory::Pager;
pub use memory::{CompactMemory, PagedMemory, Program, WideMemory, paged_storage_for};
pub use parse::{ParseError, ParseErrorKind, Parser, parse};
pub use seam::{Memory, MemoryFull};
pub use state::{Arithmetic, Registers, Stop};
