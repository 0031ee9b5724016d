//! What the firmware's tests share. Run them with `fw test`, which builds what they look at.
//!
//! No test depends on how fast an emulator runs: each waits for a state, with [`wait_for`].

#![expect(clippy::missing_panics_doc, reason = "a panic is how a test fails")]

mod elf;
mod gdb;
mod host;
mod log;
mod process;
mod qemu;

use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

pub use elf::Elf;
pub use gdb::{Gdb, Register};
pub use host::{Host, day21};
pub use log::Log;
pub use process::Process;
pub use qemu::Qemu;

/// How the last line of a board's text stream starts.
pub const END_OF_STREAM: &str = "Done.";
/// An Intcode program that prints 7 and never ends.
pub const ENDLESS: &str = "104,7,1105,1,2";

/// Far longer than anything takes, even on a loaded machine.
const PATIENCE: Duration = Duration::from_mins(3);

/// Makes a test for each emulated board from each of these functions, which take its name.
#[macro_export]
macro_rules! on_each_board {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            fn microbit() {
                super::$test("microbit");
            }
            #[test]
            fn pico() {
                super::$test("pico");
            }
            #[test]
            fn pico2() {
                super::$test("pico2");
            }
            #[test]
            fn riscv_virt() {
                super::$test("riscv-virt");
            }
            #[test]
            fn stm32f405() {
                super::$test("stm32f405");
            }
        }
    )*};
}

/// Polls until `check` gives a value.
#[track_caller]
pub fn wait_for<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = check() {
            return value;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

/// A path within `firmware/`.
pub fn firmware(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}
