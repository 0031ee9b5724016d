//! The Intcode machine of Advent of Code 2019.
//!
//! ```
//! use day21_core::intcode::Vm;
//!
//! let mut vm: Vm<16> = "3,9,1002,9,2,9,4,9,99".parse()?; // doubles its input
//! vm.push(21)?;
//! assert_eq!(vm.next_output()?, Some(42));
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```
//!
//! Arithmetic is 64-bit and checked: whatever a program does, the worst outcome is a [`Fault`].
//!
//! A [`Vm`] is a queue of inputs in front of a [`Machine`], which runs on any [`Memory`] and stops
//! whenever it has something to say. Use that directly to choose where the cells are: a
//! [`CompactMemory`] takes half the RAM and is faster on a chip, and a [`PagedMemory`] leaves the
//! program in flash.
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
mod vm;

pub use fault::{Fault, FaultKind};
pub use instruction::{Instruction, Mode, Opcode};
pub use machine::Machine;
pub use memory::*;
pub use parse::*;
pub use seam::{Memory, MemoryFull};
pub use state::{Arithmetic, Registers, Stop};
pub use vm::{Vm, VmError};
