//! Every message, byte for byte. Firmware in the field speaks these: add rows, and change none.

use super::*;
use crate::wire::{Envelope, MAX_FRAME, serializer};
use day21_core::{
    intcode::FaultKind,
    spring::{DroidError, Expected, Gate, Line, NoScript, Register, Sensor, Source},
};

#[track_caller]
fn pin<'a, M>(message: &M, bytes: &'a [u8])
where
    M: Serialize + Deserialize<'a> + PartialEq + core::fmt::Debug,
{
    assert_eq!(postcard::to_slice(message, &mut [0; MAX_FRAME]).unwrap(), bytes, "{message:?}");
    let mut written = vec![0; bytes.len()];
    assert_eq!(serializer::to_slice(message, &mut written[1..]), None);
    assert_eq!(serializer::to_slice(message, &mut written), Some(bytes.len()));
    assert_eq!(written, bytes, "{message:?}");
    assert_eq!(&postcard::from_bytes::<M>(bytes).unwrap(), message);
}

fn script() -> Script {
    let sensor = |letter| Source::Sensor(Sensor::from_letter(letter).unwrap());
    let lines = [
        (Gate::Not, sensor('A'), Register::J),
        (Gate::And, sensor('I'), Register::T),
        (Gate::Or, Source::Register(Register::T), Register::J),
        (Gate::Not, Source::Register(Register::J), Register::T),
    ];
    Script::from_lines(lines.map(|(gate, source, target)| Line { gate, source, target })).unwrap()
}

#[test]
fn requests() {
    pin(&Request::Hello, &[0]);
    pin(&Request::Stop, &[1]);
    pin(&Request::Demo, &[2]);
    // 0x995DC9BBDF1939FA is the published check value of CRC-64/XZ.
    let offer = Request::Offer(ProgramId::of(*b"123456789"));
    pin(&offer, b"\x03\x09\xFA\xF3\xE4\xF8\xBD\xB7\xF2\xAE\x99\x01");
    pin(&Request::Chunk { offset: 192, bytes: &[7, 8] }, &[4, 0xC0, 1, 2, 7, 8]);
    pin(&Request::Load { wrapping: true, max_steps: Some(9), max_cells: None }, &[5, 1, 1, 9, 0]);
    pin(&Request::Load { wrapping: false, max_steps: None, max_cells: Some(8) }, &[5, 0, 0, 1, 8]);
    pin(&Request::Poke { address: 1, value: -2 }, &[6, 1, 3]);
    pin(&Request::Peek(300), &[7, 0xAC, 2]);
    pin(&Request::Input(&[2, 1]), &[8, 2, 2, 1]);
    pin(&Request::Continue, &[9]);
    pin(&Request::SolveBoss(Boss { hit_points: 109, damage: 8, armor: 2 }), &[10, 109, 8, 2]);
    pin(&Request::SolveDroid { prove: true, step_limit: 5, effort_limit: 6 }, &[11, 1, 5, 6]);
    pin(&Request::Blame(3), &[12, 3]);
    pin(&Request::SkipWalk, &[13]);
}

#[test]
fn replies() {
    let room = Size { cells: 3, wide_cells: 4, bytes: 5 };
    let info = Info { name: "ab", version: "1", room, stack_peak: Some(6) };
    pin(&Reply::Info(info), &[1, 2, b'a', b'b', 1, b'1', 3, 4, 5, 1, 6]);
    pin(&Reply::Done, &[2]);
    pin(&Reply::SendProgram, &[3]);
    pin(&Reply::Cell(-3), &[4, 5]);
    let cheapest_win = Some(Purchase::of([3, 6, 14]));
    pin(&Reply::Loadouts { cheapest_win, costliest_loss: None }, &[6, 1, 0xC8, 0x80, 1, 0]);
    pin(&Reply::Solving { mode: Mode::Run, effort: 9, lower_bound: 4 }, &[7, 1, 9, 4]);
    let hull = ShortHull::new(0b10111, 6).unwrap();
    let fell = Reply::Fell { mode: Mode::Walk, script: script(), hull, cell: 3 };
    pin(&fell, &[8, 0, 4, 0x50, 0x08, 0x39, 0x4A, 0x17, 6, 3]);
    let solved =
        Reply::Solved { mode: Mode::Run, damage: 7, script: Script::new(), shortest: true };
    pin(&solved, &[9, 1, 14, 0, 1]);
    pin(&Reply::Hull(hull), &[11, 0x17, 6]);
}

/// A board names items by number, so the order of the shop is part of the wire format.
#[test]
fn the_bits_of_a_purchase() {
    let costs = [8, 10, 25, 40, 74, 13, 31, 53, 75, 102, 25, 50, 100, 20, 40, 80];
    let damages = [4, 5, 6, 7, 8, 0, 0, 0, 0, 0, 1, 2, 3, 0, 0, 0];
    for (item, expected) in costs.into_iter().zip(damages).enumerate() {
        let total = Purchase::of([item]).total();
        assert_eq!((total.cost, total.damage), expected, "item {item}");
    }
}

#[test]
fn refusals() {
    use Refusal::{Checksum, Flash, NoRoom, NoSession, OutOfOrder, Unreadable};
    for (code, why) in (0..).zip([Unreadable, NoSession, OutOfOrder, NoRoom, Flash, Checksum]) {
        pin(&Reply::Refused(why), &[0, code]);
    }
}

#[test]
fn states_of_a_run() {
    use FaultKind::{
        ImmediateWrite, InvalidMode, InvalidOpcode, MemoryLimit, NegativeAddress, Overflow,
    };
    use RunState::{Faulted, Halted, NeedsInput, Running, StepLimit};

    let ran = |state| Reply::Ran { outputs: &[84], steps: 7, pc: 8, state };
    for (code, state) in (0..).zip([Running, NeedsInput, Halted, StepLimit]) {
        pin(&ran(state), &[5, 1, 84, 7, 8, code]);
    }
    let kinds =
        [InvalidOpcode, InvalidMode, ImmediateWrite, NegativeAddress, Overflow, MemoryLimit];
    for (code, kind) in (0..).zip(kinds) {
        let fault = Fault::new(kind, 8, Some(3), -1);
        pin(&ran(Faulted(fault)), &[5, 1, 84, 7, 8, 4, code, 8, 1, 3, 1]);
    }
}

#[test]
fn reasons_for_no_answer() {
    use Expected::{Departure, Listening, Picture, PossibleFall, Prompt, Report};

    let unsolved = |error| Reply::Unsolved { mode: Mode::Run, error };
    let by_droid = |error| unsolved(SolveError::Droid(error));
    let fault = Fault::new(FaultKind::InvalidOpcode, 8, None, 42);
    pin(&by_droid(DroidError::Fault(fault)), &[10, 1, 0, 0, 0, 8, 0, 84]);
    pin(&by_droid(DroidError::StepLimit { limit: 9, address: 8 }), &[10, 1, 0, 1, 9, 8]);
    for (code, expected) in (0..).zip([Prompt, Listening, Departure, Report, Picture, PossibleFall])
    {
        pin(&by_droid(DroidError::NotADroid(expected)), &[10, 1, 0, 2, code]);
    }
    pin(&unsolved(SolveError::NoScript(NoScript::Unsurvivable)), &[10, 1, 1, 0]);
    pin(&unsolved(SolveError::NoScript(NoScript::Conflict)), &[10, 1, 1, 1]);
    pin(&unsolved(SolveError::NoScript(NoScript::GaveUp { lower_bound: 5 })), &[10, 1, 1, 2, 5]);
    pin(&unsolved(SolveError::ScratchFull), &[10, 1, 2]);
}

#[test]
fn scripts_and_hulls_that_cannot_be_are_not_read() {
    let sixteen_lines = [&[9, 0, 0, 16][..], &[0; 16], &[0]].concat();
    let (no_gate, no_source, no_ground) = ([9, 0, 0, 1, 0x60, 0], [9, 0, 0, 1, 11, 0], [11, 2, 2]);
    for bytes in [&sixteen_lines[..], &no_gate, &no_source, &no_ground] {
        assert!(postcard::from_bytes::<Reply>(bytes).is_err(), "{bytes:?}");
    }
}

#[test]
fn the_largest_messages_fit_in_a_frame() {
    let envelope = Envelope { session: u32::MAX, sequence: u16::MAX };
    let chunk = Request::Chunk { offset: u32::MAX, bytes: &[1; Request::CHUNK_BYTES] };
    assert!(chunk.encode(envelope, &mut [0; MAX_FRAME]).is_some());
    assert!(Request::Input(&[1; MAX_FRAME]).encode(envelope, &mut [0; MAX_FRAME]).is_none());

    let state = RunState::Faulted(Fault::new(FaultKind::Overflow, u64::MAX, Some(3), i64::MIN));
    let ran =
        Reply::Ran { outputs: &[1; Reply::OUTPUT_BYTES], steps: u64::MAX, pc: u64::MAX, state };
    assert!(ran.encode(envelope, &mut [0; MAX_FRAME]).is_some());
}
