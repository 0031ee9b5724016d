//! Resets, power cuts and the program in flash.

use std::time::Duration;

use day21_link::Request;
use day21_testing::flash::Flash;

use super::{
    ENDLESS, TRIPLE,
    rig::{CELLS, Rig},
    run, start, summing,
};
use crate::board::{Board, Wire, link::Link};

#[test]
fn a_power_cut_at_any_flash_operation_never_gives_a_wrong_program() {
    cut_power_everywhere::<1024, 4>(0x00);
    cut_power_everywhere::<256, 1>(0xFF);
    cut_power_everywhere::<4096, 2>(0xFF);
}

fn cut_power_everywhere<const PAGE: usize, const WORD: usize>(fresh: u8) {
    let programs = [summing(1, 600), summing(2, 500)];
    let [(old, _), (new, _)] = &programs;
    for cut in 0.. {
        // Whichever of the two programs comes next, it must not be taken for what is left.
        for (next, sum) in &programs {
            let mut rig = Rig::with_flash(1, Flash::<PAGE, WORD>::filled(4096, fresh));
            run(&mut rig, old, &[]).unwrap();
            let before = rig.flash.chip().operations;
            rig.flash.chip().fails_at = Some(before + cut);
            let Err(failure) = run(&mut rig, new, &[]) else {
                assert_eq!(rig.flash.chip().operations, before + cut, "a cut went unnoticed");
                return;
            };
            assert_eq!(failure.kind, "board_reset", "cut {cut}");
            assert_eq!(run(&mut rig, next, &[]).unwrap().0, [*sum], "cut {cut}");
        }
    }
}

#[test]
fn an_upload_that_is_cut_short_keeps_the_old_program() {
    let mut rig = Rig::new(1);
    // Each old program lies after the one before it, or back at the start.
    for seed in 0..6 {
        let (old, sum) = summing(seed, 1500);
        run(&mut rig, &old, &[]).unwrap();
        rig.reset_at = Some(rig.now() + Duration::from_millis(100 + 60 * seed));
        assert_eq!(run(&mut rig, &summing(99, 3000).0, &[]).unwrap_err().kind, "board_reset");

        let operations = rig.flash.chip().operations;
        assert_eq!(run(&mut rig, &old, &[]).unwrap().0, [sum]);
        assert_eq!(rig.flash.chip().operations, operations, "it had to be sent again");
    }
}

#[test]
fn a_reset_at_any_moment_is_named_or_harmless() {
    let (program, sum) = summing(1, 300);
    let mut named = 0;
    for millisecond in (0..250).step_by(2) {
        let mut rig = Rig::new(millisecond);
        rig.reset_at = Some(Duration::from_millis(millisecond));
        let (outputs, _) = run(&mut rig, &program, &[]).unwrap_or_else(|failure| {
            assert_eq!(failure.kind, "board_reset", "at {millisecond} ms");
            named += 1;
            run(&mut rig, &program, &[]).unwrap()
        });
        assert_eq!(outputs, [sum], "at {millisecond} ms");
    }
    assert!(named > 50, "only {named} resets met the job");
}

#[test]
fn a_reset_ends_an_endless_job() {
    let mut rig = Rig::new(1);
    rig.reset_at = Some(Duration::from_secs(1));
    let mut board = start(&mut rig, &ENDLESS).unwrap();
    let failure = (0..10).find_map(|_| board.resume([]).err()).unwrap();
    assert_eq!(failure.message, "the board on the rig was reset before it finished");
}

#[test]
fn a_crash_is_named_with_its_cause() {
    let mut rig = Rig::new(1);
    rig.to_host.put(b"\r\nday21 restarted after a crash: stack overflow\r\n", rig.now());
    let failure = Link::new(&mut rig, 1).ask(Request::Continue, |_| None::<()>).unwrap_err();
    let message = "the board on the rig was reset before it finished, by a crash: stack overflow";
    assert_eq!((failure.kind, &*failure.message), ("board_reset", message));
}

#[test]
fn a_program_that_the_board_holds_is_not_written_again() {
    let (mut rig, (program, sum)) = (Rig::new(1), summing(1, 600));
    run(&mut rig, &program, &[]).unwrap();
    let operations = rig.flash.chip().operations;
    rig.reset();
    assert_eq!(run(&mut rig, &program, &[]).unwrap().0, [sum]);
    assert_eq!(rig.flash.chip().operations, operations);
}

#[test]
fn a_program_that_has_decayed_is_sent_again() {
    let (mut rig, (program, sum)) = (Rig::new(1), summing(1, 600));
    run(&mut rig, &program, &[]).unwrap();
    rig.flash.chip().bytes[500] ^= 2;
    assert_eq!(run(&mut rig, &program, &[]).unwrap().0, [sum]);
}

#[test]
fn a_flash_that_fails_is_named() {
    let mut rig = Rig::new(1);
    rig.power_fails_with_flash = false;
    rig.flash.chip().fails_at = Some(1);
    assert_eq!(run(&mut rig, &TRIPLE, &[0]).unwrap_err().kind, "board_flash");
}

#[test]
fn the_layout_of_flash_is_fixed() {
    let mut rig = Rig::new(1);
    run(&mut rig, &[104, -3, 99], &[]).unwrap();
    let expected = b"D21\x01\x05\0\0\0\x60\x39\xE5\x53\xE1\x27\xCD\x7A\xD0\x01\x05\xC6\x01\xFF";
    assert_eq!(&rig.flash.chip().bytes[..expected.len()], expected);
}

#[test]
fn a_program_fits_up_to_each_limit_and_no_further() {
    fn try_both(rig: &mut dyn Wire, filler: i64, most: usize) {
        let program = |count| [vec![99], vec![filler; count]].concat();
        assert_eq!(run(rig, &program(most), &[]).unwrap(), (vec![], 1));
        let failure = Board::connect(rig).unwrap().upload(&program(most + 1)).unwrap_err();
        assert_eq!(failure.kind, "does_not_fit");
    }

    try_both(&mut Rig::new(1), 7, 6 * CELLS - 1);
    try_both(&mut Rig::new(1), i32::MIN.into(), ((16 << 10) - 18) / 5);
    // The header takes 16 bytes, and the 99 two.
    try_both(&mut Rig::with_flash(1, Flash::<1024, 4>::filled(1024, 0)), 7, 1024 - 18);
}
