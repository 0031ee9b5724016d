//! Machine code that reaches an operand. Every access to a cell is made, and checked, here.

use day21_core::intcode::engine::Operand;
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi, VecAssembler, x64::X64Relocation};

use super::abi::{CELLS, FRAME, SCRATCH, x64};
use crate::{
    assumptions::COPIED_INTO_CODE,
    plan::{Frame, Op, Plan},
};

/// An operand as an instruction can name it.
#[derive(Clone, Copy)]
pub enum Place {
    Immediate(i32),
    Rax,
    /// A register's number, and a displacement.
    Memory(u8, i32),
}

/// Emits `$instruction rax, place`.
macro_rules! with_rax {
    ($assembler:expr; $instruction:ident $place:expr) => {
        match $place {
            Place::Immediate(value) => x64!($assembler; $instruction rax, value),
            Place::Rax => x64!($assembler; $instruction rax, rax),
            Place::Memory(register, at) => x64!($assembler; $instruction rax, [Rq(register) + at]),
        }
    };
}
pub(super) use with_rax;

/// An assembler that knows what has been checked at the point that it has reached.
pub struct Assembler<'a> {
    copied_end: u32,
    pub out: VecAssembler<X64Relocation>,
    /// One more than the highest address that the code reaches without a check.
    pub cells_needed: usize,
    /// The frame that was checked on the way into this block, and the base's change since.
    pub frame: Frame,
    pub shift: i32,
    /// The cell whose value is in `rax`.
    pub held: Option<Operand>,
    /// The op in hand, and where it goes to decline, if anything has jumped there.
    pub op: Option<&'a Op>,
    pub decline: Option<DynamicLabel>,
}

impl Assembler<'_> {
    pub fn new(plan: &Plan) -> Self {
        let capacity = 256 + 32 * plan.ops.len() + 96 * plan.blocks.len();
        let out =
            VecAssembler::new_with_capacity(0, capacity, 0, 0, capacity / 32, 0, capacity / 16);
        Self {
            copied_end: plan.copied_end,
            op: None,
            out,
            cells_needed: 0,
            frame: Frame::default(),
            shift: 0,
            held: None,
            decline: None,
        }
    }

    pub fn decline(&mut self) -> DynamicLabel {
        *self.decline.get_or_insert_with(|| self.out.new_dynamic_label())
    }

    /// Goes to `failed` unless the frame lies within the cells, and may be written.
    pub fn check_frame(&mut self, frame: Frame, failed: DynamicLabel) {
        let Some(lowest) = frame.lowest() else { return };
        x64!(self.out; lea rax, [BYTE base + narrow(lowest)]; cmp rax, frame_limit; jae =>failed);
        for (first, group) in frame.written_groups() {
            let bytes = std::array::from_fn(|n| (group >> n & 1) * COPIED_INTO_CODE);
            let (mask, first) = (i64::from_le_bytes(bytes), narrow(first));
            match i32::try_from(mask) {
                Ok(mask) => x64!(self.out; test DWORD [BYTE cell_flags + base + first], mask),
                Err(_) => {
                    x64!(self.out; mov rax, QWORD mask; test [BYTE cell_flags + base + first], rax);
                }
            }
            x64!(self.out; jnz =>failed);
        }
    }

    /// Where to read an operand. This may use `rcx`.
    pub fn source(&mut self, operand: Operand) -> Place {
        match operand {
            Operand::Constant(value) => Place::Immediate(value),
            _ if self.held == Some(operand) => Place::Rax,
            _ => {
                let (register, at) = self.cell(operand, false);
                Place::Memory(register, at)
            }
        }
    }

    /// Puts an operand's value in `rax`.
    pub fn load(&mut self, operand: Operand) {
        match self.source(operand) {
            Place::Rax => {}
            place => with_rax!(self.out; mov place),
        }
        self.held = None;
    }

    /// The register and displacement through which to write an operand. This keeps `rax`.
    pub fn destination(&mut self, to: Operand) -> (u8, i32) {
        self.held = None;
        self.cell(to, true)
    }

    /// Writes `rax`, or a constant, to a cell. Gives whether the processor's flags are as before.
    pub fn store(&mut self, to: Operand, constant: Option<i32>) -> bool {
        let (register, at) = self.destination(to);
        if let Some(value) = constant {
            x64!(self.out; mov QWORD [Rq(register) + at], value);
        } else {
            x64!(self.out; mov [Rq(register) + at], rax);
        }
        // An indirect write could have changed its own address.
        self.held = (constant.is_none() && !matches!(to, Operand::Indirect(_))).then_some(to);
        register != SCRATCH
    }

    /// An operand's cell. Unless it is known to be safe, it is checked, and `rcx` points to it.
    fn cell(&mut self, operand: Operand, is_written: bool) -> (u8, i32) {
        match operand {
            Operand::Constant(_) => unreachable!("a constant has no cell"),
            Operand::Fixed(address) => {
                self.cells_needed = self.cells_needed.max(address.cast_unsigned() as usize + 1);
                return (CELLS, bytes(address));
            }
            Operand::Relative(offset) => {
                if self.frame.allows(offset.saturating_add(self.shift), is_written) {
                    return (FRAME, bytes(offset));
                }
                x64!(self.out; lea rcx, [base + offset]);
            }
            Operand::Indirect(cell) => {
                match self.source(Operand::Fixed(cell)) {
                    Place::Memory(register, at) => x64!(self.out; mov rcx, [Rq(register) + at]),
                    _ => x64!(self.out; mov rcx, rax),
                }
                // The base is too small for a sum that wraps to come out among the cells.
                if self.op.is_some_and(|op| op.is_offset(cell)) {
                    x64!(self.out; add rcx, base);
                }
            }
        }
        // Compared without a sign, a negative address is too large as well.
        let decline = self.decline();
        x64!(self.out; cmp rcx, cell_count; jae =>decline);
        if is_written {
            // Stores wait for the cache one by one, so a sieve gains much by asking early.
            let above_code = self.out.new_dynamic_label();
            x64!(self.out
                ; prefetcht0 [cells + rcx * 8]
                ; cmp rcx, self.copied_end.cast_signed(); jae =>above_code
                ; test BYTE [cell_flags + rcx], COPIED_INTO_CODE.cast_signed(); jnz =>decline
                ; =>above_code
            );
        }
        x64!(self.out; lea rcx, [cells + rcx * 8]);
        (SCRATCH, 0)
    }
}

/// A number of cells as a displacement.
pub fn bytes(cells: i32) -> i32 {
    cells.checked_mul(8).expect("a plan's addresses and shifts are small")
}

fn narrow(offset: i32) -> i8 {
    offset.try_into().expect("a frame's offsets are small")
}
