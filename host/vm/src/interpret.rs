//! Core's direct engine on a `Vm`'s cells, and the common forms of input and output.

use day21_core::intcode::{
    Registers, Stop,
    engine::{self, Run, run_direct},
};

use crate::cells::{Cells, Sparse, index};

/// Where an engine takes inputs and puts outputs without pausing.
pub struct Ports<'i, 'o> {
    /// Those that are left.
    pub inputs: &'i [i64],
    /// An output that finds this full is a pause.
    pub outputs: &'o mut [i64],
    pub written: usize,
}

/// What the interpreter must leave to compiled code, or must not do behind its back.
pub trait Compiled: Copy {
    fn has_entry(self, pc: usize) -> bool;
    fn has_copied(self, cell: usize) -> bool;
}

#[derive(Clone, Copy)]
pub struct NoCode;

impl Compiled for NoCode {
    fn has_entry(self, _: usize) -> bool {
        false
    }

    fn has_copied(self, _: usize) -> bool {
        false
    }
}

/// Runs for a short while, and no further than an instruction that needs a plain step or has code.
#[inline]
pub fn interpret(
    cells: &mut Cells,
    code: impl Compiled,
    run: &mut Run,
    ports: &mut Ports,
) -> Option<Stop> {
    cells.promote_if_due();
    let (dense, sparse) = cells.parts();
    // A run often starts at an input and ends at an output, with only a few steps between.
    transfer(dense, sparse, code, run, ports).or_else(|| {
        run_direct(Lent { dense, sparse, code }, run);
        transfer(dense, sparse, code, run, ports)
    })
}

/// Runs the next instruction if it is an input or an output, of a dense cell.
#[inline(always)]
#[expect(clippy::inline_always, reason = "a call costs as much as the instruction")]
fn transfer(
    dense: &mut [i64],
    sparse: &mut Sparse,
    code: impl Compiled,
    run: &mut Run,
    ports: &mut Ports,
) -> Option<Stop> {
    let Registers { pc, base, .. } = *run.registers();
    let &[word, operand] = dense.get(index(pc)..)?.first_chunk()?;
    let address = match word {
        _ if run.fuel() == 0 || code.has_entry(index(pc)) => return None,
        3 | 4 => operand.cast_unsigned(),
        104 => pc + 1,
        203 | 204 => base.checked_add(operand)?.cast_unsigned(),
        _ => return None,
    };
    let Some(cell) = dense.get_mut(index(address)) else {
        sparse.count_visit(address);
        return None;
    };
    let mut stop = None;
    if matches!(word, 3 | 203) {
        if code.has_copied(index(address)) {
            return None;
        }
        let Some(&value) = ports.inputs.split_off_first() else { return Some(Stop::NeedsInput) };
        *cell = value;
    } else if let Some(place) = ports.outputs.get_mut(ports.written) {
        *place = *cell;
        ports.written += 1;
    } else {
        stop = Some(Stop::Output(*cell));
    }
    run.advance(1, pc + 2, base);
    stop
}

/// The cells as the direct engine gets them.
struct Lent<'a, C> {
    dense: &'a mut [i64],
    sparse: &'a mut Sparse,
    code: C,
}

impl<C: Compiled> engine::Cells for Lent<'_, C> {
    type Cell = i64;
    /// Between calls, the caller may compile or make distant cells fast.
    const MAX_STEPS: u32 = 512;

    #[inline]
    fn fetch(&mut self, pc: usize) -> Option<&[i64; 4]> {
        if self.code.has_entry(pc) {
            return None;
        }
        self.dense.fetch(pc).or_else(|| {
            std::hint::cold_path();
            self.sparse.count_visit(pc as u64 + 3);
            None
        })
    }

    #[inline]
    fn get(&mut self, address: usize) -> Option<i64> {
        engine::Cells::get(&mut self.dense, address).or_else(|| {
            std::hint::cold_path();
            self.sparse.visit_to_read(address)
        })
    }

    #[inline]
    fn set(&mut self, address: usize, value: i64) -> Option<()> {
        let Some(cell) = self.dense.get_mut(address) else {
            std::hint::cold_path();
            return self.sparse.visit_to_overwrite(address, value);
        };
        (!self.code.has_copied(address)).then(|| *cell = value)
    }
}
