//! What a back end must spell: the instructions of a small accumulator machine.
//!
//! Values pass through the *accumulator*. A computed address is built in the *address register*,
//! checked, and turned into a pointer there. Neither is changed by a method that does not say so.

use dynasmrt::{DynamicLabel as Label, VecAssembler, relocations::Relocation};

use super::state::Reason;
use crate::native::{
    assumptions::COPIED_INTO_CODE,
    plan::{Operation, StackFrame},
};

/// A cell that is known to be safe to reach.
#[derive(Clone, Copy)]
pub enum Cell {
    /// At this address among the dense cells.
    Fixed(i32),
    /// At this offset from the base, in a frame that has been checked.
    InFrame(i32),
    /// Where the address register points.
    Computed,
}

/// A value that an instruction can name.
#[derive(Clone, Copy)]
pub enum Value {
    Constant(i32),
    Accumulator,
    In(Cell),
}

/// What the last comparison showed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Condition {
    Equal,
    NotEqual,
    Less,
    NotLess,
}

/// A back end. A method that may jump to a label leaves the last comparison unknown.
pub trait Processor {
    type Relocation: Relocation;

    /// Starts with a way out for each [`Reason`], in order. Unless `has_long_jumps`, a conditional
    /// jump may have a limited range.
    fn new(out: VecAssembler<Self::Relocation>, has_long_jumps: bool) -> Self;
    fn out(&mut self) -> &mut VecAssembler<Self::Relocation>;
    /// The start of the function. It loads the registers, and puts `pc` in the accumulator.
    fn enter(&mut self);
    /// Returns, with the next instruction's address in the accumulator.
    fn leave(&mut self, reason: Reason);

    fn jump(&mut self, to: Label);
    fn jump_if(&mut self, condition: Condition, to: Label);
    /// Goes to the block for the address in the accumulator, in a table of this many entries.
    fn dispatch(&mut self, entries: i32, beyond_table: Label);
    /// Takes the fuel even if there is too little.
    fn pay_fuel(&mut self, steps: u8, too_little: Label);
    fn refund_fuel(&mut self, steps: u8);

    /// Puts a value in the accumulator.
    fn load(&mut self, value: Value);
    /// Writes the accumulator, or a constant. It keeps the last comparison.
    fn store(&mut self, to: Cell, constant: Option<i32>);
    /// Compares the accumulator with a value.
    fn compare(&mut self, with: Value);
    /// Replaces the accumulator with its result. A comparison also stays the last one.
    fn compute(&mut self, operation: Operation, with: Value, on_overflow: Option<Label>);

    /// Checks that a frame lies within the stack's cells, and writes no cell that is copied into
    /// code. It spoils the accumulator.
    fn check_frame(&mut self, frame: StackFrame, is_in_window: bool, failed: Label);
    fn shift_base(&mut self, by: i32);
    /// Adds the accumulator to the base, unless that would pass `BASE_LIMIT`.
    fn adjust_base(&mut self, too_far: Label);

    /// Puts a value in the address register, with the base added if it is an offset.
    fn load_address(&mut self, value: Value, is_offset: bool);
    fn check_dense(&mut self, not_dense: Label);
    /// Checks that the dense cell at the address is not copied. None from `copied_end` on is.
    fn check_writable(&mut self, copied_end: i32, copied: Label);
    fn point_to_dense(&mut self);
    fn point_to_window(&mut self, outside: Label);

    /// Takes the next input into the accumulator.
    fn input(&mut self, none_waits: Label);
    /// Adds the accumulator to the outputs.
    fn output(&mut self, no_room: Label);
    /// Saves the accumulator as the output for which there was no room.
    fn hold_output(&mut self);
}

/// For each group of cells that a frame writes: the offset of the first, and the bits to test in
/// the eight bytes of flags from there.
pub fn flag_masks(frame: StackFrame) -> impl Iterator<Item = (i32, i64)> {
    frame.written_groups().map(|(first, group)| {
        (first, i64::from_le_bytes(std::array::from_fn(|n| (group >> n & 1) * COPIED_INTO_CODE)))
    })
}
