//! The project's own droid.

/// The cells of a droid that needs no input file. It tries the puzzle's hulls, and touches no
/// address beyond its own length.
///
/// It is what `day21 spring droid` prints, and `day21 spring droid --source` shows its assembly.
#[expect(clippy::unreadable_literal, reason = "the file is Intcode as well as Rust")]
pub static BUILT_IN_DROID: &[i32] = &include!("built_in.intcode");

/// [`BUILT_IN_DROID`] as a puzzle input, for [`solve`](super::solve).
pub static BUILT_IN_DROID_TEXT: &str = include_str!("built_in.intcode");
