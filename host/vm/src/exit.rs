//! How compiled code hands back to its caller, on any processor.

/// Why compiled code stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "no code runs"))]
pub enum Exit {
    /// The next instruction needs a plain step.
    Declined,
    /// It jumped to an address for which it has no code.
    Missing,
    /// The next instruction waits for input.
    NeedsInput,
    /// The program produced this value.
    Output(i64),
}
