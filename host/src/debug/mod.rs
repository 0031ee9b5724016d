//! The Intcode debugger.
