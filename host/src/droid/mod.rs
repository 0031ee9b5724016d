//! The droids that we make.
