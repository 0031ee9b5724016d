//! An undo log that takes a memory back to checkpoints, in bounded space.
//!
//! A checkpoint keeps the old value of each cell first written after it. If cell 7 then goes from
//! 0 to 1 to 2, it keeps only `7: 0`, so a loop costs as much as the cells that it touches, however
//! long it runs. Checkpoints thin out with age: a short way back is always quick, and a long way
//! back costs a replay of about that length.

use day21_core::intcode::{Memory, MemoryFull};
use rustc_hash::FxHashMap;
use serde::Serialize;

const MAX_CHECKPOINTS: usize = 64;
/// How many old values are kept in all. Past that the oldest checkpoints go.
const MAX_SAVED_CELLS: usize = 1 << 21;

/// One write to a cell.
#[derive(Clone, Copy, Serialize)]
pub struct Write {
    /// The cell.
    pub address: u64,
    /// Its value before.
    pub old: i64,
    /// Its value after.
    pub new: i64,
    /// The address of the instruction.
    pub by: u64,
}

/// `S` is the rest of the state at a checkpoint.
#[derive(Default)]
pub struct Journal<S> {
    checkpoints: Vec<Checkpoint<S>>,
}

struct Checkpoint<S> {
    step: u64,
    state: S,
    /// What the cells written between this checkpoint and the next held at this one.
    saved: FxHashMap<u64, i64>,
}

impl<S: Copy> Journal<S> {
    /// Notes a cell's value before a write.
    pub fn record(&mut self, address: u64, old: i64) {
        if let Some(latest) = self.checkpoints.last_mut() {
            latest.saved.entry(address).or_insert(old);
        }
    }

    /// Adds a checkpoint, later than all the others.
    pub fn checkpoint(&mut self, step: u64, state: S) {
        self.checkpoints.push(Checkpoint { step, state, saved: FxHashMap::default() });
        if self.checkpoints.len() > MAX_CHECKPOINTS {
            self.thin(step);
        }
        while self.saved_cells() > MAX_SAVED_CELLS {
            self.checkpoints.remove(0);
        }
    }

    /// Goes back to the last checkpoint at or before `step`, forgetting later ones, and gives its
    /// state. Without one, the memory must be loaded afresh.
    pub fn restore(&mut self, step: u64, memory: &mut impl Memory) -> Option<S> {
        let index = self.checkpoints.iter().rposition(|it| it.step <= step)?;
        for checkpoint in self.checkpoints[index..].iter_mut().rev() {
            let saved = std::mem::take(&mut checkpoint.saved);
            // A far cell that is set to 0 frees its room, which the other old values may need.
            let zeros = saved.iter().filter(|&(_, &old)| old == 0);
            for (&address, &old) in zeros.chain(saved.iter().filter(|&(_, &old)| old != 0)) {
                memory.write(address, old).ok()?;
            }
        }
        self.checkpoints.truncate(index + 1);
        Some(self.checkpoints[index].state)
    }

    fn saved_cells(&self) -> usize {
        self.checkpoints.iter().map(|checkpoint| checkpoint.saved.len()).sum()
    }

    /// Drops the checkpoint that leaves the smallest gap for its age.
    fn thin(&mut self, now: u64) {
        let age_per_gap = |&index: &usize| {
            let (before, after) = (&self.checkpoints[index - 1], &self.checkpoints[index + 1]);
            (u128::from(now - after.step) << 16) / u128::from(after.step - before.step)
        };
        if let Some(index) = (1..self.checkpoints.len() - 1).max_by_key(age_per_gap) {
            for (address, old) in self.checkpoints.remove(index).saved {
                self.checkpoints[index - 1].saved.entry(address).or_insert(old);
            }
        }
    }
}

/// A memory that notes what the instruction at `pc` writes. It has no engine, since one would
/// write unseen.
pub struct Watched<'a, M> {
    pub memory: &'a mut M,
    pub pc: u64,
    pub write: Option<Write>,
}

impl<M: Memory> Memory for Watched<'_, M> {
    fn read(&self, address: u64) -> i64 {
        self.memory.read(address)
    }

    fn write(&mut self, address: u64, new: i64) -> Result<(), MemoryFull> {
        self.write = Some(Write { address, old: self.read(address), new, by: self.pc });
        self.memory.write(address, new)
    }

    fn clear(&mut self) {
        self.memory.clear();
    }
}

#[cfg(test)]
mod tests {
    use day21_core::intcode::WideMemory;

    use super::*;

    #[test]
    fn checkpoints_thin_out_with_age_and_still_restore() {
        let mut cells = [0; 7];
        let (mut memory, mut journal) = (WideMemory::new(&mut cells, &mut []), Journal::default());
        for step in 0..10_000_u64 {
            journal.checkpoint(step, step);
            journal.record(step % 7, memory.read(step % 7));
            memory.write(step % 7, step.cast_signed()).unwrap();
        }
        assert_eq!(journal.checkpoints.len(), MAX_CHECKPOINTS);
        for wanted in [9_999, 9_990, 9_900, 9_000, 5_000] {
            let step = journal.restore(wanted, &mut memory).unwrap();
            assert!(wanted - step <= 10_000 - wanted, "{step} is far before {wanted}");
            for earlier in step - 7..step {
                assert_eq!(memory.read(earlier % 7), earlier.cast_signed());
            }
        }
    }

    #[test]
    fn the_oldest_checkpoints_go_when_too_many_cells_are_saved() {
        let (mut memory, mut journal) = (WideMemory::new(&mut [], &mut []), Journal::default());
        for step in 0..3 {
            journal.checkpoint(step, step);
            (0..MAX_SAVED_CELLS as u64 / 2).for_each(|address| journal.record(address, 0));
        }
        journal.checkpoint(3, 3);
        assert_eq!(journal.saved_cells(), MAX_SAVED_CELLS);
        assert_eq!([0, 1].map(|step| journal.restore(step, &mut memory)), [None, Some(1)]);
    }
}
