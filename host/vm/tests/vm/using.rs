//! The methods that a puzzle's solver calls, and the limits on memory.

use day21_vm::{FaultKind, Shortage, Stop, Vm, VmError};

use crate::loaded;

const ECHO: &str = "3,9,4,9,1105,1,0";

#[test]
fn inputs_are_taken_in_order_however_they_are_queued() {
    let mut vm: Vm = format!("\u{FEFF}{ECHO}\r\n").parse().unwrap();
    assert_eq!((vm.next_output(), vm.is_halted()), (Ok(None), false));
    vm.push(-1);
    vm.push_line("é");
    vm.extend(0..100_000);
    assert_eq!(vm.next_output(), Ok(Some(-1)));
    assert!(vm.outputs().unwrap().into_iter().eq([0xC3, 0xA9, 10].into_iter().chain(0..100_000)));
    assert_eq!(vm.steps(), 3 * 100_004);
}

#[test]
fn text_that_is_not_intcode_is_refused_with_its_place() {
    let Err(VmError::Parse(error)) = "1,2,x".parse::<Vm>() else { panic!("it was accepted") };
    assert_eq!(error.offset(), 4);
}

#[test]
fn an_endless_printer_meets_the_limit() {
    let mut vm = loaded(&[104, 7, 1105, 1, 0]);
    vm.set_memory_limit(1_000).unwrap();
    assert_eq!(vm.outputs(), Err(VmError::QueueFull));
}

#[test]
fn a_lower_limit_keeps_the_cells_or_is_refused() {
    let mut vm = loaded(&[1, 2, 3, 0, 5]);
    vm.write(1 << 40, 6).unwrap();
    assert!(vm.set_memory_limit(3).is_err() && vm.set_memory_limit(6).is_ok());
    assert_eq!([0, 1, 2, 3, 4, 1 << 40].map(|at| vm.read(at)), [1, 2, 3, 0, 5, 6]);
    assert!(vm.write(7, 1).is_ok() && vm.write(8, 1).is_err());
    assert_eq!(vm.machine().memory().shortage(), Shortage::CellLimit);
}

#[test]
fn a_few_distant_cells_take_little_room() {
    let mut vm = loaded(&[1101, 1, 1, 27_000_000, 1101, 1, 2, i64::MAX, 99]);
    assert_eq!(vm.run(&mut 9), Ok(Stop::Halted));
    assert_eq!((vm.read(27_000_000), vm.read(u64::MAX / 2)), (2, 3));
    assert!(vm.machine().memory().bytes() < 2_000);
}

#[test]
fn a_limit_on_bytes_stops_the_program_where_it_can_go_on() {
    for stride in [1, 1 << 30] {
        let mut vm = loaded(&[109, 100, 109, stride, 21_101, 1, 1, 0, 1105, 1, 2]);
        vm.machine_mut().memory_mut().set_byte_limit(100_000);
        assert_eq!(vm.run(&mut 300_000).unwrap_err().kind(), FaultKind::MemoryLimit);
        let memory = vm.machine_mut().memory_mut();
        assert!(memory.shortage() == Shortage::ByteLimit && memory.bytes() <= 100_000);
        memory.set_byte_limit(usize::MAX);
        assert_eq!(vm.run(&mut 300_000), Ok(Stop::OutOfFuel));
    }
}

#[test]
fn differences_take_in_cells_that_were_cleared() {
    let mut original = loaded(&[1, 2, 3]);
    original.write(1 << 40, 4).unwrap();
    let mut copy = original.try_clone().unwrap();
    for (address, value) in [(1, 0), (2, 3), (5_000, 7), (1 << 40, 0), (1 << 41, 8)] {
        copy.write(address, value).unwrap();
    }
    let between = |a: &Vm, b: &Vm| {
        let mut cells: Vec<_> = a.machine().memory().differences(b.machine().memory()).collect();
        cells.sort_unstable();
        cells
    };
    assert_eq!(between(&copy, &original), [(1, 0), (5_000, 7), (1 << 40, 0), (1 << 41, 8)]);
    assert_eq!(between(&original, &copy), [(1, 2), (5_000, 0), (1 << 40, 4), (1 << 41, 0)]);
}
