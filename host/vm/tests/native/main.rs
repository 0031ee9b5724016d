//! The native memory against plain steps, and the work that its compiler must do.

#![cfg(target_arch = "x86_64")]

mod compiling;
mod differential;
mod scenario;
