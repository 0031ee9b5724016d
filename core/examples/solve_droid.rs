//! Solves the built-in droid in about 10 KiB. Only `main` uses `std`.

#![no_std]

extern crate std;

use day21_core::{
    intcode::{CompactMemory, Machine},
    spring::{Attempt, BUILT_IN_DROID, Script, SearchOptions, SolveError, Solver, SolverEvent},
};

/// Calls `report` with the damage and the script of each part.
fn solve(droid: &[i32], mut report: impl FnMut(i64, &Script)) -> Result<(), SolveError> {
    let (mut cells, mut scratch) = ([0; 2_200], [0; Solver::SCRATCH_WORDS]);
    let mut machine = Machine::new(CompactMemory::new(&mut cells, &mut []));
    let mut solver = Solver::new(SearchOptions::new(), Attempt::DEFAULT_STEP_LIMIT);
    loop {
        // A small budget returns often, which leaves time for a watchdog or a serial port.
        match solver.advance(&mut machine, &mut scratch, &mut 10_000)? {
            SolverEvent::Reload => {
                machine.load(droid.iter().map(|&cell| cell.into())).expect("room for a droid");
            }
            SolverEvent::Solved { damage, script, .. } => report(damage, &script),
            SolverEvent::Done => return Ok(()),
            _ => {}
        }
    }
}

fn main() -> Result<(), SolveError> {
    solve(BUILT_IN_DROID, |damage, script| {
        std::println!("damage {damage}");
        script.lines().iter().for_each(|line| std::println!("  {line}"));
    })
}
