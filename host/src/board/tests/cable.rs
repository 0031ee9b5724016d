//! What goes wrong on serial links.

use std::{collections::VecDeque, io, time::Duration};

use day21_link::{Activity, Request, RunState};
use day21_testing::flash::Flash;

use super::{ENDLESS, TRIPLE, rig::Rig, run, start, summing};
use crate::board::{Board, Wire, link};

#[test]
fn no_input_or_output_is_lost_or_doubled() {
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut inputs: Vec<_> = (0..200).map(|_| rng.i64(..) >> rng.u8(2..64) | 1).collect();
        let tripled: Vec<_> = inputs.iter().map(|input| 3 * input).collect();
        inputs.push(0);
        let mut rig = Rig::new(seed).with_errors(1.0 / 200.0);
        assert_eq!(run(&mut rig, &TRIPLE, &inputs).unwrap(), (tripled, 5 * 200 + 3), "seed {seed}");
    }
}

#[test]
fn uploads_survive_a_bad_cable_and_a_six_byte_fifo() {
    let mut overruns = 0;
    for seed in 0..20 {
        let (program, sum) = summing(seed, 2000);
        let mut rig = Rig::new(seed).with_errors(1.0 / 200.0);
        assert_eq!(run(&mut rig, &program, &[]).unwrap().0, [sum], "seed {seed}");
        overruns += rig.overruns;
    }
    assert!(overruns > 0, "the FIFO was never put to the test");
}

#[test]
fn a_clean_upload_never_overruns_the_fifo() {
    let mut rig = Rig::new(1);
    run(&mut rig, &summing(1, 2000).0, &[]).unwrap();
    assert_eq!(rig.overruns, 0);
}

#[test]
fn a_sector_erase_of_seconds_is_waited_out() {
    let (program, sum) = summing(1, 2000);
    let mut rig = Rig::with_flash(1, Flash::<{ 128 << 10 }, 1>::filled(128 << 10, 0));
    assert_eq!(run(&mut rig, &program, &[]).unwrap().0, [sum]);
    assert!(rig.overruns > 0, "the host's repeats fall into the stall");
}

#[test]
fn a_hopeless_cable_gives_an_error_and_never_a_wrong_answer() {
    let mut failures = 0;
    for seed in 0..20 {
        let (program, sum) = summing(seed, 300);
        match run(&mut Rig::new(seed).with_errors(1.0 / 20.0), &program, &[]) {
            Ok((outputs, _)) => assert_eq!(outputs, [sum], "seed {seed}"),
            Err(failure) => {
                assert!(["link_lost", "no_answer"].contains(&failure.kind), "{failure:?}");
                failures += 1;
            }
        }
    }
    assert!(failures > 0);
}

#[test]
fn the_handshake_outlasts_three_deaf_seconds() {
    let mut rig = Rig::new(1);
    rig.deaf_until = Duration::from_secs(3);
    assert_eq!(Board::connect(&mut rig).unwrap().description().name, "rig");

    rig.deaf_until = Duration::MAX;
    assert_eq!(Board::connect(&mut rig).err().unwrap().kind, "no_answer");
}

#[test]
fn an_earlier_conversation_left_in_the_buffers_is_ignored() {
    let mut rig = Rig::new(1);
    run(&mut rig, &TRIPLE, &[5, 0]).unwrap();
    let (requests, replies, now) =
        (rig.to_board.history.clone(), rig.to_host.history.clone(), rig.now());
    rig.to_board.put(&requests[..requests.len() - 5], now);
    rig.to_host.put(&replies[..replies.len() - 5], now);
    assert_eq!(run(&mut rig, &TRIPLE, &[7, 0]).unwrap().0, [21]);
}

#[test]
fn a_long_job_sends_heartbeats_without_being_asked_twice() {
    let mut rig = Rig::new(1);
    let mut board = start(&mut rig, &ENDLESS).unwrap();
    let beats: Vec<_> = (0..50).map(|_| board.resume([]).unwrap()).collect();
    assert!(beats.iter().all(|beat| beat.state == RunState::Running));
    assert!(beats.is_sorted_by(|earlier, later| earlier.steps < later.steps));

    let mut requests: Vec<_> = rig.to_board.history.split(|&byte| byte == 0).collect();
    requests.retain(|frame| !frame.is_empty());
    assert!(requests.windows(2).all(|pair| pair[0] != pair[1]));
}

/// A board at work on the reply to a `Continue` whose sender is no longer listening.
fn abandoned_in_mid_job() -> Rig {
    struct Unplugged<'r>(&'r mut Rig);

    impl Wire for Unplugged<'_> {
        fn name(&self) -> &str {
            self.0.name()
        }

        fn now(&self) -> Duration {
            self.0.now()
        }

        fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
            self.0.send(bytes)
        }

        fn receive(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
            match self.0.activity {
                Activity::Working => Err(io::ErrorKind::BrokenPipe.into()),
                _ => self.0.receive(bytes),
            }
        }
    }

    let mut rig = Rig::new(1);
    let mut wire = Unplugged(&mut rig);
    let failure = start(&mut wire, &ENDLESS).unwrap().resume([]).err().unwrap();
    assert_eq!(failure.kind, "link_lost");
    rig
}

#[test]
fn stop_cancels_a_job_at_once_and_in_silence() {
    let mut rig = abandoned_in_mid_job();
    let said = rig.to_host.history.len();
    rig.send(&link::signal(Request::Stop)).unwrap();
    rig.wait(Duration::from_millis(30));
    assert_eq!(rig.activity, Activity::Idle);
    rig.wait(Duration::from_secs(1));
    assert_eq!(rig.to_host.history.len(), said);
}

#[test]
fn a_board_whose_host_vanishes_sleeps_and_serves_the_next() {
    let mut rig = abandoned_in_mid_job();
    rig.wait(Duration::from_millis(250));
    assert_eq!(rig.activity, Activity::Idle);
    assert_eq!(run(&mut rig, &TRIPLE, &[1, 0]).unwrap().0, [3]);
}

/// A port that is no board: it answers each write with whatever a function makes of it.
struct Impostor<A> {
    answer: A,
    waiting: VecDeque<u8>,
    now: Duration,
}

fn connect_to(answer: impl Fn(&[u8]) -> Vec<u8>) -> day21_tools::text::Failure {
    let mut wire = Impostor { answer, waiting: VecDeque::new(), now: Duration::ZERO };
    link::Link::new(&mut wire, 0x1234_5678).ask(Request::Hello, |_| None::<()>).unwrap_err()
}

impl<A: Fn(&[u8]) -> Vec<u8>> Wire for Impostor<A> {
    fn name(&self) -> &'static str {
        "ttyX"
    }

    fn now(&self) -> Duration {
        self.now
    }

    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.waiting.extend((self.answer)(bytes));
        Ok(())
    }

    fn receive(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.now += Duration::from_millis(50);
        io::Read::read(&mut self.waiting, bytes)
    }
}

#[test]
fn a_port_that_echoes_is_not_a_board() {
    let failure = connect_to(<[u8]>::to_vec);
    assert_eq!(failure.message, "ttyX sends data, but no day21 board answered in 6 seconds");
}

#[test]
fn another_version_names_both_and_the_side_to_update() {
    // Refusals by versions 0 and 2 of the first request of session 0x12345678.
    let older = b"\x00\x02\x21\x05\x78\x56\x34\x12\x01\x01\x01\x05\x69\xD7\x6E\xF9\x00";
    let newer = b"\x00\x07\x21\x02\x78\x56\x34\x12\x01\x01\x01\x05\xEF\xFF\x98\xD7\x00";
    for (version, reply, advice) in [(0, older, "update the board"), (2, newer, "update day21")] {
        let failure = connect_to(|_| reply.to_vec());
        let message = format!(
            "the board on ttyX speaks protocol version {version}, and this day21 speaks version 1"
        );
        assert_eq!((failure.kind, &failure.message), ("version_mismatch", &message));
        assert!(failure.help.as_ref().unwrap().starts_with(advice));
    }
}

#[test]
fn a_reply_from_later_firmware_asks_for_a_later_host() {
    let reply_127 = b"\x00\x07\x21\x01\x78\x56\x34\x12\x01\x06\x7F\x89\x1A\x72\xD4\x00";
    let failure = connect_to(|_| reply_127.to_vec());
    assert_eq!((failure.kind, failure.help.as_deref()), ("protocol", Some("update day21")));
}
