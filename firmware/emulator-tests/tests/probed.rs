//! What only a probe on a board in QEMU can show: pins, flash, the log, sleep and crashes.

use std::{collections::BTreeSet, fs::File, io::Write};

use day21_emulator_tests::{END_OF_STREAM, ENDLESS, Log, Qemu, Register, day21, wait_for};
use serde_json::json;

const BOARDS: [&str; 3] = ["microbit", "stm32f405", "riscv-virt"];

const NRF_GPIO_OUT: u32 = 0x5000_0504;
const NRF_GPIO_DIRECTION: u32 = 0x5000_0514;
const NRF_FLASH_MODE: u32 = 0x4001_E504;
const NRF_ERASE_PAGE: u32 = 0x4001_E508;

fn idle(board: &str) -> Qemu {
    let qemu = Qemu::start(board);
    qemu.expect(END_OF_STREAM, 1);
    qemu
}

/// The board's buffer holds only a few lines, so each step's are read before the next.
#[test]
fn the_log_tells_of_jobs_stores_and_the_link() {
    let droid = day21(&["spring", "droid", "--hulls", "tests/one.hulls"]);
    for board in BOARDS {
        let mut qemu = idle(board);
        let mut log = Log::from_now(&mut qemu);
        let mut check = |qemu: &mut Qemu, expected: &[&str]| {
            for line in expected {
                log.expect(qemu, line);
            }
        };
        // QEMU is deaf for a while after a port opens, so one handle stays open.
        let mut port = File::options().write(true).open(&qemu.host.port).unwrap();
        port.write_all(b"\x00\x0E?\x01abcdefghijk\x00").unwrap();
        check(&mut qemu, &["warn link: a frame has the wrong checksum"]);
        // The first request of a session, twice.
        let hello = b"\x00\x07\x3F\x01\x78\x56\x34\x12\x01\x01\x05\xC7\xEF\xCA\x70\x00";
        port.write_all(&hello.repeat(2)).unwrap();
        check(
            &mut qemu,
            &["debug link: a host has connected", "warn link: the host repeats request 0"],
        );

        qemu.host.agree("solve FILE", "Hit Points: 30\nDamage: 11\nArmor: 3");
        check(
            &mut qemu,
            &["info boss: solving", "info boss: cheapest win Some(25), costliest loss Some(163)"],
        );
        for program in ["104,1,99", "104,22,99"] {
            qemu.host.agree("run FILE", program);
            check(&mut qemu, &["info run: starting", "info run: Halted after 2 steps"]);
        }
        check(&mut qemu, &["debug store: erasing the page at", "info store: 5 bytes kept at"]);

        qemu.host.agree("run FILE --max-steps 0", &droid);
        let mut log = Log::from_now(&mut qemu);
        let (_, answers) = qemu.host.json("solve FILE", &droid);
        let lines =
            log.expect(&mut qemu, &format!("info droid: Run damage {}", answers["run"]["damage"]));
        assert!(lines.contains(&"info droid: solving".into()), "{lines:?}");
        assert!(
            lines.iter().any(|line| line.starts_with("debug droid: Walk fell at cell 5")),
            "{lines:?}"
        );
    }
}

/// ST's boot loader leaves its own table in place when it starts a program.
#[test]
fn the_stm32_points_the_processor_at_its_own_vector_table() {
    const VTOR: u32 = 0xE000_ED08;
    let qemu = idle("stm32f405");
    assert_eq!(qemu.debugger().read(VTOR), qemu.elf.section(".vector_table").start);
}

#[test]
fn an_idle_board_sleeps() {
    for board in BOARDS {
        let qemu = idle(board);
        let code = qemu.elf.flash();
        let wfi: &[u8] = if qemu.elf.is_riscv() { &[0x73, 0, 0x50, 0x10] } else { &[0x30, 0xBF] };
        // A loop that only passed over the instruction would not be caught there so often.
        let mut times_in_a_row = 0;
        wait_for("sleep", || {
            let pc = qemu.debugger().get(Register::Pc);
            let asleep = code.range(..pc).rev().zip(wfi.iter().rev()).all(|((_, a), b)| a == b);
            times_in_a_row = if asleep { times_in_a_row + 1 } else { 0 };
            (times_in_a_row == 5).then_some(())
        });
    }
}

#[test]
fn the_microbits_led_is_lit_when_idle_and_blinks_at_work() {
    const ROW: u32 = 1 << 13;
    const COLUMN: u32 = 1 << 4;
    let mut qemu = idle("microbit");
    assert_eq!(qemu.read(NRF_GPIO_DIRECTION) & (ROW | COLUMN), ROW | COLUMN);
    let wait_for_led = |qemu: &mut Qemu, lit: bool| {
        wait_for("the LED", || {
            ((qemu.read(NRF_GPIO_OUT) & (ROW | COLUMN) == ROW) == lit).then_some(())
        });
    };
    wait_for_led(&mut qemu, true);

    let _job = qemu.host.start("run FILE", ENDLESS);
    for lit in [false, true, false, true] {
        wait_for_led(&mut qemu, lit);
    }
}

/// QEMU has no GPIO for this chip, but it logs what is written there.
#[test]
fn the_stm32s_led_is_lit_when_idle_and_blinks_at_work() {
    const ON: &str = "value 0x00000002)";
    const OFF: &str = "value 0x00020000)";
    let qemu = idle("stm32f405");
    let switchings = || -> Vec<String> {
        let prefix = "GPIOC: unimplemented device write (size 4, offset 0x018, ";
        let log = qemu.unmodelled_accesses();
        log.lines().filter_map(|line| Some(line.strip_prefix(prefix)?.to_owned())).collect()
    };
    let before = wait_for("the LED", || Some(switchings()).filter(|all| all.last().unwrap() == ON));

    let _job = qemu.host.start("run FILE", ENDLESS);
    wait_for("blinking", || {
        let since: BTreeSet<_> = switchings().into_iter().skip(before.len()).collect();
        (since.contains(ON) && since.contains(OFF)).then_some(())
    });
}

#[test]
fn the_button_starts_the_stream_again() {
    const BUTTON_A: u32 = 17;
    let mut qemu = idle("microbit");
    // How long a press must follow a release is in the board's time, so press until one counts.
    let mut down = false;
    wait_for("a press to count", || {
        down = !down;
        qemu.ground(BUTTON_A, down);
        std::thread::sleep(std::time::Duration::from_millis(100));
        (qemu.sent().matches("combat (2015").count() > 1).then_some(())
    });
    // A button that stays down must let the stream run to its end.
    qemu.ground(BUTTON_A, true);
    qemu.expect(END_OF_STREAM, 2);
}

#[test]
fn a_stored_program_survives_a_reset_and_is_not_written_again() {
    const MARK: u32 = 0x600D_F00D;
    let mut qemu = idle("microbit");
    qemu.host.agree("run FILE", "104,1,99");

    // A mark in the unused end of the program's page lasts until that page is erased.
    let place = qemu.elf.symbol("_store_start") + 1020;
    qemu.write(NRF_FLASH_MODE, 1);
    qemu.write(place, MARK);
    qemu.write(NRF_FLASH_MODE, 0);

    qemu.reset();
    assert_eq!(qemu.host.agree("run FILE", "104,1,99")["outputs"], json!([1]));
    assert_eq!(qemu.read(place), MARK);
    assert_eq!(qemu.host.agree("run FILE", "104,2,99")["outputs"], json!([2]));
    assert_eq!(qemu.read(place), u32::MAX);
}

#[test]
fn a_reset_in_mid_job_is_an_error_and_the_next_job_works() {
    for board in BOARDS {
        let qemu = idle(board);
        let mut job = qemu.host.start("run FILE", ENDLESS);
        job.expect("7");
        qemu.debugger().monitor("system_reset");
        assert_eq!(job.finish().code(), Some(4));
        assert_eq!(job.output(), "7\n");
        qemu.host.agree("run FILE", "104,1,99");
    }
}

#[test]
fn a_crash_is_reported_after_a_restart() {
    for board in BOARDS {
        let qemu = idle(board);
        let mut crashes = vec![(Register::Sp, qemu.elf.stack().start, "stack overflow")];
        if qemu.elf.is_riscv() {
            crashes.push((Register::Pc, 0x0800_0000, "exception at 0x8000000"));
        } else {
            crashes.push((Register::Pc, 0x3000_0000, "hard fault at 0x30000000"));
            // `main` takes the peripherals, which it can do only once.
            crashes.push((Register::Pc, qemu.elf.symbol("main") & !1, "panic at "));
        }
        for (streams, &(register, value, cause)) in (2..).zip(&crashes) {
            qemu.debugger().set(register, value);
            let sent = qemu.expect(END_OF_STREAM, streams);
            assert!(sent.contains(&format!("restarted after a crash: {cause}")), "{sent}");
        }
        qemu.reset();
        assert_eq!(qemu.sent().matches("crash").count(), crashes.len());
    }
}

/// Firmware 0.1 kept its one record here, in 32 KiB.
#[test]
fn the_microbit_runs_a_program_where_earlier_firmware_left_it_and_has_as_much_room() {
    // 104,-3,99
    let record =
        b"D21\x01\x05\0\0\0\x60\x39\xE5\x53\xE1\x27\xCD\x7A\xD0\x01\x05\xC6\x01\xFF\xFF\xFF";
    let mut qemu = idle("microbit");
    // Erase the page, write it, and go back to reading.
    qemu.write(NRF_FLASH_MODE, 2);
    qemu.write(NRF_ERASE_PAGE, 0x3_8000);
    qemu.write(NRF_FLASH_MODE, 1);
    for (address, &word) in (0x3_8000..).step_by(4).zip(record.as_chunks().0) {
        qemu.write(address, u32::from_le_bytes(word));
    }
    qemu.write(NRF_FLASH_MODE, 0);
    qemu.reset();

    let mut port = File::options().write(true).open(&qemu.host.port).unwrap();
    port.write_all(b"\x03").unwrap();
    qemu.expect("day21> ", 1);
    port.write_all(b"run\r").unwrap();
    qemu.expect("-3\r\nhalted after 2 steps", 1);
    port.write_all(b"info\r").unwrap();
    qemu.expect("in 32752 bytes", 1);
}
