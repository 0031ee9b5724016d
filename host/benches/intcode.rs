//! Each engine beside the textbook interpreter. An item is one Intcode step, and every sample
//! includes setting up the memory and loading the program.

use std::process::Command;

use day21_core::spring::BUILT_IN_DROID;
use day21_vm::{Engine, Vm};
use divan::{Bencher, counter::ItemsCount};

use day21_testing::textbook::Textbook;

const WORKLOADS: [&str; 7] =
    ["droid walk", "droid run", "sieve", "recursion", "rewriter", "patcher", "echo"];

fn main() {
    divan::main();
}

#[divan::bench(args = WORKLOADS, sample_count = 20)]
fn textbook(bencher: Bencher, name: &str) {
    measure(bencher, name, |program, inputs| on_textbook(program, inputs).outputs);
}

#[divan::bench(args = WORKLOADS, sample_count = 20)]
fn native_engine(bencher: Bencher, name: &str) {
    measure(bencher, name, |program, inputs| run(Engine::Native, program, inputs));
}

#[divan::bench(args = WORKLOADS, sample_count = 20)]
fn direct_engine(bencher: Bencher, name: &str) {
    measure(bencher, name, |program, inputs| run(Engine::Direct, program, inputs));
}

fn measure(bencher: Bencher, name: &str, outputs: impl Fn(&[i64], &[i64]) -> Vec<i64>) {
    let (program, inputs) = workload(name);
    let reference = on_textbook(&program, &inputs);
    assert_eq!(outputs(&program, &inputs), reference.outputs);
    bencher.counter(ItemsCount::new(reference.steps)).bench_local(|| outputs(&program, &inputs));
}

fn workload(name: &str) -> (Vec<i64>, Vec<i64>) {
    let droid = |script: &str| {
        let cells = BUILT_IN_DROID.iter().map(|&cell| cell.into()).collect();
        (cells, script.bytes().map(i64::from).collect())
    };
    match name {
        "droid walk" => droid("OR A J\nAND C J\nNOT J J\nAND D J\nWALK\n"),
        "droid run" => droid("NOT H J\nOR C J\nAND A J\nAND B J\nNOT J J\nAND D J\nRUN\n"),
        "recursion" => (assemble(name), vec![30_000]),
        "patcher" => (assemble(name), vec![500]),
        "echo" => (assemble(name), (0..1_000_000).rev().collect()),
        _ => (assemble(name), vec![1_000_000]),
    }
}

fn assemble(name: &str) -> Vec<i64> {
    let source = format!("{}/benches/programs/{name}.s", env!("CARGO_MANIFEST_DIR"));
    let output = Command::new(env!("CARGO_BIN_EXE_day21")).args(["asm", &source]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).unwrap();
    text.trim().split(',').map(|cell| cell.parse().unwrap()).collect()
}

fn on_textbook(program: &[i64], inputs: &[i64]) -> Textbook {
    let mut textbook = Textbook::new(program);
    assert_eq!(textbook.run(inputs, u64::MAX), "halted");
    textbook
}

fn run(engine: Engine, program: &[i64], inputs: &[i64]) -> Vec<i64> {
    let mut vm = Vm::new().with_engine(engine);
    vm.load(program.iter().copied()).unwrap();
    vm.extend(inputs.iter().copied());
    vm.outputs().unwrap()
}
