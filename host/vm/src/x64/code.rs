//! Executable memory, and the call into it.

use std::io;

use day21_core::intcode::{Registers, engine::Run};
use memmap2::{Mmap, MmapOptions};

use super::{
    abi::{BASE_LIMIT, MAX_FUEL, MISSING, NEEDS_INPUT, OUTPUT, State},
    emit::{Assembly, assemble},
};
use crate::{
    exit::Exit,
    plan::{Frame, Plan},
};

/// Far more than the largest plan needs.
const MAX_BYTES: usize = 32 << 20;

/// A compiled plan.
pub struct Code {
    bytes: Mmap,
    function: usize,
    entries: Vec<u32>,
    cells_needed: usize,
}

impl Code {
    /// The pages are written first, and are then executable and never again writable.
    pub fn new(plan: &Plan) -> io::Result<Self> {
        let Assembly { bytes, function, entries, cells_needed } =
            assemble(plan).map_err(io::Error::other)?;
        if bytes.len() > MAX_BYTES {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        let mut pages = MmapOptions::new().len(bytes.len()).populate().map_anon()?;
        pages.copy_from_slice(&bytes);
        Ok(Self { bytes: pages.make_exec()?, function, entries, cells_needed })
    }

    /// For each address, other than 0 if the code can be entered there.
    #[inline]
    pub fn entries(&self) -> &[u32] {
        &self.entries
    }

    /// Runs from the next instruction for as far as it can.
    #[inline]
    #[expect(unsafe_code, reason = "calls generated code")]
    pub fn run(&self, cells: &mut [i64], cell_flags: &[u8], run: &mut Run) -> Exit {
        let Registers { pc, base, input, .. } = *run.registers();
        if !(self.cells_needed..=cell_flags.len()).contains(&cells.len())
            || base.unsigned_abs() >= BASE_LIMIT
        {
            return Exit::Declined;
        }
        let fuel = run.fuel().min(MAX_FUEL);
        let mut state = State {
            cells: cells.as_mut_ptr(),
            cell_count: cells.len(),
            frame_limit: cells.len().saturating_sub(Frame::MARGIN),
            cell_flags: cell_flags.as_ptr(),
            entries: self.entries.as_ptr(),
            pc,
            base,
            fuel,
            has_input: input.is_some().into(),
            input: input.unwrap_or(0),
            output: 0,
        };
        // SAFETY: `assemble` put a function of this signature at this offset. It follows the
        // System V convention, which is named here and so also holds on Windows. The pages are
        // executable, and live as long as `self`.
        let function: unsafe extern "sysv64" fn(&mut State) -> i32 =
            unsafe { std::mem::transmute(self.bytes[self.function..].as_ptr()) };
        // SAFETY: The code touches only `state` and the three slices, all borrowed for this call.
        // It reaches a cell below `cells_needed`, which is checked above, or one that it has
        // checked against `cell_count` or `frame_limit`; likewise for a cell's flags, of which
        // there are at least as many. It checks an index into `entries`, and jumps only to its own
        // labels and to the offsets in that table, which `assemble` made with it.
        let reason = unsafe { function(&mut state) };

        run.advance(fuel - state.fuel, state.pc, state.base);
        if state.has_input == 0 {
            run.take_input();
        }
        match reason {
            MISSING => Exit::Missing,
            NEEDS_INPUT => Exit::NeedsInput,
            OUTPUT => Exit::Output(state.output),
            _ => Exit::Declined,
        }
    }
}
