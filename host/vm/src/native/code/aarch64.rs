//! The AArch64 back end, for Linux and macOS.
//!
//! The code is a leaf that uses only `x0` to `x15`, which its caller saves. So it needs no stack,
//! and leaves alone `x18`, which belongs to the platform. A constant or a displacement that does
//! not fit in its instruction is first built in a register.

#![allow(
    clippy::cast_lossless,
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    clippy::unnecessary_semicolon,
    clippy::useless_conversion,
    clippy::used_underscore_binding,
    reason = "the assembler's macro writes these"
)]

use dynasmrt::{
    DynamicLabel as Label, DynasmApi, DynasmLabelApi, VecAssembler, aarch64::Aarch64Relocation,
};

use super::{
    processor::{Cell, Condition, Processor, Value, flag_masks},
    state::{Reason, offset},
};
use crate::native::{
    assumptions::COPIED_INTO_CODE,
    plan::{Operation, StackFrame},
};

// The registers that are also chosen at run time, by number.
const ACCUMULATOR: u8 = 1;
const ADDRESS: u8 = 2;
const OPERAND: u8 = 3;
const SCRATCH: u8 = 4;
const CELLS: u8 = 5;
const FRAME: u8 = 6;
const BASE: u8 = 7;

macro_rules! field {
    ($name:ident) => {
        u32::from(offset!($name))
    };
}

/// Emits instructions, with names for the registers.
macro_rules! arm {
    ($assembler:expr; $($instructions:tt)*) => {
        dynasmrt::dynasm!($assembler
            ; .arch aarch64
            ; .alias state, x0
            ; .alias accumulator, x1
            ; .alias address, x2
            ; .alias operand, x3
            ; .alias scratch, x4
            ; .alias cells, x5
            ; .alias frame, x6 // the address of the cell at the base, if there is one
            ; .alias base, x7
            ; .alias cell_count, x8
            ; .alias frame_limit, x9
            ; .alias fuel, x10
            ; .alias cell_flags, x11
            ; .alias entries, x12
            ; .alias code, x13
            ; .alias next_output, x14
            ; .alias outputs_end, x15
            ; $($instructions)*
        )
    };
}

/// Emits a load or a store of a register, in the shortest form that reaches the cell.
macro_rules! reach {
    ($self:ident; $scaled:ident / $unscaled:ident $register:expr, $cell:expr) => {{
        let (pointer, cells) = match $cell {
            Cell::Fixed(address) => (CELLS, address),
            Cell::InFrame(offset) => (FRAME, offset),
            Cell::Computed => (ADDRESS, 0),
        };
        let bytes = 8 * cells;
        match cells {
            0..4096 => arm!($self.out; $scaled X($register), [XSP(pointer), #bytes.cast_unsigned()]),
            -32..0 => arm!($self.out; $unscaled X($register), [XSP(pointer), #bytes]),
            _ => {
                $self.build(SCRATCH, bytes.into());
                arm!($self.out; $scaled X($register), [XSP(pointer), scratch]);
            }
        }
    }};
}

/// A condition, by its number in an instruction. Flipping the lowest bit gives its opposite.
#[derive(Clone, Copy)]
enum When {
    Equal = 0,
    NotEqual = 1,
    /// Without a sign, to which a negative address is too large as well.
    NotBelow = 2,
    Below = 3,
    Overflow = 6,
    NotLess = 10,
    Less = 11,
}

pub struct Aarch64 {
    out: VecAssembler<Aarch64Relocation>,
    ways_out: [Label; 4],
    /// A conditional jump reaches 1 MiB, and any other 128.
    has_long_jumps: bool,
}

impl Aarch64 {
    fn branch(&mut self, when: When, to: Label) {
        if self.has_long_jumps {
            // `b.cond` over the next instruction, on the opposite condition.
            self.out.push_u32(0x5400_0040 | (when as u32 ^ 1));
            return self.jump(to);
        }
        match when {
            When::Equal => arm!(self.out; b.eq =>to),
            When::NotEqual => arm!(self.out; b.ne =>to),
            When::NotBelow => arm!(self.out; b.hs =>to),
            When::Below => arm!(self.out; b.lo =>to),
            When::Overflow => arm!(self.out; b.vs =>to),
            When::NotLess => arm!(self.out; b.ge =>to),
            When::Less => arm!(self.out; b.lt =>to),
        }
    }

    /// Builds a constant, 16 bits at a time. It keeps the last comparison.
    fn build(&mut self, register: u8, value: i64) {
        let part = |shift: u32| u32::try_from(value >> shift & 0xFFFF).unwrap_or(0);
        let filler = if value < 0 {
            arm!(self.out; movn X(register), #part(0) ^ 0xFFFF);
            0xFFFF
        } else {
            arm!(self.out; movz X(register), #part(0));
            0
        };
        for shift in [16, 32, 48].into_iter().filter(|&shift| part(shift) != filler) {
            arm!(self.out; movk X(register), #part(shift), lsl #shift);
        }
    }

    /// The register that has a value, which is `spare` unless it is the accumulator.
    fn fetch(&mut self, value: Value, spare: u8) -> u8 {
        match value {
            Value::Accumulator => return ACCUMULATOR,
            Value::Constant(value) => self.build(spare, value.into()),
            Value::In(cell) => reach!(self; ldr / ldur spare, cell),
        }
        spare
    }

    /// `to = from + value`, which is also a comparison of `from` with its negative.
    fn add(&mut self, to: u8, from: u8, value: Value) {
        match value {
            Value::Constant(by @ 0..4096) => {
                arm!(self.out; adds X(to), XSP(from), #by.unsigned_abs());
            }
            Value::Constant(by @ -4095..0) => {
                arm!(self.out; subs X(to), XSP(from), #by.unsigned_abs());
            }
            _ => {
                let by = self.fetch(value, OPERAND);
                arm!(self.out; adds X(to), X(from), X(by));
            }
        }
    }

    fn compare_register(&mut self, register: u8, with: Value) {
        if let Value::Constant(with @ 0..4096) = with {
            arm!(self.out; cmp XSP(register), #with.unsigned_abs());
        } else {
            let with = self.fetch(with, OPERAND);
            arm!(self.out; cmp X(register), X(with));
        }
    }
}

impl Processor for Aarch64 {
    type Relocation = Aarch64Relocation;

    fn new(mut out: VecAssembler<Aarch64Relocation>, has_long_jumps: bool) -> Self {
        let end = out.new_dynamic_label();
        let ways_out = Reason::ALL.map(|reason| {
            let label = out.new_dynamic_label();
            arm!(out; =>label; movz scratch, #reason as u32; b =>end);
            label
        });
        arm!(out
            ; =>end
            ; str accumulator, [state, #field!(pc)]
            ; str base, [state, #field!(base)]
            ; str fuel, [state, #field!(fuel)]
            ; str next_output, [state, #field!(next_output)]
            ; mov x0, scratch
            ; ret
        );
        Self { out, ways_out, has_long_jumps }
    }

    fn out(&mut self) -> &mut VecAssembler<Aarch64Relocation> {
        &mut self.out
    }

    fn enter(&mut self) {
        arm!(self.out
            ; ldr cells, [state, #field!(cells)]
            ; ldr cell_count, [state, #field!(cell_count)]
            ; ldr cell_flags, [state, #field!(cell_flags)]
            ; ldr frame_limit, [state, #field!(frame_limit)]
            ; ldr entries, [state, #field!(entries)]
            ; ldr code, [state, #field!(code)]
            ; ldr base, [state, #field!(base)]
            ; ldr fuel, [state, #field!(fuel)]
            ; ldr next_output, [state, #field!(next_output)]
            ; ldr outputs_end, [state, #field!(outputs_end)]
            ; ldr frame, [state, #field!(stack_origin)]; add frame, frame, base, lsl #3
            ; ldr accumulator, [state, #field!(pc)]
        );
    }

    fn leave(&mut self, reason: Reason) {
        self.jump(self.ways_out[reason as usize]);
    }

    fn jump(&mut self, to: Label) {
        arm!(self.out; b =>to);
    }

    fn jump_if(&mut self, condition: Condition, to: Label) {
        let when = match condition {
            Condition::Equal => When::Equal,
            Condition::NotEqual => When::NotEqual,
            Condition::Less => When::Less,
            Condition::NotLess => When::NotLess,
        };
        self.branch(when, to);
    }

    fn dispatch(&mut self, length: i32, beyond_table: Label) {
        self.compare(Value::Constant(length));
        self.branch(When::NotBelow, beyond_table);
        arm!(self.out; ldr w4, [entries, accumulator, lsl #2]; add scratch, scratch, code; br scratch);
    }

    fn pay_fuel(&mut self, steps: u8, too_little: Label) {
        arm!(self.out; subs fuel, fuel, #u32::from(steps));
        self.branch(When::Below, too_little);
    }

    fn refund_fuel(&mut self, steps: u8) {
        arm!(self.out; add fuel, fuel, #u32::from(steps));
    }

    fn load(&mut self, value: Value) {
        self.fetch(value, ACCUMULATOR);
    }

    fn store(&mut self, to: Cell, constant: Option<i32>) {
        let register = self.fetch(constant.map_or(Value::Accumulator, Value::Constant), OPERAND);
        reach!(self; str / stur register, to);
    }

    fn compare(&mut self, with: Value) {
        self.compare_register(ACCUMULATOR, with);
    }

    fn compute(&mut self, operation: Operation, with: Value, on_overflow: Option<Label>) {
        match operation {
            Operation::Move => {}
            Operation::Add => {
                self.add(ACCUMULATOR, ACCUMULATOR, with);
                if let Some(overflow) = on_overflow {
                    self.branch(When::Overflow, overflow);
                }
            }
            Operation::Multiply => {
                let by = self.fetch(with, OPERAND);
                arm!(self.out
                    ; smulh scratch, accumulator, X(by); mul accumulator, accumulator, X(by)
                );
                if let Some(overflow) = on_overflow {
                    // A product fits if its high half only repeats the sign of its low half.
                    arm!(self.out; cmp scratch, accumulator, asr #63);
                    self.branch(When::NotEqual, overflow);
                }
            }
            Operation::LessThan => {
                self.compare(with);
                arm!(self.out; cset accumulator, lt);
            }
            Operation::Equals => {
                self.compare(with);
                arm!(self.out; cset accumulator, eq);
            }
        }
    }

    fn check_frame(&mut self, checked: StackFrame, is_in_window: bool, failed: Label) {
        self.add(ACCUMULATOR, BASE, Value::Constant(checked.lowest().unwrap_or(0)));
        if is_in_window {
            arm!(self.out
                ; ldr scratch, [state, #field!(window_start)]; sub accumulator, accumulator, scratch
            );
        }
        arm!(self.out; cmp accumulator, frame_limit);
        self.branch(When::NotBelow, failed);
        for (first, mask) in flag_masks(checked).filter(|_| !is_in_window) {
            self.build(OPERAND, mask);
            arm!(self.out
                ; add scratch, cell_flags, base; ldur scratch, [scratch, #first]
                ; tst scratch, operand
            );
            self.branch(When::NotEqual, failed);
        }
    }

    fn shift_base(&mut self, by: i32) {
        self.add(BASE, BASE, Value::Constant(by));
        self.add(FRAME, FRAME, Value::Constant(8 * by));
    }

    fn adjust_base(&mut self, too_far: Label) {
        // The sum is within the limit, and has not wrapped, if its top three bits are the same.
        arm!(self.out
            ; add accumulator, accumulator, base
            ; asr scratch, accumulator, #61; cmp scratch, accumulator, asr #63
        );
        self.branch(When::NotEqual, too_far);
        arm!(self.out
            ; mov base, accumulator
            ; ldr frame, [state, #field!(stack_origin)]; add frame, frame, base, lsl #3
        );
    }

    fn load_address(&mut self, value: Value, is_offset: bool) {
        if is_offset {
            self.add(ADDRESS, BASE, value);
        } else if self.fetch(value, ADDRESS) == ACCUMULATOR {
            arm!(self.out; mov address, accumulator);
        }
    }

    fn check_dense(&mut self, not_dense: Label) {
        arm!(self.out; cmp address, cell_count);
        self.branch(When::NotBelow, not_dense);
    }

    fn check_writable(&mut self, copied_end: i32, copied: Label) {
        let above_code = self.out.new_dynamic_label();
        self.compare_register(ADDRESS, Value::Constant(copied_end));
        arm!(self.out
            ; b.hs =>above_code
            ; ldrb w4, [cell_flags, address]; tst w4, #u32::from(COPIED_INTO_CODE)
        );
        self.branch(When::NotEqual, copied);
        arm!(self.out; =>above_code);
    }

    fn point_to_dense(&mut self) {
        arm!(self.out; add address, cells, address, lsl #3);
    }

    fn point_to_window(&mut self, outside: Label) {
        arm!(self.out
            ; ldr scratch, [state, #field!(window_start)]; sub address, address, scratch
            ; ldr scratch, [state, #field!(window_length)]; cmp address, scratch
        );
        self.branch(When::NotBelow, outside);
        arm!(self.out; ldr scratch, [state, #field!(window)]; add address, scratch, address, lsl #3);
    }

    fn input(&mut self, none_waits: Label) {
        arm!(self.out
            ; ldr operand, [state, #field!(next_input)]
            ; ldr scratch, [state, #field!(inputs_end)]; cmp operand, scratch
        );
        self.branch(When::NotBelow, none_waits);
        arm!(self.out; ldr accumulator, [operand], #8; str operand, [state, #field!(next_input)]);
    }

    fn output(&mut self, no_room: Label) {
        arm!(self.out; cmp next_output, outputs_end);
        self.branch(When::NotBelow, no_room);
        arm!(self.out; str accumulator, [next_output], #8);
    }

    fn hold_output(&mut self) {
        arm!(self.out; str accumulator, [state, #field!(last_output)]);
    }
}
