//! A board that hears any messages, in intact frames and as noise. It must not panic or misuse its
//! flash, and must still greet a new host afterwards.

#![no_main]

#[path = "../../tests/support/flash.rs"]
mod flash;

use day21_core::link::{
    Activity, Decoder, Envelope, MAX_FRAME, PROTOCOL_VERSION, ProgramId, Ram, Reply, Request,
    Session,
};

use self::flash::Flash;

/// An endless job is fine, so each message gets only this many slices of work.
const SLICES: u32 = 12;
const SESSION: u32 = 0;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut cells, mut side, mut scratch) = ([0; 64], [0; 8], [0; Ram::SCRATCH_WORDS]);
    let ram = Ram { cells: &mut cells, side: &mut side, scratch: &mut scratch };
    let mut board = Session::new("fuzz", Flash::new(), ram);
    let mut sequence = 0;
    ask(&mut board, Request::Hello, Envelope { session: SESSION, sequence });

    for part in bytes.split(|&byte| byte == b'|') {
        let mut next = || {
            sequence += 1;
            Envelope { session: SESSION, sequence }
        };
        // The fuzzer cannot guess a checksum, so it gets help with frames and with uploads.
        let _ = match part {
            [b'N', noise @ ..] => hear(&mut board, noise),
            [b'U', program @ ..] => {
                ask(&mut board, Request::Offer(ProgramId::of(program.iter().copied())), next());
                ask(&mut board, Request::Chunk { offset: 0, bytes: program }, next())
            }
            message => hear(&mut board, &framed(message, next().sequence)),
        };
    }

    let envelope = Envelope { session: SESSION + 1, sequence: 0 };
    let mut decoder = Decoder::default();
    let greeted = ask(&mut board, Request::Hello, envelope).into_iter().any(|byte| {
        let frame = decoder.push(byte).filter(|frame| frame.answers(envelope));
        matches!(frame.and_then(|frame| frame.reply()), Some(Reply::Info(_)))
    });
    assert!(greeted);
});

fn ask(board: &mut Session<Flash>, request: Request, envelope: Envelope) -> Vec<u8> {
    hear(board, request.encode(envelope, &mut [0; MAX_FRAME]).unwrap_or_default())
}

fn framed(message: &[u8], sequence: u16) -> Vec<u8> {
    let header = [&[b'?', PROTOCOL_VERSION][..], &SESSION.to_le_bytes(), &sequence.to_le_bytes()];
    let mut content = [&header.concat(), message].concat();
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&content);
    content.extend(checksum.to_le_bytes());
    [&[0][..], &cobs::encode_vec(&content), &[0]].concat()
}

fn hear(board: &mut Session<Flash>, bytes: &[u8]) -> Vec<u8> {
    board.receive(bytes);
    let mut said = Vec::new();
    for slice in 0..SLICES {
        if board.work(slice * Request::HEARTBEAT_MS) == Activity::Idle {
            break;
        }
        board.transmit(|bytes| {
            said.extend(bytes);
            bytes.len()
        });
    }
    said
}
