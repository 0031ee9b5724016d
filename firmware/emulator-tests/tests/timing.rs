//! The cost of a pasted byte, on a model of the micro:bit v1 that counts cycles.

use std::{fs, io::Write, process::Command};

use day21_emulator_tests::{Elf, Process, day21, firmware};
use tempfile::NamedTempFile;

const CYCLES_IN_A_SECOND: u32 = 16_000_000;
const BITS_IN_A_BYTE: u32 = 10;
/// 115200 with a quarter to spare, for what the model leaves out: 1,111 cycles for each byte.
const BUDGET_BAUD: u32 = 144_000;

/// Whether a droid that is pasted at this speed is stored. If not, the board must say why.
fn keeps_up(baud: u32) -> bool {
    let flash = Elf::of("microbit").flash();
    let bytes = (0..=*flash.keys().last().unwrap()).map(|at| flash.get(&at).copied().unwrap_or(0));
    let (mut image, paste) = (NamedTempFile::new().unwrap(), NamedTempFile::new().unwrap());
    image.write_all(&bytes.collect::<Vec<_>>()).unwrap();
    let droid = day21(&["spring", "droid", "--seed", "21"]);
    fs::write(&paste, &droid).unwrap();

    let mut command = Command::new("node");
    command.arg(firmware("emulators/dist/microbit-paste.js"));
    command.args([image.path(), paste.path()]).arg(baud.to_string());
    let said = Process::spawn(&mut command).expect("day21> \n");
    let is_stored = said.contains(&format!("stored {} cells", droid.split(',').count()));
    assert!(is_stored || said.contains("lost some bytes"), "{said}");
    is_stored
}

#[test]
fn a_pasted_byte_keeps_to_its_budget() {
    assert!(keeps_up(BUDGET_BAUD));
}

#[test]
fn a_paste_that_is_too_fast_is_refused() {
    assert!(!keeps_up(2 * BUDGET_BAUD));
}

#[test]
#[ignore = "a measurement"]
fn the_cost_of_a_pasted_byte() {
    let speeds: Vec<_> = (BUDGET_BAUD..2 * BUDGET_BAUD).step_by(1000).collect();
    let baud = speeds[speeds.partition_point(|&baud| keeps_up(baud)) - 1];
    println!("up to {baud} baud: {} cycles a byte", CYCLES_IN_A_SECOND * BITS_IN_A_BYTE / baud);
}
