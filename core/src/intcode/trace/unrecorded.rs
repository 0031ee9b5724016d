//! A desktop's cells, lent to the [`direct`] engine for the code that has no trace.

use super::{TRACE_STEPS, Traces};
use crate::intcode::direct;

pub struct Unrecorded<'a> {
    pub cells: &'a mut [i64],
    pub traces: Traces<'a>,
}

impl direct::Cells for Unrecorded<'_> {
    type Cell = i64;
    /// Then it is time to look for a trace again.
    const MAX_STEPS: u32 = TRACE_STEPS as u32;

    #[inline]
    fn all(&self) -> &[i64] {
        self.cells
    }

    #[inline]
    fn set(&mut self, address: usize, value: i32) -> Option<()> {
        let cell = self.cells.get_mut(address)?;
        (!self.traces.is_baked(address)).then(|| *cell = value.into())
    }
}
