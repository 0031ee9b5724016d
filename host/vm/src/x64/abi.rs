//! What compiled code and its caller agree on: the state that they share, and the registers.

/// The one argument of compiled code. It reads all of this, and writes from `pc` on.
#[repr(C)]
pub struct State {
    pub cells: *mut i64,
    pub cell_count: usize,
    /// A frame whose lowest cell is below this lies within the cells.
    pub frame_limit: usize,
    pub cell_flags: *const u8,
    pub entries: *const u32,
    pub pc: u64,
    pub base: i64,
    pub fuel: u64,
    /// 1 while `input` waits to be taken, and 0 otherwise.
    pub has_input: u64,
    pub input: i64,
    pub output: i64,
}

// What compiled code returns.
pub const DECLINED: i32 = 0;
pub const MISSING: i32 = 1;
pub const OUTPUT: i32 = 2;
pub const NEEDS_INPUT: i32 = 3;

/// Compiled code is entered with a base nearer to 0 than this, and declines to set one that is not.
pub const BASE_LIMIT: u64 = 1 << 61;
/// So few steps cannot overflow the base by small shifts, which therefore need no check.
pub const MAX_FUEL: u64 = 1 << 30;

// The registers that can point to a cell, by their numbers.
pub const SCRATCH: u8 = 1;
pub const CELLS: u8 = 6;
pub const FRAME: u8 = 3;

/// Emits instructions, with names for the registers. `rax` and `rcx` are for work in hand.
macro_rules! x64 {
    ($assembler:expr; $($instructions:tt)*) => {
        dynasmrt::dynasm!($assembler
            ; .arch x64
            ; .alias state, rdi
            ; .alias cells, rsi
            ; .alias cell_count, rdx
            ; .alias frame, rbx // the address of the cell at the base, if there is one
            ; .alias entries, rbp
            ; .alias frame_limit, r8
            ; .alias base, r9
            ; .alias fuel, r10
            ; .alias cell_flags, r11
            ; .alias code_start, r12
            ; .alias declined, r13 // the way out for a declined instruction
            ; $($instructions)*
        )
    };
}
pub(super) use x64;
