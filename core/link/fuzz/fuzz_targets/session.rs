//! A board that hears any mix of typing, noise and messages in intact frames. It must not panic or
//! misuse its flash. It must answer typing in plain text and a damaged frame with nothing, and
//! afterwards it must still give a prompt and greet a new host.

#![no_main]

use day21_link::{
    Activity, Decoder, Envelope, MAX_FRAME, PROTOCOL_VERSION, ProgramId, Ram, Reply, Request,
    Session,
};

use day21_testing::flash::Flash;

/// An endless job is fine, so each burst gets only this many slices of work.
const SLICES: u32 = 24;
const SESSION: u32 = 0;
/// The fuzzer would be slow to spell these.
const LINES: [&str; 15] = [
    "",
    "\x03",
    "load",
    "3,7,4,7,1105,1,0\r",
    "run",
    "run ascii",
    "run --set 9=1 --peek 99",
    "try",
    "NOT A J",
    "WALK",
    "solve",
    "boss 1/2/3",
    "boss",
    "hp 9 damage 1 armor 2",
    "info",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut cells, mut side, mut scratch) = ([0; 64], [0; 8], [0; Ram::SCRATCH_WORDS]);
    let ram = Ram { cells: &mut cells, side: &mut side, scratch: &mut scratch };
    let mut board = Board { session: Session::new("fuzz", Flash::new(), ram), now_ms: 0 };
    let mut sequence = 0;
    board.ask(Request::Hello, Envelope { session: SESSION, sequence });

    for part in bytes.split(|&byte| byte == b'|') {
        let mut next = || {
            sequence += 1;
            Envelope { session: SESSION, sequence }
        };
        // The fuzzer cannot guess a checksum, so it gets help with frames and with uploads.
        match part {
            [b'N', noise @ ..] => _ = board.hear(noise),
            [b'T', keys @ ..] => _ = board.type_in(keys),
            [b'L', choices @ ..] => {
                for &choice in choices {
                    let line = LINES[usize::from(choice) % LINES.len()];
                    board.type_in(format!("{line}\r").as_bytes());
                }
            }
            [b'G'] => board.session.report_loss(),
            [b'D', at, message @ ..] => board.ignore_damaged(framed(message, 0), (*at).into()),
            [b'H'] => _ = board.ask(Request::Hello, next()),
            [b'U', program @ ..] => {
                board.ask(Request::Offer(ProgramId::of(program.iter().copied())), next());
                board.ask(Request::Chunk { offset: 0, bytes: program }, next());
            }
            message => _ = board.hear(&framed(message, next().sequence)),
        }
    }

    board.interrupt();
    let envelope = Envelope { session: SESSION + 1, sequence: 0 };
    let mut decoder = Decoder::default();
    let greeted = board.ask(Request::Hello, envelope).into_iter().any(|byte| {
        let frame = decoder.push(byte).filter(|frame| frame.answers(envelope));
        matches!(frame.and_then(|frame| frame.reply()), Some(Reply::Info(_)))
    });
    assert!(greeted);
});

struct Board<'a> {
    session: Session<'a, Flash>,
    now_ms: u32,
}

impl Board<'_> {
    fn ask(&mut self, request: Request, envelope: Envelope) -> Vec<u8> {
        self.hear(request.encode(envelope, &mut [0; MAX_FRAME]).unwrap_or_default())
    }

    /// A typist comes after a pause, and has no key for a zero.
    fn type_in(&mut self, keys: &[u8]) -> Vec<u8> {
        self.hear(&[]);
        self.now_ms += 1000;
        let keys: Vec<_> = keys.iter().copied().filter(|&key| key != 0).collect();
        let said = self.hear(&keys);
        assert!(said.iter().all(|byte| matches!(byte, 8..=10 | 13 | b' '..=b'~')), "{said:?}");
        said
    }

    fn interrupt(&mut self) {
        assert!(self.type_in(b"\x03").ends_with(b"day21> "));
    }

    /// At the prompt, the frame arrives with neither its opening zero nor one other byte.
    fn ignore_damaged(&mut self, mut frame: Vec<u8>, at: usize) {
        // The zero ends any frame that the decoder has begun, which the damaged one might complete.
        // Ctrl-C comes twice: it is a 3, and one alone could stand in for a frame's first byte.
        self.hear(&[0]);
        self.interrupt();
        self.interrupt();
        frame.remove(0);
        frame.remove(at % frame.len());
        let said = self.hear(&frame);
        assert!(frame.len() > MAX_FRAME || said.is_empty(), "{frame:?} got {said:?}");
    }

    fn hear(&mut self, bytes: &[u8]) -> Vec<u8> {
        self.session.receive(bytes);
        let mut said = Vec::new();
        for _ in 0..SLICES {
            self.now_ms += Request::HEARTBEAT_MS / 2;
            if self.session.work(self.now_ms) == Activity::Idle {
                break;
            }
            self.session.transmit(|bytes| {
                said.extend(bytes);
                bytes.len()
            });
        }
        said
    }
}

fn framed(message: &[u8], sequence: u16) -> Vec<u8> {
    let header = [&[b'?', PROTOCOL_VERSION][..], &SESSION.to_le_bytes(), &sequence.to_le_bytes()];
    let mut content = [&header.concat(), message].concat();
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&content);
    content.extend(checksum.to_le_bytes());
    [&[0][..], &cobs::encode_vec(&content), &[0]].concat()
}
