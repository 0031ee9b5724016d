//! The two Advent of Code "day 21" puzzles, without `std`, an allocator, `unsafe` or a way to panic.
//!
//! Each puzzle is one call:
//!
//! ```
//! use day21_core::{combat, spring};
//!
//! let droid = spring::solve(spring::BUILT_IN_DROID_TEXT)?; // or `include_str!("input.txt")`
//! println!("{} and {}", droid.walk.damage, droid.run.damage);
//!
//! let fight = combat::solve("Hit Points: 109\nDamage: 8\nArmor: 2".parse()?);
//! println!("{fight}");
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```
//!
//! Any other Intcode program runs on a machine of a size that you choose:
//!
//! ```
//! let mut vm: day21_core::intcode::Vm<16> = "3,9,1002,9,2,9,4,9,99".parse()?;
//! vm.push(21)?;
//! assert_eq!(vm.next_output()?, Some(42));
//! # Ok::<(), day21_core::intcode::VmError>(())
//! ```
//!
//! Those own their storage. Underneath, each module has forms that borrow it, so that the same code
//! serves a 4 KiB chip and a desktop, and that work on a budget and can be resumed.
//!
//! | module | job |
//! |---|---|
//! | [`intcode`] | a checked Intcode machine, its memories and its parser |
//! | [`spring`] | springscript, and the solver that finds the shortest script for a droid |
//! | [`combat`] | fights in closed form, and the loadout optimiser |
//!
//! The feature `defmt` makes every result, event and error loggable. `day21-vm` is the faster
//! machine for a desktop, and `day21-link` puts all this behind a board's serial port.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

pub mod combat;
pub mod intcode;
pub mod spring;
