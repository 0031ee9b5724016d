//! What compiled code and its caller agree on.

/// The one argument of compiled code. It reads all of this, and writes from `pc` on.
#[repr(C)]
pub struct State {
    pub cells: *mut i64,
    pub cell_count: usize,
    pub cell_flags: *const u8,
    /// Where cell 0 would be, if the cells that hold the stack went back that far.
    pub stack_origin: *mut i64,
    /// A frame lies within those cells if its lowest is less than this far from their start.
    pub frame_limit: usize,
    pub window: *mut i64,
    pub window_start: u64,
    pub window_length: usize,
    /// For each address, the offset of its block from `code`.
    pub entries: *const u32,
    pub code: *const u8,
    pub inputs_end: *const i64,
    pub outputs_end: *mut i64,
    pub pc: u64,
    pub base: i64,
    pub fuel: u64,
    pub next_input: *const i64,
    pub next_output: *mut i64,
    /// The output for which there was no room.
    pub last_output: i64,
}

/// The offset of a field of the [`State`].
macro_rules! offset {
    ($name:ident) => {
        u8::try_from(std::mem::offset_of!(super::state::State, $name)).expect("the state is small")
    };
}
pub(super) use offset;

/// Why compiled code stopped. It returns one of these as a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    /// Its way out comes first, so that an entry of 0 leads there.
    Missing = 0,
    Declined = 1,
    NeedsInput = 2,
    Output = 3,
}

impl Reason {
    pub const ALL: [Self; 4] = [Self::Missing, Self::Declined, Self::NeedsInput, Self::Output];
}

/// Compiled code is entered with a base nearer to 0 than this, and declines to set one that is not.
pub const BASE_LIMIT: u64 = 1 << 61;
/// So few steps cannot overflow the base by small shifts, which therefore need no check.
pub const MAX_FUEL: u64 = 1 << 30;
