pub use crate::board::run_solver;
