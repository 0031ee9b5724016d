//! Executable memory, and the call into it.
//!
//! `emit` lays out a plan and decides every check. It does so in the terms of a `Processor`, for
//! which `x64` and `aarch64` each spell the instructions.

#[cfg(any(target_arch = "aarch64", test))]
mod aarch64;
mod emit;
mod processor;
mod state;
#[cfg(any(target_arch = "x86_64", test))]
mod x64;

use std::{io, sync::atomic::AtomicU64};

use day21_core::intcode::{Registers, engine::Run};
use dynasmrt::cache_control;
use memmap2::{Mmap, MmapOptions};

use self::{
    emit::{Assembly, assemble},
    state::{BASE_LIMIT, MAX_FUEL, Reason, State},
};
use super::{
    assumptions::Assumptions,
    plan::{CompileOptions, FarCells, Plan, StackFrame},
};
use crate::{cells::Cells, interpret::Ports};

#[cfg(target_arch = "aarch64")]
type Host = aarch64::Aarch64;
#[cfg(target_arch = "x86_64")]
type Host = x64::X64;

#[cfg(target_arch = "aarch64")]
type Function = unsafe extern "C" fn(&mut State) -> u32;
/// The System V convention is named, and so also holds on Windows.
#[cfg(target_arch = "x86_64")]
type Function = unsafe extern "sysv64" fn(&mut State) -> u32;

/// Why compiled code stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// It jumped to an address for which it has no code.
    Missing,
    /// The next instruction needs a plain step.
    Declined,
    /// The next instruction waits for input.
    NeedsInput,
    /// The program produced this value, and the ports had no room for it.
    Output(i64),
}

/// A compiled plan.
pub struct Code {
    pub options: CompileOptions,
    pub assumptions: Assumptions,
    /// It counts on this many cells being dense.
    pub cells_needed: usize,
    /// A fresh program that was found to match the assumptions.
    pub fits_program: AtomicU64,
    bytes: Mmap,
    function: usize,
    entries: Vec<u32>,
}

impl Code {
    /// The pages are written first, and are then executable and never again writable.
    pub fn new(plan: Plan, has_long_jumps: bool) -> io::Result<Self> {
        let Assembly { bytes, function, entries, cells_needed } =
            assemble::<Host>(&plan, has_long_jumps).map_err(io::Error::other)?;
        let mut pages = MmapOptions::new().len(bytes.len()).populate().map_anon()?;
        pages.copy_from_slice(&bytes);
        let bytes = pages.make_exec()?;
        cache_control::synchronize_icache(&bytes);
        let Plan { options, assumptions, .. } = plan;
        let fits_program = AtomicU64::new(0);
        Ok(Self { options, assumptions, cells_needed, fits_program, bytes, function, entries })
    }

    /// Runs from the next instruction for as far as it can. `long_flags` may stand in for the
    /// code's own cell flags.
    #[inline]
    #[expect(unsafe_code, reason = "calls generated code")]
    pub fn run(
        &self,
        cells: &mut Cells,
        long_flags: &[u8],
        run: &mut Run,
        ports: &mut Ports,
    ) -> Exit {
        let (Registers { pc, base, .. }, (dense, sparse)) = (*run.registers(), cells.parts());
        if dense.len() < self.cells_needed || base.unsigned_abs() >= BASE_LIMIT {
            return Exit::Declined;
        }
        let flags = std::cmp::max_by_key(self.assumptions.cell_flags(), long_flags, |it| it.len());
        let (array, window) = (dense.as_mut_ptr(), sparse.window.as_mut_ptr());
        let (stack_origin, stack_cells) = if self.options.far_cells == FarCells::StackInWindow {
            (window.wrapping_sub(crate::cells::index(sparse.window_start)), sparse.window.len())
        } else {
            (array, dense.len().min(flags.len()))
        };
        let inputs = ports.inputs.as_ptr_range();
        let outputs = ports.outputs[ports.written..].as_mut_ptr_range();
        let fuel = run.fuel().min(MAX_FUEL);
        let mut state = State {
            cells: array,
            cell_count: dense.len(),
            cell_flags: flags.as_ptr(),
            stack_origin,
            frame_limit: stack_cells.saturating_sub(StackFrame::MARGIN),
            window,
            window_start: sparse.window_start,
            window_length: sparse.window.len(),
            entries: self.entries.as_ptr(),
            code: self.bytes.as_ptr(),
            inputs_end: inputs.end,
            outputs_end: outputs.end,
            pc,
            base,
            fuel,
            next_input: inputs.start,
            next_output: outputs.start,
            last_output: 0,
        };
        // This thread may not be the one that wrote the code.
        cache_control::prepare_for_execution(&self.bytes);
        // SAFETY: `assemble` put a function of this signature at this offset. The pages are
        // executable, and live as long as `self`.
        let function: Function =
            unsafe { std::mem::transmute(self.bytes[self.function..].as_ptr()) };
        // SAFETY: The code touches only `state` and the slices that it points to, all borrowed for
        // this call. It reaches a cell below `cells_needed`, which is checked above, or one that it
        // has checked against `cell_count`, `window_length` or `frame_limit`. It reads the flags of
        // a checked frame, and those below the last copied cell, which its own flags cover. It
        // checks each port against its end, and an index into `entries`. It jumps only to its own
        // labels, and to the offsets in that table, which `assemble` made with it.
        let reason = unsafe { function(&mut state) };

        run.advance(fuel - state.fuel, state.pc, state.base);
        let values =
            |from: *const i64, to: *const i64| (to.addr() - from.addr()) / size_of::<i64>();
        ports.inputs = &ports.inputs[values(inputs.start, state.next_input)..];
        ports.written += values(outputs.start, state.next_output);
        match Reason::ALL[reason as usize] {
            Reason::Missing => Exit::Missing,
            Reason::Declined => Exit::Declined,
            Reason::NeedsInput => Exit::NeedsInput,
            Reason::Output => Exit::Output(state.last_output),
        }
    }

    /// Whether the code can be entered at this address.
    #[inline]
    pub fn has_entry(&self, pc: usize) -> bool {
        self.entries.get(pc).is_some_and(|&entry| entry != 0)
    }
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashSet;

    use super::{super::assumptions::Words, aarch64::Aarch64, x64::X64, *};

    #[test]
    fn the_largest_plan_assembles_for_each_processor() {
        // Each sum has three far operands, which make the longest code that an instruction can.
        let far = 1 << 40;
        let cells = [22_202, far, far, far].repeat(300_000);
        let assumptions = Assumptions::new(cells.len(), &FxHashSet::default(), Words::default());
        let options =
            CompileOptions { far_cells: FarCells::DataInWindow, ..CompileOptions::default() };
        let plan = Plan::new(&cells, &[0], options, assumptions);
        assert_eq!(plan.instructions, 1 << 18);
        for assembly in [assemble::<X64>(&plan, false), assemble::<Aarch64>(&plan, false)] {
            assert!(assembly.unwrap().bytes.len() < Plan::most_bytes_for(cells.len()) / 2);
        }
    }
}
