//! Frames and sessions, from outside. The host's tests add a real client and a bad cable.

use day21_core::combat::Boss;
use day21_link::{
    Activity, Decoder, Envelope, MAX_FRAME, ProgramId, Ram, Refusal, Reply, Request, Session, pack,
    unpack,
};
use fastrand::Rng;

use day21_testing::flash::Flash;

const ENVELOPE: Envelope = Envelope { session: 0x1234_5678, sequence: 0 };
const HELLO: &[u8] = b"\x00\x07\x3F\x01\x78\x56\x34\x12\x01\x01\x05\xC7\xEF\xCA\x70\x00";
/// In answer to request 0x0102.
const DONE: &[u8] = b"\x00\x0E\x21\x01\x78\x56\x34\x12\x02\x01\x02\x27\xF2\x59\xE0\x00";

struct Board(Session<'static, Flash>);

impl Board {
    fn new(cells: usize, scratch: usize) -> Self {
        let (cells, side, scratch) = (vec![0; cells], vec![0; 16], vec![0; scratch]);
        let ram = Ram { cells: cells.leak(), side: side.leak(), scratch: scratch.leak() };
        Self(Session::new("test", Flash::new(), ram))
    }

    /// All that it says between these bytes and its next sleep.
    fn hear(&mut self, bytes: &[u8]) -> Vec<u8> {
        self.0.receive(bytes);
        let (mut said, mut now_ms) = (Vec::new(), 0);
        while self.0.work(now_ms) != Activity::Idle {
            now_ms += 100;
            self.0.transmit(|bytes| {
                said.extend(bytes);
                usize::MAX // more than was offered does no harm
            });
        }
        said
    }

    fn text(&mut self, bytes: &[u8]) -> String {
        String::from_utf8(self.hear(bytes)).unwrap()
    }

    #[track_caller]
    fn expect(&mut self, sequence: u16, request: Request, expected: Option<&Reply>) {
        let envelope = Envelope { sequence, ..ENVELOPE };
        let (mut decoder, mut replies) = (Decoder::default(), 0);
        for byte in self.hear(&frame(request, envelope)) {
            if let Some(frame) = decoder.push(byte).filter(|frame| frame.answers(envelope)) {
                assert_eq!(frame.reply().as_ref(), expected);
                replies += 1;
            }
        }
        assert_eq!(replies, usize::from(expected.is_some()));
    }
}

fn frame(request: Request, envelope: Envelope) -> Vec<u8> {
    request.encode(envelope, &mut [0; MAX_FRAME]).unwrap().to_vec()
}

fn count_frames(bytes: &[u8]) -> usize {
    let mut decoder = Decoder::default();
    bytes.iter().filter(|&&byte| decoder.push(byte).is_some()).count()
}

#[test]
fn frames_are_fixed() {
    assert_eq!(frame(Request::Hello, ENVELOPE), HELLO);
    let mut board = Board::new(8, 0);
    board.hear(&frame(Request::Hello, Envelope { sequence: 0x0100, ..ENVELOPE }));
    let load = Request::Offer(ProgramId::of([2]));
    board.hear(&frame(load, Envelope { sequence: 0x0101, ..ENVELOPE }));
    let chunk = Request::Chunk { offset: 0, bytes: &[2] };
    assert_eq!(board.hear(&frame(chunk, Envelope { sequence: 0x0102, ..ENVELOPE })), DONE);
}

#[test]
fn another_version_is_refused_in_this_one() {
    let hello_2 = b"\x00\x07\x3F\x02\x78\x56\x34\x12\x01\x01\x05\x24\xE8\x45\xFE\x00";
    let refusal = b"\x00\x07\x21\x01\x78\x56\x34\x12\x01\x01\x01\x05\x2A\xC3\x15\xEE\x00";
    assert_eq!(Board::new(8, 0).hear(hello_2), refusal);
}

#[test]
fn a_later_host_s_request_is_refused_and_the_session_goes_on() {
    // Request 127, and its refusal as `Unreadable`.
    let unknown = b"\x00\x08\x3F\x01\x78\x56\x34\x12\x01\x06\x7F\x5D\xE9\xB2\xB1\x00";
    let refusal = b"\x00\x08\x21\x01\x78\x56\x34\x12\x01\x01\x01\x05\x4F\xA4\xA9\x56\x00";
    let mut board = Board::new(8, 0);
    board.hear(HELLO);
    assert_eq!(board.hear(unknown), refusal);
    board.expect(2, Request::Offer(ProgramId::of([2])), Some(&Reply::SendProgram));
}

#[test]
fn bytes_after_a_message_are_ignored() {
    let done_and_more = b"\x00\x08\x21\x01\x78\x56\x34\x12\x01\x07\x02\x07\x6E\x53\xFB\xFA\x00";
    let mut decoder = Decoder::default();
    let is_done = |&byte| decoder.push(byte).is_some_and(|it| it.reply() == Some(Reply::Done));
    assert!(done_and_more.iter().any(is_done));
}

#[test]
fn no_damaged_frame_is_taken_and_the_next_always_is() {
    for at in 1..DONE.len() - 1 {
        let changed =
            (1..=255).map(|bits| [&DONE[..at], &[DONE[at] ^ bits], &DONE[at + 1..]].concat());
        for damaged in changed.chain([[&DONE[..at], &DONE[at + 1..]].concat(), DONE[..at].into()]) {
            assert_eq!(count_frames(&damaged), 0, "{damaged:?}");
            assert_eq!(count_frames(&[&damaged, DONE].concat()), 1, "{damaged:?}");
        }
    }
    assert_eq!(count_frames(&[&[b'x'; 1000], DONE].concat()), 1);
}

#[test]
fn packing_agrees_with_postcard_and_round_trips() {
    let mut rng = Rng::with_seed(1);
    let values = (0..1000).map(|_| rng.i64(..) >> rng.u8(..64));
    for value in values.chain([0, i64::MIN, i64::MAX]) {
        let packed: Vec<_> = pack(value).collect();
        assert_eq!(packed, postcard::to_slice(&value, &mut [0; 10]).unwrap());
        assert!(unpack(packed).eq([value]));
    }
    assert_eq!(unpack([0x80]).next(), None);
    assert_eq!(unpack([0x80; 10].into_iter().chain([0])).next(), None);
}

#[test]
fn a_lone_board_tells_its_story_in_plain_text() {
    let mut board = Board::new(2304, Ram::SCRATCH_WORDS);
    let text = board.text(b"noise on the line\r\n\0");
    assert!(text.replace("\r\n", "").bytes().all(|byte| matches!(byte, b' '..=b'~')), "{text}");
    for part in [
        " on test\r\n",
        "cheapest win: 111 gold for Longsword, Chainmail, Defense +2\r\n",
        "costliest loss: 188 gold",
        "WALK fell: #####",
        "WALK script: ",
        "RUN hull damage: ",
        "Done.",
    ] {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }

    board.hear(HELLO);
    assert_eq!(board.text(&frame(Request::Demo, ENVELOPE)), text);
    board.0.restart_demo();
    assert_eq!(board.text(b""), text);
}

#[test]
fn a_board_too_small_for_the_puzzles_says_so() {
    assert_eq!(Board::new(8, 0).text(b"").matches("too little memory").count(), 2);
}

#[test]
fn requests_count_once_and_in_order() {
    let refused = |why| Reply::Refused(why);
    let mut board = Board::new(8, 0);
    board.expect(7, Request::Continue, Some(&refused(Refusal::NoSession)));
    board.hear(&frame(Request::Hello, Envelope { sequence: u16::MAX, ..ENVELOPE }));
    board.expect(0, Request::Continue, Some(&refused(Refusal::OutOfOrder)));
    board.expect(1, Request::Offer(ProgramId::of([0; 1009])), Some(&refused(Refusal::NoRoom)));
    board.expect(2, Request::Offer(ProgramId::of([2])), Some(&Reply::SendProgram));
    board.expect(2, Request::Offer(ProgramId::of([2])), Some(&Reply::SendProgram));
    board.expect(1, Request::Continue, None);
    board.expect(4, Request::Continue, None);
    assert_eq!(board.hear(&frame(Request::Continue, Envelope { session: 1, sequence: 3 })), []);
    board.expect(3, Request::Chunk { offset: 0, bytes: &[4] }, Some(&refused(Refusal::Checksum)));
    let load = Request::Load { wrapping: false, max_steps: None, max_cells: None };
    board.expect(4, load, Some(&refused(Refusal::OutOfOrder)));
}

#[test]
fn a_new_session_inherits_no_job_and_no_choice_of_program() {
    let (done, out_of_order) = (Some(&Reply::Done), Some(&Reply::Refused(Refusal::OutOfOrder)));
    let offer = Request::Offer(ProgramId::of([2]));
    let load = Request::Load { wrapping: false, max_steps: None, max_cells: None };
    let poke = Request::Poke { address: 3, value: -7 };
    let mut board = Board::new(8, 0);
    board.hear(&frame(Request::Hello, Envelope { session: 1, sequence: 0 }));
    let chunk = Request::Chunk { offset: 0, bytes: &[2] };
    for (sequence, request) in (1..).zip([offer, chunk, load]) {
        board.hear(&frame(request, Envelope { session: 1, sequence }));
    }
    board.hear(HELLO);
    board.expect(1, poke, out_of_order);
    board.expect(2, load, out_of_order);
    board.expect(3, offer, done);
    board.expect(4, load, done);
    board.expect(5, poke, done);
    board.expect(6, Request::Peek(3), Some(&Reply::Cell(-7)));
}

#[test]
fn every_request_in_any_order_gets_exactly_one_reply() {
    let mut rng = Rng::with_seed(1);
    let mut board = Board::new(32, Ram::SCRATCH_WORDS);
    board.hear(HELLO);
    let mut program = Vec::new();
    for sequence in 1..5_000 {
        let words = [0, 1, 2, 3, 4, 7, 99, 104, 109, 203, 1101, 1105, -1, i64::MAX];
        let cells = (0..rng.usize(..12)).flat_map(|_| pack(rng.choice(words).unwrap()));
        let bytes: Vec<_> = cells.collect();
        let small = rng.u32(..40);
        let limit = rng.bool().then_some(small);
        let request = match rng.u8(..13) {
            0 => {
                program = bytes;
                Request::Offer(ProgramId::of(program.iter().copied()))
            }
            1..4 => Request::Chunk { offset: u32::from(small == 0), bytes: &program },
            4 | 5 => Request::Load {
                wrapping: rng.bool(),
                max_steps: limit.map(u64::from),
                max_cells: limit,
            },
            6 => Request::Poke { address: rng.u64(..) >> rng.u8(..64), value: rng.i64(..) },
            7 => Request::Input(&bytes),
            8 => Request::SolveDroid {
                prove: rng.bool(),
                step_limit: 99,
                effort_limit: small.into(),
            },
            9 => Request::Blame(rng.u16(..2)),
            10 => Request::SolveBoss(Boss {
                hit_points: rng.u32(..) >> rng.u8(..32),
                damage: small,
                armor: rng.u32(..20),
            }),
            _ => Request::Continue,
        };
        let said = board.hear(&frame(request, Envelope { sequence, ..ENVELOPE }));
        assert_eq!(count_frames(&said), 1, "{request:?}");
    }
    board.0.restart_demo();
    assert!(board.text(b"").contains("111 gold"), "no job may keep the scratch");
}
