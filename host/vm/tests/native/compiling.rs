//! What gets compiled, and how often.

use day21_core::{
    intcode::{Arithmetic, FaultKind, Machine, Memory, Stop, WideMemory},
    spring::{Attempt, BUILT_IN_DROID, SearchOptions, Solver, SolverEvent},
};
use day21_vm::{NativeMemory, check_support};

fn loaded<'a>(near: &'a mut [i64], program: &[i64]) -> Machine<NativeMemory<'a>> {
    let mut machine = Machine::new(NativeMemory::from_zeroed(near, &mut []));
    machine.load(program.iter().copied()).unwrap();
    machine
}

#[test]
fn this_machine_runs_compiled_code() {
    check_support().unwrap();
}

#[test]
fn a_short_run_is_not_compiled_and_a_long_one_is() {
    let mut near = vec![0; 1_000];
    let mut machine = loaded(&mut near, &[1001, 7, 1, 7, 1105, 1, 0, 0]);
    machine.run(&mut 1_000).unwrap();
    assert_eq!(machine.memory().statistics().compilations, 0);
    assert_eq!(machine.run(&mut 999_000), Ok(Stop::OutOfFuel));
    let statistics = machine.memory().statistics();
    assert!(statistics.compilations == 1 && statistics.native_steps > 990_000, "{statistics:?}");
    assert_eq!(machine.memory().read(7), 500_000);
}

#[test]
fn a_droid_keeps_its_code_across_reloads() {
    let (mut near, mut scratch) = (vec![0; 10_000], [0; Solver::SCRATCH_WORDS]);
    let mut droid = loaded(&mut near, &[]);
    let mut solver = Solver::new(SearchOptions::new(), Attempt::DEFAULT_STEP_LIMIT);
    let (mut reloads, mut steps, mut lengths) = (0, 0, Vec::new());
    loop {
        match solver.advance(&mut droid, &mut scratch, &mut 100_000).unwrap() {
            SolverEvent::Reload => {
                (reloads, steps) = (reloads + 1, steps + droid.registers().steps);
                droid.load(BUILT_IN_DROID.iter().map(|&cell| cell.into())).unwrap();
            }
            SolverEvent::Solved { script, .. } => lengths.push(script.lines().len()),
            SolverEvent::Done => break,
            _ => {}
        }
    }
    let (statistics, steps) = (droid.memory().statistics(), steps + droid.registers().steps);
    assert_eq!(lengths, [4, 6]);
    assert!(reloads > 10 && statistics.compilations <= 2, "{reloads} reloads, {statistics:?}");
    assert!(statistics.native_steps > steps / 10 * 9, "{steps} steps, {statistics:?}");
}

#[test]
fn cells_that_come_into_use_between_compilations_are_known_to_the_next() {
    // A hot loop, a far write with the base near the end of the cells in use, and another hot loop.
    let mut program = vec![1001, 27, -1, 27, 1005, 27, 0, 109, 400, 1101, 1, 0, 100_000_000];
    program.extend([1001, 28, -1, 28, 1005, 28, 13, 1101, 7, 0, 600, 4, 600, 99, 10_000, 100_000]);
    let (mut near, mut far) = (vec![0; 100_000], [0; WideMemory::far_storage_for(1)]);
    let mut machine = Machine::new(NativeMemory::from_zeroed(&mut near, &mut far));
    machine.load(program).unwrap();
    assert_eq!(machine.run(&mut 1_000_000), Ok(Stop::Output(7)));
}

#[test]
fn another_program_gets_its_own_code() {
    let mut near = vec![0; 1_000];
    let mut machine = loaded(&mut near, &[1001, 7, 1, 7, 1105, 1, 0, 0]);
    machine.run(&mut 100_000).unwrap();
    machine.load([101, 3, 7, 7, 1106, 0, 0, 0]).unwrap();
    machine.run(&mut 100_000).unwrap();
    assert_eq!(machine.memory().read(7), 150_000);
    assert!(machine.memory().statistics().native_steps > 180_000);
}

#[test]
fn a_program_that_keeps_patching_new_cells_is_seldom_compiled() {
    // Each turn sets the constant of the next of 1,000 sums.
    let mut program = vec![1001, 7, 4, 7, 1101, 2, 0, 6];
    program.extend([1001, 5_000, 1, 5_000].repeat(1_000));
    program.extend([1105, 1, 0]);
    let mut near = vec![0; 10_000];
    let mut machine = loaded(&mut near, &program);
    machine.run(&mut (1_003 * 1_000)).unwrap();
    assert_eq!(machine.memory().read(5_000), 1_000 * 1_000 + 1_000 * 1_001 / 2);
    assert!((1..8).contains(&machine.memory().statistics().compilations));
}

#[test]
fn a_loop_too_long_for_one_plan_still_runs() {
    let mut program = [1001, 200_000, 1, 200_000].repeat(40_000);
    program.extend([1105, 1, 0]);
    let mut near = vec![0; 300_000];
    let mut machine = loaded(&mut near, &program);
    machine.run(&mut (40_001 * 10)).unwrap();
    assert_eq!(machine.memory().read(200_000), 400_000);
    assert!((200_000..400_000).contains(&machine.memory().statistics().native_steps));
}

#[test]
fn overflow_follows_the_arithmetic_of_each_run() {
    let mut near = vec![0; 1_000];
    let mut machine = loaded(&mut near, &[1002, 7, 3, 7, 1105, 1, 0, 1]);
    machine.set_arithmetic(Arithmetic::Wrapping);
    machine.run(&mut 200_000).unwrap();
    assert_eq!(machine.memory().read(7), 3_i64.wrapping_pow(100_000));
    assert!(machine.memory().statistics().native_steps > 190_000);
    machine.set_arithmetic(Arithmetic::Checked);
    assert_eq!(machine.run(&mut 200_000).unwrap_err().kind(), FaultKind::Overflow);
}

#[cfg(target_os = "linux")]
#[test]
fn no_page_is_writable_and_executable() {
    let mut near = vec![0; 1_000];
    let mut machine = loaded(&mut near, &[1105, 1, 0]);
    machine.run(&mut 100_000).unwrap();
    let maps = std::fs::read_to_string("/proc/self/maps").unwrap();
    let is_compiled_code = |line: &str| line.contains(" r-xp ") && line.trim_end().ends_with(" 0");
    assert!(maps.lines().any(is_compiled_code) && !maps.contains("wxp "), "{maps}");
}
