//! The role-playing fight of Advent of Code 2015, day 21, for any shop.
//!
//! A [`Duel`] decides one fight in closed form. The [`Optimiser`] finds the loadouts that a [`Goal`]
//! asks for, exactly, on scratch space that the caller supplies. A [`Parser`] reads a [`Boss`].
//!
//! ```
//! use day21_core::combat::{Goal, Optimiser, Problem, puzzle};
//!
//! let mut scratch = [0; puzzle::SCRATCH_WORDS];
//! let mut optimiser = Optimiser::new(Problem::puzzle(puzzle::BUILT_IN_BOSS), &mut scratch);
//! optimiser.seek(Goal::CheapestWins(1))?;
//! while optimiser.run(&mut 1_000).is_pending() {
//!     // A board would see to its serial port here.
//! }
//! let win = optimiser.loadouts().next().expect("this boss can be beaten");
//! assert_eq!(win.total().cost, 111);
//! assert!(win.items().map(|item| puzzle::ITEM_NAMES[item]).eq(["Longsword", "Chainmail", "Defense +2"]));
//! # Ok::<(), day21_core::combat::ScratchTooSmall>(())
//! ```

mod duel;
mod optimiser;
mod parse;
pub mod puzzle;
mod shop;

pub use duel::{Boss, Duel};
pub use optimiser::{Goal, Loadout, Optimiser, Problem, ScratchTooSmall};
pub use parse::{ParseError, ParseErrorKind, Parser, Stat};
pub use shop::{Item, Shop, ShopError, Slot, Total};
