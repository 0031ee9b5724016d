//! The two Advent of Code "day 21" puzzles, without `std`, an allocator or `unsafe`.
//!
//! | module | job |
//! |---|---|
//! | [`intcode`] | a checked Intcode machine and its parser |
//! | [`spring`] | springscript, and the solver that finds the shortest script for a droid |
//! | [`combat`] | fights in closed form, and the loadout optimiser |
//!
//! Two ideas run through all four. The caller supplies storage as borrowed slices, so the same
//! code serves a 16 KiB chip and a desktop. Long work takes a budget and can be resumed, which
//! gives limits, progress and cancelling without threads or callbacks.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

pub mod combat;
pub mod intcode;
pub mod spring;
