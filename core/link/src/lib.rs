//! A whole board without its I/O, and the messages that a host exchanges with it.
//!
//! Firmware needs only [`Session`]: it passes bytes between that and a serial port. Left alone,
//! a session solves the built-in puzzles and narrates them in plain ASCII. A host interrupts it
//! with a [`Request`], and gets one [`Reply`] for each.
//!
//! The host leads and the board only answers, so all timeouts and retries are the host's. The
//! board keeps its last reply and sends it again if the request is repeated, so nothing is lost or
//! done twice. It works on a job only while it owes a reply, so it needs no output queue, and it
//! falls asleep when its host vanishes. `docs/wire-format.md` has the bytes.
//!
//! ```
//! use day21_link::{Activity, Session};
//! use embedded_storage::nor_flash::NorFlash;
//!
//! /// Serves a port until there is nothing to do but wait for it.
//! fn serve(
//!     session: &mut Session<impl NorFlash>,
//!     received: &[u8],
//!     mut write: impl FnMut(&[u8]) -> usize,
//!     now_ms: impl Fn() -> u32,
//! ) {
//!     session.receive(received);
//!     while session.work(now_ms()) != Activity::Idle {
//!         session.transmit(&mut write);
//!     }
//! }
//! ```

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

mod device;
mod wire;

pub use device::{Activity, Ram, Session};
pub use wire::{
    Decoder, Envelope, Frame, Info, MAX_FRAME, PROTOCOL_VERSION, ProgramId, Purchase, Refusal,
    Reply, Request, RunState, Size,
    packing::{pack, unpack},
};
