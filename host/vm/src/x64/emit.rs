//! Machine code for a plan: one template for each op, and the jumps between blocks.
//!
//! The loop `[rb+1] = [rb+1] + -1; branch back if [rb+1]` becomes:
//!
//! ```text
//! entry:  lea rax, [base + 1];  cmp rax, frame_limit;  jae decline    the frame's check
//!         test [cell_flags + base + 1], 1;  jnz decline
//! body:   sub fuel, 2;  jb decline
//!         mov rax, [frame + 8];  add rax, -1;  jo decline;  mov [frame + 8], rax
//!         test rax, rax;  jnz body
//! ```
//!
//! Each `decline` is a stub behind all the blocks, which gives back the fuel that was not used and
//! returns the instruction's address. A jump to a computed address goes through a table of entries.

use std::mem::offset_of;

use day21_core::intcode::{
    Arithmetic,
    engine::{Operand, Operation},
};
use dynasmrt::{DynamicLabel, DynasmApi, DynasmError, DynasmLabelApi};

use super::{
    abi::{DECLINED, MISSING, NEEDS_INPUT, OUTPUT, State, x64},
    operand::{Assembler, Place, bytes, with_rax},
};
use crate::plan::{Action, Block, Op, Plan};

pub struct Assembly {
    pub bytes: Vec<u8>,
    /// Where the function starts.
    pub function: usize,
    /// For each address, the offset of its block. Offset 0 reports that there is none.
    pub entries: Vec<u32>,
    /// The code reaches this many cells without a check.
    pub cells_needed: usize,
}

pub fn assemble(plan: &Plan) -> Result<Assembly, DynasmError> {
    let mut emitter = Emitter::new(plan);
    let function = emitter.function();
    let mut falls_in = None;
    for (index, block) in plan.blocks.iter().enumerate() {
        falls_in = emitter.block(index, block, falls_in);
    }
    emitter.stubs();
    let Emitter { asm, entries, .. } = emitter;
    Ok(Assembly { bytes: asm.out.finalize()?, function, entries, cells_needed: asm.cells_needed })
}

/// The two ways into a block.
#[derive(Clone, Copy)]
struct Doors {
    entry: DynamicLabel,
    /// Past the check of its frame.
    body: DynamicLabel,
}

/// Code that seldom runs, and is kept out of the way.
enum Stub {
    /// Leaves at `pc`, and gives back the fuel for `unused` steps.
    Decline { label: DynamicLabel, pc: u32, unused: u8 },
    /// The same, to wait for input.
    NeedsInput { label: DynamicLabel, pc: u32, unused: u8 },
    /// Leaves for an address with no block.
    Missing { label: DynamicLabel, pc: u32 },
    /// Leaves for the address in `rax`, which is beyond the table, or declines a negative one.
    BeyondTable { label: DynamicLabel, decline: DynamicLabel },
    /// The check of a block whose body follows straight on from another's.
    Entry { index: usize },
}

struct Emitter<'a> {
    plan: &'a Plan,
    asm: Assembler<'a>,
    doors: Vec<Doors>,
    stubs: Vec<Stub>,
    entries: Vec<u32>,
    /// The comparison that the processor's flags still show, and its result's cell.
    comparison: Option<(Operation, Operand)>,
    // The ways out, each with the next instruction's address in `rax`.
    needs_input: DynamicLabel,
    missing: DynamicLabel,
    output: DynamicLabel,
}

/// The displacement of a field from the `state` register.
macro_rules! field {
    ($name:ident) => {
        i8::try_from(offset_of!(State, $name)).expect("the state is small")
    };
}

impl<'a> Emitter<'a> {
    fn new(plan: &'a Plan) -> Self {
        let mut asm = Assembler::new(plan);
        let mut label = || asm.out.new_dynamic_label();
        let doors = plan.blocks.iter().map(|_| Doors { entry: label(), body: label() }).collect();
        let [needs_input, missing, output] = [label(), label(), label()];
        let end = plan.blocks.iter().map(|block| block.start as usize + 1).max().unwrap_or(0);
        let (stubs, entries) = (Vec::with_capacity(2 * plan.blocks.len()), vec![0; end]);
        Self { plan, asm, doors, stubs, entries, comparison: None, needs_input, missing, output }
    }

    /// The ways out, of which `missing` is at offset 0, and then the way in.
    fn function(&mut self) -> usize {
        let [decline, leave] = [(); 2].map(|()| self.asm.out.new_dynamic_label());
        x64!(self.asm.out
            ; =>self.missing; mov ecx, MISSING; jmp =>leave
            ; =>self.output; mov ecx, OUTPUT; jmp =>leave
            ; =>self.needs_input; mov ecx, NEEDS_INPUT; jmp =>leave
            ; =>decline; mov ecx, DECLINED
            ; =>leave
            ; mov [BYTE state + field!(pc)], rax
            ; mov [BYTE state + field!(base)], base
            ; mov [BYTE state + field!(fuel)], fuel
            ; mov eax, ecx
            ; pop r13; pop r12; pop rbp; pop rbx
            ; ret
        );
        let function = self.asm.out.offset().0;
        x64!(self.asm.out
            ; push rbx; push rbp; push r12; push r13
            ; mov cells, [BYTE state + field!(cells)]
            ; mov cell_count, [BYTE state + field!(cell_count)]
            ; mov frame_limit, [BYTE state + field!(frame_limit)]
            ; mov cell_flags, [BYTE state + field!(cell_flags)]
            ; mov entries, [BYTE state + field!(entries)]
            ; mov base, [BYTE state + field!(base)]
            ; mov fuel, [BYTE state + field!(fuel)]
            ; mov rax, [BYTE state + field!(pc)]
            ; lea frame, [cells + base * 8]
            ; lea code_start, [=>self.missing]
            ; lea declined, [=>decline]
        );
        self.dispatch(self.missing);
        function
    }

    /// Emits a block. `falls_in` is the label that the code before it runs into, if any, and the
    /// same is given for the code after it.
    fn block(
        &mut self,
        index: usize,
        block: &Block,
        falls_in: Option<DynamicLabel>,
    ) -> Option<DynamicLabel> {
        let Doors { body, .. } = self.doors[index];
        if falls_in == Some(body) {
            self.stubs.push(Stub::Entry { index });
        } else {
            self.entry(index);
        }
        let no_fuel = self.decline_stub(block.start, block.steps);
        x64!(self.asm.out; =>body; sub fuel, BYTE block.steps.cast_signed(); jb =>no_fuel);

        (self.asm.frame, self.asm.shift, self.asm.held) = (block.frame, 0, None);
        self.comparison = None;
        let mut next = block.next;
        for op in &self.plan.ops[block.ops.clone()] {
            self.asm.op = Some(op);
            self.op(op, block);
            if let Some(label) = self.asm.decline.take() {
                let unused = block.steps - op.steps_before;
                self.stubs.push(Stub::Decline { label, pc: op.pc, unused });
            }
            next = next.filter(|_| !matches!(op.action, Action::Output(_)));
        }

        let label = self.link(block, next?);
        if self.plan.blocks.get(index + 1).map(|following| following.start) == next {
            return Some(label);
        }
        x64!(self.asm.out; jmp =>label);
        None
    }

    fn entry(&mut self, index: usize) {
        let Block { start, frame, steps, .. } = self.plan.blocks[index];
        // A block that can only decline is not worth entering.
        if steps > 0 {
            self.entries[start as usize] = u32::try_from(self.asm.out.offset().0).unwrap_or(0);
        }
        x64!(self.asm.out; =>self.doors[index].entry);
        if frame.lowest().is_some() {
            let failed = self.decline_stub(start, 0);
            self.asm.check_frame(frame, failed);
        }
    }

    /// Where to jump at the end of a block, to go on at a constant address.
    fn link(&mut self, from: &Block, pc: u32) -> DynamicLabel {
        let Some(index) = self.plan.block_at(pc) else {
            let label = self.asm.out.new_dynamic_label();
            self.stubs.push(Stub::Missing { label, pc });
            return label;
        };
        let Doors { entry, body } = self.doors[index];
        if from.frame.covers(self.plan.blocks[index].frame, from.shift) { body } else { entry }
    }

    fn op(&mut self, op: &Op, block: &Block) {
        let comparison = self.comparison.take();
        match op.action {
            Action::Decline => {
                let decline = self.asm.decline();
                x64!(self.asm.out; jmp =>decline);
            }
            Action::Guard { cell, value } => {
                self.asm.load(Operand::Fixed(cell));
                let decline = self.asm.decline();
                x64!(self.asm.out; cmp rax, value; jne =>decline);
            }
            Action::Compute { operation: Operation::Move, a: Operand::Constant(a), to, .. } => {
                self.asm.store(to, Some(a));
            }
            Action::Compute { operation, a, b, to } => self.compute(operation, a, b, to),
            Action::Shift(by) => {
                x64!(self.asm.out; add base, by; add frame, bytes(by));
                (self.asm.shift, self.asm.held) = (self.asm.shift + by, None);
            }
            Action::AdjustBase(by) => {
                self.asm.load(by);
                let decline = self.asm.decline();
                // Four times the sum overflows if it is past the limit, or has itself wrapped.
                x64!(self.asm.out
                    ; add rax, base; imul rcx, rax, BYTE 4; jo =>decline
                    ; mov base, rax; lea frame, [cells + rax * 8]
                );
            }
            Action::Branch { condition, jumps_on, target } => {
                let fused = comparison.filter(|&(_, result)| result == condition);
                self.branch(block, condition, fused.map(|(test, _)| test), jumps_on, target);
            }
            Action::Jump(target) => self.jump(target),
            Action::Output(value) => {
                self.asm.load(value);
                x64!(self.asm.out
                    ; mov [BYTE state + field!(output)], rax
                    ; mov eax, (op.pc + 2).cast_signed(); jmp =>self.output
                );
            }
            Action::Input(to) => {
                // A bad destination faults even if no input waits.
                let (register, at) = self.asm.destination(to);
                let label = self.asm.out.new_dynamic_label();
                let unused = block.steps - op.steps_before;
                self.stubs.push(Stub::NeedsInput { label, pc: op.pc, unused });
                x64!(self.asm.out
                    ; cmp QWORD [BYTE state + field!(has_input)], 0; je =>label
                    ; mov QWORD [BYTE state + field!(has_input)], 0
                    ; mov rax, [BYTE state + field!(input)]; mov [Rq(register) + at], rax
                );
            }
        }
    }

    fn compute(&mut self, operation: Operation, mut a: Operand, mut b: Operand, to: Operand) {
        if self.asm.held == Some(b) && operation != Operation::LessThan {
            (a, b) = (b, a);
        }
        self.asm.load(a);
        let b = self.asm.source(b);
        let out = &mut self.asm.out;
        match (operation, b) {
            (Operation::Move, _) => {}
            (Operation::Add, _) => with_rax!(out; add b),
            (Operation::Multiply, Place::Immediate(b)) => x64!(out; imul rax, rax, b),
            (Operation::Multiply, Place::Rax) => x64!(out; imul rax, rax),
            (Operation::Multiply, Place::Memory(from, at)) => x64!(out; imul rax, [Rq(from) + at]),
            (Operation::LessThan, _) => {
                with_rax!(out; cmp b);
                x64!(out; setl al; movzx eax, al);
            }
            (Operation::Equals, _) => {
                with_rax!(out; cmp b);
                x64!(out; sete al; movzx eax, al);
            }
        }
        let can_overflow = matches!(operation, Operation::Add | Operation::Multiply);
        if can_overflow && self.plan.arithmetic == Arithmetic::Checked {
            let decline = self.asm.decline();
            x64!(self.asm.out; jo =>decline);
        }
        let keeps_flags = self.asm.store(to, None);
        if keeps_flags && matches!(operation, Operation::LessThan | Operation::Equals) {
            self.comparison = Some((operation, to));
        }
    }

    /// `fused` is the comparison that has just given `condition`, if the flags still show it.
    fn branch(
        &mut self,
        block: &Block,
        condition: Operand,
        fused: Option<Operation>,
        jumps_on: bool,
        target: Operand,
    ) {
        if fused.is_none() {
            self.asm.load(condition);
            x64!(self.asm.out; test rax, rax);
        }
        let (label, jumps_on) = match target {
            Operand::Constant(pc) => (self.link(block, pc.cast_unsigned()), jumps_on),
            // A computed target is read only if the branch is taken, so skip that code if not.
            _ => (self.asm.out.new_dynamic_label(), !jumps_on),
        };
        match (fused, jumps_on) {
            (Some(Operation::LessThan), true) => x64!(self.asm.out; jl =>label),
            (Some(Operation::LessThan), false) => x64!(self.asm.out; jge =>label),
            (Some(_), true) | (None, false) => x64!(self.asm.out; je =>label),
            (Some(_), false) | (None, true) => x64!(self.asm.out; jne =>label),
        }
        if !matches!(target, Operand::Constant(_)) {
            self.jump(target);
            x64!(self.asm.out; =>label);
        }
    }

    fn jump(&mut self, target: Operand) {
        self.asm.load(target);
        let (label, decline) = (self.asm.out.new_dynamic_label(), self.asm.decline());
        self.stubs.push(Stub::BeyondTable { label, decline });
        self.dispatch(label);
    }

    /// Goes on at the address in `rax`.
    fn dispatch(&mut self, beyond_table: DynamicLabel) {
        let length = i32::try_from(self.entries.len()).unwrap_or(0);
        x64!(self.asm.out
            ; cmp rax, length; jae =>beyond_table
            ; mov ecx, [entries + rax * 4]; add rcx, code_start; jmp rcx
        );
    }

    fn decline_stub(&mut self, pc: u32, unused: u8) -> DynamicLabel {
        let label = self.asm.out.new_dynamic_label();
        self.stubs.push(Stub::Decline { label, pc, unused });
        label
    }

    fn stubs(&mut self) {
        while let Some(stub) = self.stubs.pop() {
            match stub {
                Stub::Decline { label, pc, unused } => x64!(self.asm.out
                    ; =>label; add fuel, BYTE unused.cast_signed()
                    ; mov eax, pc.cast_signed(); jmp declined
                ),
                Stub::NeedsInput { label, pc, unused } => x64!(self.asm.out
                    ; =>label; add fuel, BYTE unused.cast_signed()
                    ; mov eax, pc.cast_signed(); jmp =>self.needs_input
                ),
                Stub::Missing { label, pc } => {
                    x64!(self.asm.out; =>label; mov eax, pc.cast_signed(); jmp =>self.missing);
                }
                Stub::BeyondTable { label, decline } => {
                    x64!(self.asm.out; =>label; test rax, rax; jns =>self.missing; jmp =>decline);
                }
                Stub::Entry { index } => {
                    self.entry(index);
                    x64!(self.asm.out; jmp =>self.doors[index].body);
                }
            }
        }
    }
}
