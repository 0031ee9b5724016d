//! A desktop's cells, lent to the [`direct`] engine for the code that has no trace.

use super::Traces;
use crate::intcode::{direct, memory::WIDE};

pub struct Unrecorded<'a> {
    pub cells: &'a mut [i64],
    pub traces: Traces<'a>,
}

impl direct::Cells for Unrecorded<'_> {
    #[inline]
    fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    fn get(&self, address: usize) -> Option<i32> {
        self.cells.get(address).copied().map(half_width)
    }

    #[inline]
    fn instruction(&self, pc: usize) -> Option<[i32; 4]> {
        let &[word, a, b, c] = self.cells.array_windows().nth(pc)?;
        Some([half_width(word), half_width(a), half_width(b), half_width(c)])
    }

    #[inline]
    fn set(&mut self, address: usize, value: i32) -> Option<()> {
        let cell = self.cells.get_mut(address)?;
        (!self.traces.is_baked(address)).then(|| *cell = value.into())
    }
}

#[inline]
fn half_width(cell: i64) -> i32 {
    cell.try_into().unwrap_or(WIDE)
}
