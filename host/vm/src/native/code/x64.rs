//! The x86-64 back end. `rax` is the accumulator, and `rcx` the address register.

#![expect(
    clippy::useless_conversion,
    clippy::used_underscore_binding,
    reason = "the assembler's macro writes these for a register chosen at run time"
)]

use dynasmrt::{
    DynamicLabel as Label, DynasmApi, DynasmLabelApi, VecAssembler, x64::X64Relocation,
};

use super::{
    processor::{Cell, Condition, Processor, Value, flag_masks},
    state::{Reason, offset},
};
use crate::native::{
    assumptions::COPIED_INTO_CODE,
    plan::{Operation, StackFrame},
};

macro_rules! field {
    ($name:ident) => {
        i32::from(offset!($name))
    };
}

/// Emits instructions, with names for the registers.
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
            ; .alias code, r12
            ; .alias declined, r13 // the commonest way out, which makes each stub shorter
            ; .alias next_output, r14
            ; $($instructions)*
        )
    };
}

/// Emits `$instruction $register, value`.
macro_rules! with_value {
    ($assembler:expr; $instruction:ident $register:ident, $value:expr) => {
        match $value {
            Value::Constant(value) => x64!($assembler; $instruction $register, value),
            Value::Accumulator => x64!($assembler; $instruction $register, rax),
            Value::In(cell) => {
                let (pointer, at) = locate(cell);
                x64!($assembler; $instruction $register, [Rq(pointer) + at]);
            }
        }
    };
}

/// The number of the register that points to a cell, and the displacement.
fn locate(cell: Cell) -> (u8, i32) {
    const RCX: u8 = 1;
    const FRAME: u8 = 3;
    const CELLS: u8 = 6;
    match cell {
        Cell::Fixed(address) => (CELLS, 8 * address),
        Cell::InFrame(offset) => (FRAME, 8 * offset),
        Cell::Computed => (RCX, 0),
    }
}

fn byte(offset: i32) -> i8 {
    offset.try_into().expect("a frame's offsets are small")
}

pub struct X64 {
    out: VecAssembler<X64Relocation>,
    ways_out: [Label; 4],
}

impl Processor for X64 {
    type Relocation = X64Relocation;

    fn new(mut out: VecAssembler<X64Relocation>, _: bool) -> Self {
        let end = out.new_dynamic_label();
        let ways_out = Reason::ALL.map(|reason| {
            let label = out.new_dynamic_label();
            x64!(out; =>label; mov ecx, reason as i32; jmp =>end);
            label
        });
        x64!(out
            ; =>end
            ; mov [state + field!(pc)], rax
            ; mov [state + field!(base)], base
            ; mov [state + field!(fuel)], fuel
            ; mov [state + field!(next_output)], next_output
            ; mov eax, ecx
            ; pop r14; pop r13; pop r12; pop rbp; pop rbx
            ; ret
        );
        Self { out, ways_out }
    }

    fn out(&mut self) -> &mut VecAssembler<X64Relocation> {
        &mut self.out
    }

    fn enter(&mut self) {
        x64!(self.out
            ; push rbx; push rbp; push r12; push r13; push r14
            ; mov cells, [state + field!(cells)]
            ; mov cell_count, [state + field!(cell_count)]
            ; mov cell_flags, [state + field!(cell_flags)]
            ; mov frame_limit, [state + field!(frame_limit)]
            ; mov entries, [state + field!(entries)]
            ; mov code, [state + field!(code)]
            ; mov base, [state + field!(base)]
            ; mov fuel, [state + field!(fuel)]
            ; mov next_output, [state + field!(next_output)]
            ; mov frame, [state + field!(stack_origin)]; lea frame, [frame + base * 8]
            ; lea declined, [=>self.ways_out[Reason::Declined as usize]]
            ; mov rax, [state + field!(pc)]
        );
    }

    fn leave(&mut self, reason: Reason) {
        match reason {
            Reason::Declined => x64!(self.out; jmp declined),
            _ => self.jump(self.ways_out[reason as usize]),
        }
    }

    fn jump(&mut self, to: Label) {
        x64!(self.out; jmp =>to);
    }

    fn jump_if(&mut self, condition: Condition, to: Label) {
        match condition {
            Condition::Equal => x64!(self.out; je =>to),
            Condition::NotEqual => x64!(self.out; jne =>to),
            Condition::Less => x64!(self.out; jl =>to),
            Condition::NotLess => x64!(self.out; jge =>to),
        }
    }

    fn dispatch(&mut self, length: i32, beyond_table: Label) {
        x64!(self.out
            ; cmp rax, length; jae =>beyond_table
            ; mov ecx, [entries + rax * 4]; add rcx, code; jmp rcx
        );
    }

    fn pay_fuel(&mut self, steps: u8, too_little: Label) {
        x64!(self.out; sub fuel, BYTE steps.cast_signed(); jb =>too_little);
    }

    fn refund_fuel(&mut self, steps: u8) {
        x64!(self.out; add fuel, BYTE steps.cast_signed());
    }

    fn load(&mut self, value: Value) {
        match value {
            Value::Accumulator => {}
            Value::Constant(value @ 0..) => x64!(self.out; mov eax, value),
            _ => with_value!(self.out; mov rax, value),
        }
    }

    fn store(&mut self, to: Cell, constant: Option<i32>) {
        let (pointer, at) = locate(to);
        if let Some(value) = constant {
            x64!(self.out; mov QWORD [Rq(pointer) + at], value);
        } else {
            x64!(self.out; mov [Rq(pointer) + at], rax);
        }
    }

    fn compare(&mut self, with: Value) {
        match with {
            Value::Constant(0) => x64!(self.out; test rax, rax),
            _ => with_value!(self.out; cmp rax, with),
        }
    }

    fn compute(&mut self, operation: Operation, with: Value, on_overflow: Option<Label>) {
        match (operation, with) {
            (Operation::Move, _) => {}
            (Operation::Add, _) => with_value!(self.out; add rax, with),
            (Operation::Multiply, Value::Constant(by)) => x64!(self.out; imul rax, rax, by),
            (Operation::Multiply, Value::Accumulator) => x64!(self.out; imul rax, rax),
            (Operation::Multiply, Value::In(cell)) => {
                let (pointer, at) = locate(cell);
                x64!(self.out; imul rax, [Rq(pointer) + at]);
            }
            (Operation::LessThan, _) => {
                self.compare(with);
                x64!(self.out; setl al; movzx eax, al);
            }
            (Operation::Equals, _) => {
                self.compare(with);
                x64!(self.out; sete al; movzx eax, al);
            }
        }
        if let Some(overflow) = on_overflow {
            x64!(self.out; jo =>overflow);
        }
    }

    fn check_frame(&mut self, checked: StackFrame, is_in_window: bool, failed: Label) {
        x64!(self.out; lea rax, [BYTE base + byte(checked.lowest().unwrap_or(0))]);
        if is_in_window {
            x64!(self.out; sub rax, [state + field!(window_start)]);
        }
        x64!(self.out; cmp rax, frame_limit; jae =>failed);
        for (first, mask) in flag_masks(checked).filter(|_| !is_in_window) {
            if let Ok(mask) = i32::try_from(mask) {
                x64!(self.out; test DWORD [BYTE cell_flags + base + byte(first)], mask);
            } else {
                x64!(self.out; mov rax, QWORD mask; test [BYTE cell_flags + base + byte(first)], rax);
            }
            x64!(self.out; jnz =>failed);
        }
    }

    fn shift_base(&mut self, by: i32) {
        x64!(self.out; add base, by; add frame, 8 * by);
    }

    fn adjust_base(&mut self, too_far: Label) {
        // Four times the sum overflows if it is past the limit, or has itself wrapped.
        x64!(self.out
            ; add rax, base; imul rcx, rax, BYTE 4; jo =>too_far
            ; mov base, rax
            ; mov frame, [state + field!(stack_origin)]; lea frame, [frame + rax * 8]
        );
    }

    fn load_address(&mut self, value: Value, is_offset: bool) {
        with_value!(self.out; mov rcx, value);
        if is_offset {
            x64!(self.out; add rcx, base);
        }
    }

    fn check_dense(&mut self, not_dense: Label) {
        x64!(self.out; cmp rcx, cell_count; jae =>not_dense);
    }

    fn check_writable(&mut self, copied_end: i32, copied: Label) {
        let above_code = self.out.new_dynamic_label();
        // Stores wait for the cache one by one, so a sieve gains much by asking early.
        x64!(self.out
            ; prefetcht0 [cells + rcx * 8]
            ; cmp rcx, copied_end; jae =>above_code
            ; test BYTE [cell_flags + rcx], COPIED_INTO_CODE.cast_signed(); jnz =>copied
            ; =>above_code
        );
    }

    fn point_to_dense(&mut self) {
        x64!(self.out; lea rcx, [cells + rcx * 8]);
    }

    fn point_to_window(&mut self, outside: Label) {
        x64!(self.out
            ; sub rcx, [state + field!(window_start)]
            ; cmp rcx, [state + field!(window_length)]; jae =>outside
            ; shl rcx, 3; add rcx, [state + field!(window)]
        );
    }

    fn input(&mut self, none_waits: Label) {
        x64!(self.out
            ; mov rax, [state + field!(next_input)]
            ; cmp rax, [state + field!(inputs_end)]; jae =>none_waits
            ; add QWORD [state + field!(next_input)], 8
            ; mov rax, [rax]
        );
    }

    fn output(&mut self, no_room: Label) {
        x64!(self.out
            ; cmp next_output, [state + field!(outputs_end)]; jae =>no_room
            ; mov [next_output], rax; add next_output, 8
        );
    }

    fn hold_output(&mut self) {
        x64!(self.out; mov [state + field!(last_output)], rax);
    }
}
