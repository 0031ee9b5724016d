//! What the tests, fuzzers and benchmarks of several crates share. No product depends on it.

#![expect(missing_docs, clippy::missing_panics_doc, reason = "a panic here is a failed test")]

pub mod flash;
pub mod harness;
#[cfg(feature = "vm")]
pub mod scenario;
pub mod textbook;

/// The manual's examples in Rust, which run as tests.
#[cfg(all(doctest, feature = "vm"))]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
