//! How a job ended.

/// How a job ended. The numbers are the command line's exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// The job is done.
    Done = 0,
    /// The answer is no.
    No = 1,
    /// Bad usage, or an input that cannot be read.
    BadInput = 2,
    /// The Intcode program faulted or reached a limit.
    Fault = 3,
    /// The board or its link failed.
    Board = 4,
}
