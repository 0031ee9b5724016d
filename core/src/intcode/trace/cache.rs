//! The recorded traces, and what they assume about each cell.

use super::{Op, op::pair_up};
use crate::intcode::{Registers, memory::index};

/// A trace holds a copy of this cell.
const BAKED: u32 = 1;
/// The program writes this cell, so no trace may copy it.
const VARIABLE: u32 = 2;
/// The rest of a note is 1 + the index of the trace that starts at the cell, or 0.
const ENTRY_SHIFT: u32 = 2;
const MAX_LENGTH: usize = 1 << 28;

/// Recording one instruction takes about as long as this many plain steps.
const RECORDING_COST: u64 = 16;
/// A program that ends within this many steps is not worth recording.
const WARM_UP: u64 = 64;
/// How far ahead of the step count recording may run, so that a program starts at full speed.
const HEAD_START: u64 = 1 << 17;

#[derive(Debug, Default)]
pub struct Cache<'a> {
    ops: &'a mut [Op],
    /// One for each cell that may hold code.
    notes: &'a mut [u32],
    ops_used: usize,
    /// No note from here on is baked or starts a trace.
    code_end: usize,
    /// No note from here on is variable.
    variable_end: usize,
    /// The time spent on recording and dropping, in plain steps.
    effort: u64,
    drops: u32,
}

/// The part of a [`Cache`] that running ops read.
#[derive(Clone, Copy)]
pub struct Traces<'a> {
    ops: &'a [Op],
    notes: &'a [u32],
}

impl<'a> Traces<'a> {
    /// The ops from the start of the trace at this address, if there is one.
    #[inline]
    pub fn starting_at(&self, address: u64) -> Option<&'a [Op]> {
        let entry = self.notes.get(index(address))? >> ENTRY_SHIFT;
        self.ops.get((entry as usize).wrapping_sub(1)..)
    }

    #[inline]
    pub fn is_among_code(&self, cell: usize) -> bool {
        cell < self.notes.len()
    }

    #[inline]
    pub fn is_baked(&self, cell: usize) -> bool {
        self.notes.get(cell).is_some_and(|note| note & BAKED != 0)
    }
}

impl<'a> Cache<'a> {
    pub fn from_zeroed(ops: &'a mut [Op], notes: &'a mut [u32]) -> Self {
        let (op_count, note_count) = (ops.len().min(MAX_LENGTH), notes.len().min(MAX_LENGTH));
        let ops = ops.get_mut(..op_count).unwrap_or_default();
        Self { ops, notes: notes.get_mut(..note_count).unwrap_or_default(), ..Self::default() }
    }

    #[inline]
    pub fn traces(&self) -> Traces<'_> {
        Traces { ops: self.ops, notes: self.notes.get(..self.code_end).unwrap_or_default() }
    }

    /// Whether a whole instruction at this address has notes.
    #[inline]
    pub fn covers(&self, pc: u64) -> bool {
        index(pc) < self.notes.len().saturating_sub(3)
    }

    /// Whether to record from here. A program that keeps losing its traces spends about as long on
    /// recording as on running, and no longer.
    #[inline]
    pub fn can_record(&self, &Registers { pc, steps, .. }: &Registers) -> bool {
        steps >= WARM_UP && self.effort <= steps.saturating_add(HEAD_START) && self.covers(pc)
    }

    pub fn charge_instruction(&mut self) {
        self.effort = self.effort.saturating_add(RECORDING_COST);
    }

    /// Lets a trace copy this cell, unless it is variable.
    pub fn bake(&mut self, address: u64) -> bool {
        let Some(note) = self.notes.get_mut(index(address)) else { return false };
        self.code_end = self.code_end.max(index(address) + 1);
        if *note & VARIABLE == 0 {
            *note |= BAKED;
        }
        *note & BAKED != 0
    }

    /// Keeps traces from copying this cell, and drops them all if one has.
    pub fn make_variable(&mut self, address: u64) {
        if self.traces().is_baked(index(address)) {
            self.drop_traces();
        }
        if let Some(note) = self.notes.get_mut(index(address)) {
            *note |= VARIABLE;
            self.variable_end = self.variable_end.max(index(address) + 1);
        }
    }

    /// The index of the next op to be pushed.
    pub fn ops_used(&self) -> usize {
        self.ops_used
    }

    /// Changes whenever the traces are dropped.
    pub fn drops(&self) -> u32 {
        self.drops
    }

    pub fn ops_free(&self) -> usize {
        self.ops.len().saturating_sub(self.ops_used)
    }

    /// Adds an op. The recorder checks for room beforehand.
    pub fn push(&mut self, op: Op) {
        if let Some(slot) = self.ops.get_mut(self.ops_used) {
            *slot = op;
            self.ops_used += 1;
        }
    }

    pub fn pop(&mut self) {
        self.ops_used = self.ops_used.saturating_sub(1);
    }

    /// Makes the ops from `first_op` on the trace for this address.
    pub fn publish(&mut self, address: u64, first_op: usize) {
        pair_up(self.ops.get_mut(first_op..self.ops_used).unwrap_or_default());
        if let (Some(note), Ok(entry)) =
            (self.notes.get_mut(index(address)), u32::try_from(first_op))
        {
            *note |= (entry + 1) << ENTRY_SHIFT;
            self.code_end = self.code_end.max(index(address) + 1);
        }
    }

    #[cold]
    pub fn drop_traces(&mut self) {
        self.notes.iter_mut().take(self.code_end).for_each(|note| *note &= VARIABLE);
        self.effort = self.effort.saturating_add(self.code_end as u64 / 8);
        (self.ops_used, self.code_end, self.drops) = (0, 0, self.drops.wrapping_add(1));
    }

    /// Forgets the program altogether.
    pub fn clear(&mut self) {
        let noted = self.code_end.max(self.variable_end);
        self.notes.iter_mut().take(noted).for_each(|note| *note = 0);
        (self.ops_used, self.code_end, self.variable_end, self.effort) = (0, 0, 0, 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_baked_until_it_is_written_and_never_after() {
        let mut notes = [0; 8];
        let mut cache = Cache::from_zeroed(&mut [], &mut notes);
        assert!(cache.bake(2) && cache.bake(5) && !cache.bake(8));
        cache.make_variable(3);
        assert!(cache.traces().is_baked(2) && cache.drops() == 0);
        cache.make_variable(5);
        assert!(!cache.traces().is_baked(2) && cache.drops() == 1);
        assert!(cache.bake(2) && !cache.bake(3) && !cache.bake(5));
        cache.clear();
        assert!(cache.bake(3) && cache.bake(5));
    }
}
