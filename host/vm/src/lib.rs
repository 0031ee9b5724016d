//! A fast Intcode machine for the desktop, with every check on.
//!
//! ```
//! use day21_vm::Vm;
//!
//! let mut vm: Vm = "3,9,1002,9,2,9,4,9,99".parse()?; // doubles its input
//! vm.push(21);
//! assert_eq!(vm.outputs()?, [42]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Vm`] runs until it has something to say or lacks an input, so a puzzle with many machines
//! needs no threads. For a fresh one, or to try another move, clone it:
//!
//! ```
//! # use day21_vm::Vm;
//! let fresh: Vm = "3,9,2,9,9,9,4,9,99".parse()?; // squares its input
//! for n in 1..=3 {
//!     let mut vm = fresh.clone();
//!     vm.push(n);
//!     assert_eq!(vm.next_output()?, Some(n * n));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Memory grows as it is needed, up to [a limit](Vm::set_memory_limit). Whatever a program does,
//! the worst outcome is a [`Fault`]. [`Vm::run`] takes a budget of steps, for one that may not end.
//!
//! On x86-64 and AArch64, a program that has run for a while is compiled to machine code, which
//! its clones share. Elsewhere `day21-core`'s direct engine runs it, with the same results.

mod cells;
mod interpret;
mod memory;
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", unix)))]
mod native;
#[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", unix))))]
mod no_native;
mod vm;

pub use day21_core::intcode::{Arithmetic, Fault, FaultKind, MemoryFull, Stop, VmError};

#[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", unix))))]
use self::no_native as native;
pub use self::{
    cells::Shortage,
    memory::{Engine, Statistics, VmMemory},
    native::check_native_support,
    vm::Vm,
};
