//! The stored program stays until the next one is whole, or needs its room.

use day21_testing::flash::Flash;
use fastrand::Rng;

use crate::terminal::{PROMPT, Terminal};

/// Prints its name, and takes this many of the flash's pages.
fn program(name: usize, pages: usize) -> String {
    format!("104,{name},99{}", ",7".repeat(pages * 1024 - 100))
}

/// The name of the program that the board has after a reset.
fn stored(terminal: &Terminal) -> Option<usize> {
    let ran = Terminal::at_prompt(terminal.flash.clone()).command("run");
    ran.lines().next().unwrap().parse().ok()
}

#[test]
fn a_load_that_is_cancelled_or_refused_keeps_the_old_program_if_both_fit() {
    let (mut rng, mut terminal) = (Rng::with_seed(1), Terminal::new());
    let mut old_pages = 0;
    // The records go round the flash's eight pages, and meet its end in every way.
    for name in 0..40_usize {
        let pages = rng.usize(1..=8);
        let (new, slip) = (program(name, pages), rng.choice(["\x03", ",oops\r\r"]).unwrap());
        terminal.send("load\r");
        assert!(terminal.send(new.clone() + slip).ends_with(PROMPT));
        let kept = name.checked_sub(1).filter(|_| old_pages + pages <= 8);
        assert_eq!(stored(&terminal), kept, "{pages} pages after {old_pages}");

        assert!(terminal.load(&new).starts_with("stored"));
        assert_eq!(stored(&terminal), Some(name));
        old_pages = pages;
    }
}

#[test]
fn a_board_can_keep_room_for_two_programs() {
    let mut terminal = Terminal::new();
    terminal.session.keep_room_for_two();
    assert!(terminal.load(&program(1, 4)).starts_with("stored"));
    assert!(terminal.load(&program(2, 5)).contains("does not fit"));
    assert_eq!(stored(&terminal), Some(1));
}

#[test]
fn a_power_cut_at_any_flash_operation_leaves_the_old_program_or_the_new() {
    let new = format!("104,5,99{}", ",1000".repeat(30));
    for cut in 0.. {
        let mut terminal = Terminal::with(&program(3, 1));
        terminal.load("104,4,99");
        let operations = terminal.flash.chip().operations;
        terminal.flash.chip().fails_at = Some(operations + cut);
        let said = terminal.send("load\r") + &terminal.send(format!("{new}\r\r"));
        let has_failed = terminal.flash.chip().has_failed();
        assert_eq!(said.contains("flash failed"), has_failed, "{said}");

        terminal.flash.chip().fails_at = None;
        if !has_failed {
            // Four blocks and a header are written, and the last operation erases the old header.
            return assert_eq!((cut, stored(&terminal)), (7, Some(5)));
        }
        assert_eq!(stored(&terminal), Some(if cut < 6 { 4 } else { 5 }), "cut {cut}");
    }
}

#[test]
fn only_pages_that_are_not_blank_are_erased() {
    let mut terminal = Terminal::at_prompt(Flash::filled(8 << 10, 0xFF));
    terminal.flash.chip().bytes[5000] = 0xFE;
    terminal.send("load\r");
    assert_eq!(terminal.flash.chip().operations, 1);
    assert!(terminal.flash.chip().bytes.iter().all(|&byte| byte == 0xFF));
}

/// `104,7,99` as layout 1 has it.
fn record() -> Vec<u8> {
    let cells = b"\xD0\x01\x0E\xC6\x01";
    let checksum = crc::Crc::<u64>::new(&crc::CRC_64_XZ).checksum(cells);
    [&b"D21\x01\x05\0\0\0"[..], &checksum.to_le_bytes(), cells].concat()
}

#[test]
fn a_record_in_layout_1_opens_at_any_page_and_gives_way_to_the_next() {
    for page in 0..8 {
        let mut terminal = Terminal::new();
        terminal.flash.chip().bytes[page * 1024..][..record().len()].copy_from_slice(&record());
        assert_eq!(stored(&terminal), Some(7));
        terminal.load("104,8,99");
        assert_eq!(stored(&terminal), Some(8));
    }
}

#[test]
fn two_records_that_a_power_cut_left_both_give_way() {
    let mut terminal = Terminal::with(&program(1, 1));
    terminal.flash.chip().bytes[5 << 10..][..record().len()].copy_from_slice(&record());
    terminal.load("104,2,99");
    assert_eq!(stored(&terminal), Some(2));
}
