//! What gets compiled, and how often.

use day21_core::spring::{Attempt, BUILT_IN_DROID, SearchOptions, Solver, SolverEvent};
use day21_vm::{Arithmetic, Engine, FaultKind, Stop, Vm, check_native_support};

use crate::{loaded, statistics};

const COUNTER: [i64; 8] = [1001, 7, 1, 7, 1105, 1, 0, 0];

/// Runs for this long, and checks that at least this percentage of it is compiled code.
#[track_caller]
fn run_natively(vm: &mut Vm, steps: u64, percentage: u64) {
    let (before, mut fuel) = (statistics(vm).native_steps, steps);
    while fuel > 0 {
        assert!(matches!(
            vm.run_into(&mut [0; 1_000], &mut fuel).1,
            Ok(Stop::Output(_) | Stop::OutOfFuel)
        ));
    }
    let statistics = statistics(vm);
    assert!(100 * (statistics.native_steps - before) >= percentage * steps, "{statistics:?}");
}

#[test]
fn this_machine_runs_compiled_code() {
    check_native_support().unwrap();
}

#[test]
fn a_short_run_is_not_compiled_and_a_long_one_is() {
    let mut vm = loaded(&COUNTER);
    vm.run(&mut 1_000).unwrap();
    assert_eq!(statistics(&vm).compilations, 0);
    run_natively(&mut vm, 999_000, 99);
    assert_eq!((statistics(&vm).compilations, vm.read(7)), (1, 500_000));
}

#[test]
fn the_direct_engine_compiles_nothing() {
    let mut vm = loaded(&COUNTER).with_engine(Engine::Direct);
    vm.run(&mut 100_000).unwrap();
    assert_eq!((statistics(&vm).native_steps, vm.read(7)), (0, 50_000));
}

#[test]
fn many_short_runs_repay_one_compilation() {
    // Counts its input down.
    let fresh = loaded(&[3, 12, 1001, 12, -1, 12, 1005, 12, 2, 104, 7, 99]);
    let (mut compilations, mut native_steps) = (0, 0);
    for _ in 0..1_000 {
        let mut vm = fresh.clone();
        vm.push(50);
        assert_eq!(vm.next_output(), Ok(Some(7)));
        compilations += statistics(&vm).compilations;
        native_steps += statistics(&vm).native_steps;
    }
    assert!(compilations == 1 && native_steps > 90_000, "{compilations}, {native_steps}");
}

#[test]
fn a_clone_that_changes_its_code_affects_no_other() {
    let mut original = loaded(&COUNTER);
    run_natively(&mut original, 100_000, 90);
    let mut patched = original.clone();
    patched.write(2, 5).unwrap();
    run_natively(&mut patched, 200_000, 90);
    run_natively(&mut original, 200_000, 99);
    assert_eq!((original.read(7), patched.read(7)), (150_000, 550_000));
}

#[test]
fn a_droid_keeps_its_code_across_reloads() {
    let (mut droid, mut scratch) = (Vm::new(), [0; Solver::SCRATCH_WORDS]);
    let mut solver = Solver::new(SearchOptions::new(), Attempt::DEFAULT_STEP_LIMIT);
    let (mut reloads, mut steps, mut lengths) = (0, 0, Vec::new());
    loop {
        match solver.advance(droid.machine_mut(), &mut scratch, &mut 100_000).unwrap() {
            SolverEvent::Reload => {
                (reloads, steps) = (reloads + 1, steps + droid.steps());
                droid.load(BUILT_IN_DROID.iter().map(|&cell| cell.into())).unwrap();
            }
            SolverEvent::Solved { script, .. } => lengths.push(script.lines().len()),
            SolverEvent::Done => break,
            _ => {}
        }
    }
    let (statistics, steps) = (statistics(&droid), steps + droid.steps());
    assert_eq!(lengths, [4, 6]);
    assert!(reloads > 10 && statistics.compilations <= 2, "{reloads} reloads, {statistics:?}");
    assert!(statistics.native_steps > steps / 10 * 9, "{steps} steps, {statistics:?}");
}

#[test]
fn another_program_gets_its_own_code() {
    let mut vm = loaded(&COUNTER);
    run_natively(&mut vm, 100_000, 90);
    vm.load([101, 3, 7, 7, 1106, 0, 0, 0]).unwrap();
    run_natively(&mut vm, 100_000, 90);
    assert_eq!(vm.read(7), 150_000);
}

#[test]
fn operands_that_a_pointer_patches_are_learned_many_at_a_time() {
    // Each turn sets the constant of the next of 200 sums, and then starts over.
    let mut program = vec![1001, 7, 4, 7, 1101, 2, 0, 17, 1007, 7, 817, 2_001, 1005, 2_001, 19];
    program.extend([1101, 17, 0, 7]);
    program.extend([1001, 2_000, 1, 2_000].repeat(200));
    program.extend([1105, 1, 0]);
    let mut vm = loaded(&program);
    run_natively(&mut vm, 1_000_000, 80);
    assert!(statistics(&vm).compilations < 6);
}

#[test]
fn an_opcode_that_is_rewritten_stays_in_compiled_code() {
    // Cell 8 adds and multiplies by turns.
    let mut vm = loaded(&[1002, 8, -1, 15, 1001, 15, 2003, 8, 1001, 16, 1, 16, 1105, 1, 0, 0, 0]);
    vm.run(&mut 200_000).unwrap();
    run_natively(&mut vm, 200_000, 99);
    assert_eq!(vm.read(16), 50_000);
}

#[test]
fn a_stack_is_fast_wherever_it_starts_and_however_deep_it_grows() {
    for start in [100, 5_000_000, 29_000_000, 1 << 50] {
        let mut vm = loaded(&[109, start, 109, 1, 21_201, -1, 1, 0, 21_201, 0, 0, 0, 1105, 1, 2]);
        run_natively(&mut vm, 1_000_000, if start == 100 { 95 } else { 40 });
        assert_eq!(vm.read(start.cast_unsigned() + 249_999), 249_999);
    }
    let mut vm = loaded(&[109, 1 << 40, 21_201, 0, 1, 0, 1001, 1 << 40, 1, 1 << 40, 1105, 1, 2]);
    run_natively(&mut vm, 300_001, 90);
    assert_eq!(vm.read(1 << 40), 200_000);
}

#[test]
fn a_distant_cell_becomes_fast_and_its_machine_stays_small() {
    for (address, limit) in [(20_000_000, Vm::DEFAULT_MEMORY_LIMIT), (1 << 40, usize::MAX)] {
        // The second loop starts with that cell, and only after the first has been compiled.
        let mut vm =
            loaded(&[1001, 14, -1, 14, 1005, 14, 0, 1001, address, 1, address, 1105, 1, 7, 10_000]);
        vm.set_memory_limit(limit).unwrap();
        run_natively(&mut vm, 420_000, 90);
        assert_eq!(vm.read(address.cast_unsigned()), 200_000);
        assert!(vm.machine().memory().bytes() < 100_000);
    }
}

#[test]
fn a_distant_table_that_is_filled_joins_the_array() {
    let mut vm = loaded(&[109, 1_000_000, 21_101, 1, 1, 0, 109, 1, 1105, 1, 2]);
    run_natively(&mut vm, 3_000_001, 90);
    assert_eq!([1_000_000, 1_999_999, 2_000_000].map(|at| vm.read(at)), [2, 2, 0]);
    assert!(vm.machine().memory().bytes() < 2_000_000 * 11);
}

#[test]
fn code_that_is_overwritten_with_itself_stays_compiled() {
    run_natively(&mut loaded(&[109, 7, 21_101, 1, 0, 0, 1105, 1, 2]), 300_000, 90);
}

#[test]
fn a_long_loop_is_compiled_whole_and_a_longer_one_in_part() {
    for (length, percentage) in [(50_000, 45), (300_000, 35)] {
        let mut program =
            [1001, 4 * length + 3, 1, 4 * length + 3].repeat(length.try_into().unwrap());
        program.extend([1105, 1, 0, 0]);
        let mut vm = loaded(&program);
        run_natively(&mut vm, (length.cast_unsigned() + 1) * 8, percentage);
        assert_eq!(vm.read(4 * length.cast_unsigned() + 3), 8 * length);
    }
}

#[test]
fn overflow_follows_the_arithmetic_of_each_run() {
    let mut vm = loaded(&[1002, 7, 3, 7, 1105, 1, 0, 1]);
    vm.set_arithmetic(Arithmetic::Wrapping);
    run_natively(&mut vm, 200_000, 95);
    assert_eq!(vm.read(7), 3_i64.wrapping_pow(100_000));
    vm.set_arithmetic(Arithmetic::Checked);
    assert_eq!(vm.run(&mut 200_000).unwrap_err().kind(), FaultKind::Overflow);
}

#[cfg(target_os = "linux")]
#[test]
fn no_page_is_writable_and_executable() {
    let mut vm = loaded(&[1105, 1, 0]);
    run_natively(&mut vm, 100_000, 90);
    let maps = std::fs::read_to_string("/proc/self/maps").unwrap();
    let is_compiled_code = |line: &str| line.contains(" r-xp ") && line.trim_end().ends_with(" 0");
    assert!(maps.lines().any(is_compiled_code) && !maps.contains("wxp "), "{maps}");
}
