//! The `Vm` as a user meets it, against plain steps, and the work that its compiler must do.

#![cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", unix)))]

mod compiling;
mod differential;
mod using;

use day21_vm::{Statistics, Vm};

fn loaded(program: &[i64]) -> Vm {
    let mut vm = Vm::new();
    vm.load(program.iter().copied()).unwrap();
    vm
}

fn statistics(vm: &Vm) -> Statistics {
    vm.machine().memory().statistics()
}
