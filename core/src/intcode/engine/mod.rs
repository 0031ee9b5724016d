//! How cells are run quickly, and how a memory of your own can do the same.
//!
//! An engine belongs to its memory, so that no write can pass by the code that it has cached. The
//! machine reaches it through [`Memory::run_fast`](super::Memory::run_fast), with a [`Run`]. The
//! engine runs the common instructions and stops before any other, which the machine then runs by
//! a plain step. So faults are defined once, and an engine may decline whatever it likes.
//!
//! Most memories need no engine of their own: they lend their [`Cells`] to [`run_direct`].
//!
//! ```
//! use day21_core::intcode::engine::{Run, run_direct};
//! use day21_core::intcode::{Machine, Memory, MemoryFull, Stop};
//!
//! struct Array([i64; 16]);
//!
//! impl Memory for Array {
//!     fn read(&self, address: u64) -> i64 {
//!         usize::try_from(address).ok().and_then(|at| self.0.get(at)).map_or(0, |&cell| cell)
//!     }
//!
//!     fn write(&mut self, address: u64, value: i64) -> Result<(), MemoryFull> {
//!         let cell = usize::try_from(address).ok().and_then(|at| self.0.get_mut(at));
//!         cell.map(|cell| *cell = value).ok_or(MemoryFull)
//!     }
//!
//!     fn clear(&mut self) {
//!         self.0.fill(0);
//!     }
//!
//!     fn run_fast(&mut self, run: &mut Run) -> Option<Stop> {
//!         run_direct(&mut self.0[..], run);
//!         None
//!     }
//! }
//!
//! let mut machine = Machine::new(Array([0; 16]));
//! machine.load([1001, 8, -1, 8, 1005, 8, 0, 99, 1_000])?; // counts down
//! assert_eq!(machine.run(&mut 3_000)?, Stop::Halted);
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

mod cells;
mod direct;

pub use cells::{Cell, Cells, WIDE};
pub use direct::run_direct;

pub use super::state::Run;
