pub use crate::board::run_on_board;
