//! The project's own droid.

/// The cells of a droid that needs no input file.
pub static BUILT_IN_DROID: &[i32] = &[];
