//! The micro:bit starter, copied out of the checkout by the manual's commands.

use std::{fs, path::Path, process::Command};

use day21_emulator_tests::{Log, Qemu, day21, firmware, wait_for};
use serde_json::Value;
use tempfile::TempDir;

/// The chip's top left LED is lit by this row's pin.
const LED_ROW: u32 = 1 << 13;
const NRF_GPIO_OUT: u32 = 0x5000_0504;

fn shell(script: &str, folder: &Path) {
    let mut bash = Command::new("bash");
    // These tests run with the boards' settings, which must not replace the copy's own.
    bash.env_remove("DEFMT_LOG").env_remove("DEFMT_RTT_BUFFER_SIZE");
    let output = bash.args(["-ec", script]).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// One test, as both programs are built in one copy.
#[test]
fn the_starter_solves_both_puzzles_and_its_example_runs_a_program_like_day_9() {
    let manual = fs::read_to_string(firmware("../docs/starters.md")).unwrap();
    let commands = manual.split("```sh\n").nth(1).unwrap().split("```").next().unwrap();
    let home = TempDir::new().unwrap();
    shell(&commands.replace('~', home.path().to_str().unwrap()), &firmware(".."));
    solves_both_puzzles();
    runs_a_program_like_day_9(&home.path().join("my-firmware"));
}

fn solves_both_puzzles() {
    let mut qemu = Qemu::start("starter");
    let answers = day21(&["solve", "--json"]);
    let droid: Value = serde_json::from_str(answers.lines().next().unwrap()).unwrap();
    let [walk, run] = ["walk", "run"].map(|mode| droid[mode]["damage"].to_string());
    let lines = Log::default().expect(&mut qemu, &run);
    assert!(lines[0].contains("111 gold") && lines[0].contains("188 gold"), "{lines:?}");
    assert!(lines[1].contains(&walk), "{lines:?}");
    wait_for("the LED", || (qemu.read(NRF_GPIO_OUT) == LED_ROW).then_some(()));
    check_stack("the starter", &mut qemu);
}

fn runs_a_program_like_day_9(copy: &Path) {
    // As day 9 has: 973 cells, a stack up to address 1,076, and a result past 32 bits.
    let code = "109,1076,203,0,1202,0,5000000000,972,4,972,99";
    fs::write(copy.join("examples/program.txt"), code.to_owned() + &",7".repeat(962)).unwrap();
    shell("cargo build --release --example intcode", copy);
    let mut qemu = Qemu::start("examples/intcode");
    let lines = Log::default().expect(&mut qemu, "stopped");
    assert_eq!(lines, ["info 5000000000", "info stopped after 5 steps"]);
    check_stack("Vm<1200> in a static", &mut qemu);
}

fn check_stack(name: &str, qemu: &mut Qemu) {
    let (peak, room) = (qemu.stack_peak(), qemu.elf.stack().len());
    println!("{name}: the stack's peak is {peak} of {room} bytes");
    assert!(peak as usize + 1024 <= room);
}
