//! Each engine against plain steps, and the promises of the seam.

use day21_core::{
    intcode::{
        CompactMemory, Machine, Memory, MemoryFull, Stop, WideMemory,
        engine::{Cell, Run, run_direct},
    },
    spring::BUILT_IN_DROID,
};

const CELLS: usize = 4096;

/// A memory with `engine` in the place of its own.
struct Fitted<M, F> {
    memory: M,
    engine: F,
}

impl<M: Memory, F: FnMut(&mut M, &mut Run) -> Option<Stop>> Memory for Fitted<M, F> {
    fn read(&self, address: u64) -> i64 {
        self.memory.read(address)
    }

    fn write(&mut self, address: u64, value: i64) -> Result<(), MemoryFull> {
        self.memory.write(address, value)
    }

    fn clear(&mut self) {
        self.memory.clear();
    }

    fn run_fast(&mut self, run: &mut Run) -> Option<Stop> {
        (self.engine)(&mut self.memory, run)
    }
}

fn fitted<M: Memory>(
    memory: M,
    engine: impl FnMut(&mut M, &mut Run) -> Option<Stop>,
) -> Machine<impl Memory> {
    Machine::new(Fitted { memory, engine })
}

/// Runs the built-in droid beside a machine that only steps, and compares them at every pause.
/// Gives the percentage of the steps that the engine ran.
fn share_of_a_droid<M: Memory>(
    memory: M,
    mut engine: impl FnMut(&mut M, &mut Run) -> Option<Stop>,
) -> u64 {
    let (mut cells, mut fast_steps) = (vec![0; CELLS], 0);
    let mut plain = Machine::new(WideMemory::new(&mut cells, &mut []));
    let mut fast = fitted(memory, |memory, run| {
        let (fuel, stop) = (run.fuel(), engine(memory, run));
        fast_steps += fuel - run.fuel();
        stop
    });
    plain.load(BUILT_IN_DROID.iter().map(|&cell| cell.into())).unwrap();
    fast.load(BUILT_IN_DROID.iter().map(|&cell| cell.into())).unwrap();

    let mut script = "NOT H J\nOR C J\nAND A J\nAND B J\nNOT J J\nAND D J\nRUN\n".bytes();
    while !plain.registers().halted {
        let stop = fast.run(&mut 10_007).unwrap();
        let expected = (0..10_007).find_map(|_| plain.step().unwrap()).unwrap_or(Stop::OutOfFuel);
        assert_eq!((stop, fast.registers()), (expected, plain.registers()));
        assert!((0..CELLS as u64).all(|at| fast.memory().read(at) == plain.memory().read(at)));
        if stop == Stop::NeedsInput {
            let byte = script.next().unwrap().into();
            fast.set_input(byte);
            plain.set_input(byte);
        }
    }
    drop(fast);
    100 * fast_steps / plain.registers().steps
}

#[test]
fn the_direct_engine_matches_plain_steps_and_leaves_them_few() {
    let (mut narrow, mut wide) = (vec![0; CELLS], vec![0; CELLS]);
    assert_eq!(share_of_a_droid(CompactMemory::new(&mut narrow, &mut []), Memory::run_fast), 99);
    assert_eq!(share_of_a_droid(WideMemory::new(&mut wide, &mut []), Memory::run_fast), 99);
}

#[test]
fn a_memory_with_no_engine_runs_by_plain_steps() {
    assert_eq!(share_of_a_droid(WideMemory::new(&mut vec![0; CELLS], &mut []), |_, _| None), 0);
}

#[test]
fn the_direct_engine_computes_in_the_width_of_its_cells() {
    fn doublings<C: Cell + From<i16>>() -> u64 {
        let mut cells = [1002, 7, 2, 7, 1105, 1, 0, 1].map(C::from);
        let mut machine = fitted(WideMemory::new(&mut [], &mut []), |_, run| {
            run_direct(&mut cells[..], run);
            Some(Stop::NeedsInput)
        });
        machine.run(&mut 1_000).unwrap();
        machine.registers().steps / 2
    }
    assert_eq!((doublings::<i32>(), doublings::<i64>()), (30, 62));
}

#[test]
fn an_engine_that_overshoots_its_fuel_still_ends_the_run() {
    let mut machine = fitted(WideMemory::new(&mut [], &mut []), |_, run| {
        run.advance(run.fuel() + 1, 0, 0);
        None
    });
    let mut fuel = 10;
    assert_eq!(machine.run(&mut fuel), Ok(Stop::OutOfFuel));
    assert_eq!((fuel, machine.registers().steps), (0, 10));
}

#[test]
fn a_limit_is_split_into_near_and_far_cells_with_none_lost() {
    let splits = [1, 7, 30_000_000].map(WideMemory::near_and_far);
    assert_eq!(splits, [(1, 0), (4, 3), (28_000_000, 2_000_000)]);
}
