//! Machine code for a plan: a template for each op, every check, and the jumps between blocks.
//!
//! On x86-64, the loop `[rb+1] = [rb+1] + -1; branch back if [rb+1]` becomes:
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

use day21_core::intcode::Arithmetic;
use dynasmrt::{DynamicLabel as Label, DynasmApi, DynasmError, DynasmLabelApi, VecAssembler};

use super::{
    processor::{Cell, Condition, Processor, Value},
    state::Reason,
};
use crate::native::plan::{
    Action, Block, FarCells, Op, Operand, Operation, Plan, StackFrame, Start,
};

pub struct Assembly {
    pub bytes: Vec<u8>,
    /// Where the function starts.
    pub function: usize,
    /// For each address, the offset of its block. Offset 0 reports that there is none.
    pub entries: Vec<u32>,
    /// The code reaches this many cells without a check.
    pub cells_needed: usize,
}

/// Short jumps are faster, so long ones are used only on request, or where those do not reach.
pub fn assemble<P: Processor>(plan: &Plan, has_long_jumps: bool) -> Result<Assembly, DynasmError> {
    let assembly = Emitter::<P>::new(plan, has_long_jumps).assemble();
    assembly.or_else(|_| Emitter::<P>::new(plan, true).assemble())
}

/// The two ways into a block.
#[derive(Clone, Copy)]
struct Labels {
    entry: Label,
    /// Past the check of its frame.
    body: Label,
}

/// Code that seldom runs, and is kept out of the way. Where it has `unused` steps, it first gives
/// back their fuel.
enum Stub {
    Leave {
        reason: Reason,
        pc: u32,
        unused: u8,
    },
    /// Goes on with another version of an instruction.
    Switch {
        block: usize,
        unused: u8,
    },
    /// Leaves for the address in the accumulator, or declines a negative one.
    BeyondTable {
        decline: Label,
    },
    /// Looks for a cell in the window.
    Window {
        decline: Label,
        found: Label,
    },
    /// The check of a block whose body follows straight on from another's.
    Entry {
        block: usize,
    },
}

struct Emitter<'a, P> {
    plan: &'a Plan,
    cpu: P,
    labels: Vec<Labels>,
    stubs: Vec<(Label, Stub)>,
    entries: Vec<u32>,
    cells_needed: usize,
    /// The frame that was checked on the way into this block, and the base's change since.
    frame: StackFrame,
    shift: i32,
    /// The cell whose value is in the accumulator.
    held: Option<Operand>,
    /// The cell that holds the result of the processor's last comparison, and when that is 1.
    compared: Option<(Operand, Operation)>,
    /// The op in hand, the steps of its block from it on, and its stub for declining.
    op: Op,
    unused: u8,
    decline: Option<Label>,
}

impl<'a, P: Processor> Emitter<'a, P> {
    fn new(plan: &'a Plan, has_long_jumps: bool) -> Self {
        let bytes = 256 + 32 * plan.ops.len() + 96 * plan.blocks.len();
        let out = VecAssembler::new_with_capacity(0, bytes, 0, 0, bytes / 32, 0, bytes / 16);
        let mut cpu = P::new(out, has_long_jumps);
        let mut label = || cpu.out().new_dynamic_label();
        let labels = plan.blocks.iter().map(|_| Labels { entry: label(), body: label() }).collect();
        let end = plan.blocks.iter().map(|block| block.start.pc as usize + 1).max().unwrap_or(0);
        Self {
            plan,
            cpu,
            labels,
            stubs: Vec::with_capacity(plan.ops.len() + plan.blocks.len()),
            entries: vec![0; end],
            cells_needed: plan.assumptions.copied_end(),
            frame: StackFrame::default(),
            shift: 0,
            held: None,
            compared: None,
            op: Op::default(),
            unused: 0,
            decline: None,
        }
    }

    fn assemble(mut self) -> Result<Assembly, DynasmError> {
        let (missing, function) = (self.cpu.out().new_dynamic_label(), self.cpu.out().offset().0);
        self.cpu.enter();
        self.cpu.dispatch(narrow(self.entries.len()), missing);
        self.bind(missing);
        self.cpu.leave(Reason::Missing);
        let mut falls_in = None;
        for (index, block) in self.plan.blocks.iter().enumerate() {
            falls_in = self.block(index, block, falls_in);
        }
        while let Some((label, stub)) = self.stubs.pop() {
            self.stub(label, &stub);
        }
        let (bytes, Self { entries, cells_needed, .. }) = (self.cpu.out().take()?, self);
        Ok(Assembly { bytes, function, entries, cells_needed })
    }

    /// Emits a block. `falls_in` is the label that the code before it runs into, if any, and the
    /// same is given for the code after it.
    fn block(&mut self, index: usize, block: &Block, falls_in: Option<Label>) -> Option<Label> {
        let Labels { entry, body } = self.labels[index];
        if falls_in == Some(body) {
            self.stubs.push((entry, Stub::Entry { block: index }));
        } else {
            self.bind(entry);
            self.entry(block);
        }
        self.bind(body);
        let too_little = self.way_out(Reason::Declined, block.start.pc, block.steps);
        self.cpu.pay_fuel(block.steps, too_little);

        (self.frame, self.shift, self.held, self.compared) = (block.frame, 0, None, None);
        for &op in &self.plan.ops[block.ops.clone()] {
            (self.op, self.unused, self.decline) = (op, block.steps - op.steps_before, None);
            self.action(op.action, block);
        }

        let next = block.next?;
        let label = self.link(block, next);
        if self.plan.blocks.get(index + 1).is_some_and(|following| following.start == next.into()) {
            return Some(label);
        }
        self.cpu.jump(label);
        None
    }

    fn entry(&mut self, &Block { start, frame, steps, .. }: &Block) {
        // A block that can only decline is not worth entering.
        if steps > 0 && start.version == 0 {
            self.entries[start.pc as usize] = u32::try_from(self.cpu.out().offset().0).unwrap_or(0);
        }
        if frame.lowest().is_some() {
            let failed = self.way_out(Reason::Declined, start.pc, 0);
            let is_in_window = self.plan.options.far_cells == FarCells::StackInWindow;
            self.cpu.check_frame(frame, is_in_window, failed);
        }
    }

    /// Where to jump at the end of a block, to go on at a constant address.
    fn link(&mut self, from: &Block, pc: u32) -> Label {
        let Some(index) = self.plan.block_at(pc.into()) else {
            return self.way_out(Reason::Missing, pc, 0);
        };
        let Labels { entry, body } = self.labels[index];
        if from.frame.covers(self.plan.blocks[index].frame, from.shift) { body } else { entry }
    }

    fn action(&mut self, action: Action, block: &Block) {
        let (compared, pc) = (self.compared.take(), self.op.pc);
        match action {
            Action::Decline => {
                let decline = self.decline();
                self.cpu.jump(decline);
            }
            Action::Guard { word, version } => {
                let differs = match self.plan.block_at(Start { pc, version: version + 1 }) {
                    Some(block) => self.defer(Stub::Switch { block, unused: self.unused }),
                    None => self.decline(),
                };
                self.load(Operand::Fixed(pc.cast_signed()));
                self.cpu.compare(Value::Constant(word));
                self.cpu.jump_if(Condition::NotEqual, differs);
            }
            Action::Compute { operation: Operation::Move, a: Operand::Constant(a), to, .. } => {
                self.store(to, Some(a));
            }
            Action::Compute { operation, a, b, to } => self.compute(operation, a, b, to),
            Action::Shift(by) => {
                self.cpu.shift_base(by);
                (self.shift, self.held) = (self.shift + by, None);
            }
            Action::AdjustBase(by) => {
                self.load(by);
                let too_far = self.decline();
                self.cpu.adjust_base(too_far);
            }
            Action::Branch { condition, jumps_on, target } => {
                let fused = compared.filter(|&(result, _)| result == condition);
                self.branch(block, condition, fused.map(|(_, test)| test), jumps_on, target);
            }
            Action::Jump(target) => self.jump(target),
            Action::Output(value) => {
                self.load(value);
                let no_room = self.way_out(Reason::Output, pc + 2, self.unused - 1);
                self.cpu.output(no_room);
            }
            Action::Input(to) => {
                // A bad destination faults even if no input waits.
                let cell = self.cell(to, true);
                let none_waits = self.way_out(Reason::NeedsInput, pc, self.unused);
                self.cpu.input(none_waits);
                self.cpu.store(cell, None);
                self.held = None;
            }
        }
    }

    fn compute(&mut self, operation: Operation, mut a: Operand, mut b: Operand, to: Operand) {
        if self.held == Some(b) && operation != Operation::LessThan {
            (a, b) = (b, a);
        }
        self.load(a);
        let b = self.value(b);
        let is_checked = matches!(operation, Operation::Add | Operation::Multiply)
            && self.plan.options.arithmetic == Arithmetic::Checked;
        let on_overflow = is_checked.then(|| self.decline());
        self.cpu.compute(operation, b, on_overflow);
        // Checking a computed address is a comparison of its own.
        let keeps_comparison = !matches!(self.store(to, None), Cell::Computed);
        if keeps_comparison && matches!(operation, Operation::LessThan | Operation::Equals) {
            self.compared = Some((to, operation));
        }
    }

    /// `fused` is the comparison that has just given `condition`, if it is still the last one.
    fn branch(
        &mut self,
        block: &Block,
        condition: Operand,
        fused: Option<Operation>,
        jumps_on: bool,
        target: Operand,
    ) {
        if fused.is_none() {
            self.load(condition);
            self.cpu.compare(Value::Constant(0));
        }
        let when = |is_true| match (fused, is_true) {
            (Some(Operation::LessThan), true) => Condition::Less,
            (Some(Operation::LessThan), false) => Condition::NotLess,
            (Some(_), true) | (None, false) => Condition::Equal,
            (Some(_), false) | (None, true) => Condition::NotEqual,
        };
        if let Operand::Constant(pc) = target {
            let taken = self.link(block, pc.cast_unsigned());
            return self.cpu.jump_if(when(jumps_on), taken);
        }
        // A computed target is read only if the branch is taken.
        let not_taken = self.cpu.out().new_dynamic_label();
        self.cpu.jump_if(when(!jumps_on), not_taken);
        self.jump(target);
        self.bind(not_taken);
    }

    fn jump(&mut self, target: Operand) {
        self.load(target);
        let decline = self.decline();
        let beyond_table = self.defer(Stub::BeyondTable { decline });
        self.cpu.dispatch(narrow(self.entries.len()), beyond_table);
    }

    fn load(&mut self, operand: Operand) {
        let value = self.value(operand);
        self.cpu.load(value);
        self.held = None;
    }

    fn store(&mut self, to: Operand, constant: Option<i32>) -> Cell {
        self.held = None;
        let cell = self.cell(to, true);
        self.cpu.store(cell, constant);
        // An indirect write could have changed its own address.
        self.held = (constant.is_none() && !matches!(to, Operand::Indirect(_))).then_some(to);
        cell
    }

    fn value(&mut self, operand: Operand) -> Value {
        match operand {
            Operand::Constant(value) => Value::Constant(value),
            _ if self.held == Some(operand) => Value::Accumulator,
            _ => Value::In(self.cell(operand, false)),
        }
    }

    /// An operand's cell. Every access is checked here, unless it is known to be safe.
    fn cell(&mut self, operand: Operand, is_written: bool) -> Cell {
        match operand {
            Operand::Constant(_) => unreachable!("a constant has no cell"),
            Operand::Fixed(address) => {
                self.cells_needed = self.cells_needed.max(address.cast_unsigned() as usize + 1);
                return Cell::Fixed(address);
            }
            Operand::Relative(offset) => {
                if self.frame.allows(offset.saturating_add(self.shift), is_written) {
                    return Cell::InFrame(offset);
                }
                self.cpu.load_address(Value::Constant(offset), true);
            }
            // The base is too small for a sum that wraps to come out among the cells.
            Operand::Indirect(cell) => {
                let value = self.value(Operand::Fixed(cell));
                self.cpu.load_address(value, self.op.is_offset(cell));
            }
        }
        let decline = self.decline();
        let has_window = self.plan.options.far_cells != FarCells::Declined;
        let found = has_window.then(|| self.cpu.out().new_dynamic_label());
        let not_dense = found.map_or(decline, |found| self.defer(Stub::Window { decline, found }));
        self.cpu.check_dense(not_dense);
        if is_written {
            self.cpu.check_writable(narrow(self.plan.assumptions.copied_end()), decline);
        }
        self.cpu.point_to_dense();
        if let Some(found) = found {
            self.bind(found);
        }
        Cell::Computed
    }

    fn decline(&mut self) -> Label {
        let label = self.decline;
        let label =
            label.unwrap_or_else(|| self.way_out(Reason::Declined, self.op.pc, self.unused));
        *self.decline.insert(label)
    }

    fn way_out(&mut self, reason: Reason, pc: u32, unused: u8) -> Label {
        self.defer(Stub::Leave { reason, pc, unused })
    }

    fn defer(&mut self, stub: Stub) -> Label {
        let label = self.cpu.out().new_dynamic_label();
        self.stubs.push((label, stub));
        label
    }

    fn stub(&mut self, label: Label, stub: &Stub) {
        self.bind(label);
        match *stub {
            Stub::Leave { reason, pc, unused } => {
                if reason == Reason::Output {
                    self.cpu.hold_output();
                }
                self.cpu.refund_fuel(unused);
                self.cpu.load(Value::Constant(pc.cast_signed()));
                self.cpu.leave(reason);
            }
            Stub::Switch { block, unused } => {
                self.cpu.refund_fuel(unused);
                self.cpu.jump(self.labels[block].entry);
            }
            Stub::BeyondTable { decline } => {
                self.cpu.compare(Value::Constant(0));
                self.cpu.jump_if(Condition::Less, decline);
                self.cpu.leave(Reason::Missing);
            }
            Stub::Window { decline, found } => {
                self.cpu.point_to_window(decline);
                self.cpu.jump(found);
            }
            Stub::Entry { block } => {
                self.entry(&self.plan.blocks[block]);
                self.cpu.jump(self.labels[block].body);
            }
        }
    }

    fn bind(&mut self, label: Label) {
        self.cpu.out().dynamic_label(label);
    }
}

fn narrow(address: usize) -> i32 {
    address.try_into().expect("a plan's addresses are small")
}
