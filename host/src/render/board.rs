//! Moved to `board`.
