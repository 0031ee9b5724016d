//! Reading what users give us, however they saved it.

mod encoding;
pub mod hulls;
pub mod intcode;
mod source;
pub mod stdin;

pub use source::{Place, Source};
