//! The role-playing fight of Advent of Code 2015, day 21.
//!
//! [`solve`] answers the puzzle for a [`Boss`]:
//!
//! ```
//! use day21_core::combat;
//!
//! let answers = combat::solve("Hit Points: 109\nDamage: 8\nArmor: 2".parse()?);
//! let win = answers.cheapest_win.expect("this boss can be beaten");
//! assert_eq!(win.cost, 111);
//! assert!(win.items().eq(["Longsword", "Chainmail", "Defense +2"]));
//! # Ok::<(), combat::ParseError>(())
//! ```
//!
//! Under it is the [`Optimiser`], which takes any [`Shop`] and [`Goal`], and works in slices on
//! scratch space that you lend it:
//!
//! ```
//! use day21_core::combat::{Goal, Optimiser, Problem, puzzle};
//!
//! let mut scratch = [0; puzzle::SCRATCH_WORDS];
//! let mut optimiser = Optimiser::new(Problem::puzzle(puzzle::BUILT_IN_BOSS), &mut scratch);
//! optimiser.seek(Goal::CheapestWins(3))?;
//! while optimiser.run(&mut 1_000).is_pending() {
//!     // A board would see to its serial port here.
//! }
//! assert!(optimiser.loadouts().map(|win| win.total().cost).eq([111, 113, 113]));
//! # Ok::<(), day21_core::combat::ScratchTooSmall>(())
//! ```
//!
//! A [`Duel`] decides one fight in closed form, and a [`Parser`] reads a boss a byte at a time.

mod answers;
mod duel;
mod optimiser;
mod parse;
pub mod puzzle;
mod shop;
mod stat;

pub use answers::{Answer, Answers, solve};
pub use duel::{Boss, Duel};
pub use optimiser::{Goal, Loadout, Optimiser, Problem, ScratchTooSmall};
pub use parse::{ParseError, ParseErrorKind, Parser};
pub use shop::{Item, Shop, ShopError, Slot, Total};
pub use stat::Stat;
