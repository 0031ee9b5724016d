//! The fixed-capacity machine.

use day21_core::intcode::{FaultKind, MemoryFull, Stop, Vm, VmError};

const ECHO: &str = "3,7,4,7,1105,1,0";

#[test]
fn a_clone_goes_its_own_way() {
    let mut sum: Vm<16> = "\u{FEFF}3,11,3,12,1,11,12,11,4,11,99\r\n".parse().unwrap();
    sum.push(40).unwrap();
    assert_eq!((sum.next_output(), sum.is_halted()), (Ok(None), false));
    let mut copy = sum.clone();
    sum.push(2).unwrap();
    copy.push(3).unwrap();
    assert_eq!([sum.outputs().unwrap(), copy.outputs().unwrap()], [[42], [43]]);
    assert_eq!((sum.is_halted(), sum.steps(), sum.read(12), sum.read(1 << 40)), (true, 5, 2, 0));
}

#[test]
fn a_full_queue_is_an_error_and_takes_no_part_of_a_line() {
    let mut echo: Vm<8, 4> = ECHO.parse().unwrap();
    echo.push(7).unwrap();
    assert_eq!(echo.push_line("abc"), Err(VmError::QueueFull));
    echo.push_line("ab").unwrap();
    assert_eq!(echo.push(8), Err(VmError::QueueFull));
    assert_eq!(echo.outputs().unwrap(), [7, 97, 98, 10]);
    echo.load([104, 1, 1105, 1, 0]).unwrap();
    assert_eq!(echo.outputs(), Err(VmError::QueueFull));
}

#[test]
fn a_full_memory_is_an_error() {
    assert_eq!(ECHO.parse::<Vm<6>>().unwrap_err(), VmError::MemoryFull);
    let mut echo: Vm<7> = ECHO.parse().unwrap();
    assert_eq!(echo.write(7, 1), Err(MemoryFull));
    echo.push(1).unwrap();
    assert_eq!(echo.next_output().unwrap_err().kind(), FaultKind::MemoryLimit);
}

#[test]
fn loading_in_place_starts_afresh_and_a_budget_ends_a_loop() {
    let mut vm = const { Vm::<8>::new() };
    vm.load_text(ECHO).unwrap();
    vm.extend([1, 2]).unwrap();
    assert_eq!(vm.run(&mut 100), Ok(Stop::Output(1)));
    vm.load_text("1105,1,0").unwrap();
    assert_eq!((vm.run(&mut 100), vm.steps(), vm.read(7)), (Ok(Stop::OutOfFuel), 100, 0));
    vm.load_text(ECHO).unwrap();
    assert_eq!(vm.run(&mut 100), Ok(Stop::NeedsInput));
    let error = vm.load_text("1,2,x").unwrap_err().to_string();
    assert_eq!(error, "at byte 4 of the program: expected a whole number or a comma");
}
