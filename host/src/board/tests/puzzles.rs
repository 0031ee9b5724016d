//! Solving on a board.

use std::time::Duration;

use day21_core::{
    combat::puzzle::BUILT_IN_BOSS,
    spring::{BUILT_IN_DROID, SearchOptions},
};
use day21_link::Reply;

use super::{TRIPLE, rig::Rig, run};
use crate::board::Board;

/// Every fall and answer, in order.
fn solve_droid(rig: &mut Rig) -> Vec<String> {
    let mut board = Board::connect(rig).unwrap();
    board.upload(&BUILT_IN_DROID.iter().map(|&cell| cell.into()).collect::<Vec<_>>()).unwrap();
    let (mut options, mut story) = (SearchOptions::new(), Vec::new());
    options.prove = false;
    let unsolved = board.solve_droid(options, u64::MAX, |news| {
        if !matches!(news, Reply::Solving { .. }) {
            story.push(format!("{news:?}"));
        }
        Ok(())
    });
    assert_eq!(unsolved.unwrap(), None);
    story
}

#[test]
fn a_bad_cable_changes_no_fall_or_answer_and_costs_no_flash() {
    let mut clean = Rig::new(0);
    let story = solve_droid(&mut clean);
    assert_eq!(story.iter().filter(|news| news.starts_with("Solved")).count(), 2);

    // One erase for each page and one write for each 16 bytes, however many rounds there were.
    let bytes = 16 + BUILT_IN_DROID.iter().flat_map(|&cell| day21_link::pack(cell.into())).count();
    let operations = bytes.div_ceil(1024) + bytes.div_ceil(16);
    for seed in 1..4 {
        let mut rig = Rig::new(seed).with_errors(1.0 / 200.0);
        assert_eq!(solve_droid(&mut rig), story, "seed {seed}");
        assert_eq!(rig.flash.chip().operations, operations, "seed {seed}");
    }
}

#[test]
fn a_host_may_interrupt_the_text_stream_at_any_point() {
    for millisecond in (0..120).chain((120..4000).step_by(97)) {
        let mut rig = Rig::new(millisecond);
        rig.wait(Duration::from_millis(millisecond));
        let answers = Board::connect(&mut rig).unwrap().solve_boss(BUILT_IN_BOSS).unwrap();
        let items = answers.map(|purchase| purchase.unwrap().items().collect::<Vec<_>>());
        assert_eq!(items, [[3, 6, 14], [0, 12, 15]]);
        assert_eq!(run(&mut rig, &TRIPLE, &[2, 0]).unwrap().0, [6]);
    }
}

#[test]
fn the_monitor_shows_the_stream_from_its_start_and_no_late_reply() {
    let greeting = format!("\nday21 {} on rig\n\ncombat", env!("CARGO_PKG_VERSION"));
    // On a slow link the handshake is repeated, and each repeat is answered.
    for latency in [0, 700] {
        let mut rig = Rig::new(1);
        rig.wait(Duration::from_millis(300));
        rig.to_board.latency = Duration::from_millis(latency);
        let pieces = Board::connect(&mut rig).unwrap().monitor().take(100);
        let text: String = pieces.map(Result::unwrap).collect();
        assert!(text.starts_with(&greeting), "{text:?}");
    }
}
