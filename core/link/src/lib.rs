//! Turns a microcontroller's serial port into a day21 board, without `std`, an allocator or `unsafe`.
//!
//! Left alone, the board solves the built-in puzzles and narrates them in plain ASCII. Enter opens
//! a console, at which any terminal can solve its own input. `day21 --port` sends it jobs.
//!
//! # One call
//!
//! A [`Session`] needs a name, somewhere to keep a program, and memory to run it in. It then
//! [serves](Session::serve) any `embedded-io` port, given a clock in milliseconds.
//!
//! ```
//! use day21_link::{Buffers, RamFlash, Session};
//! use embedded_io::{Read, ReadReady, Write};
//!
//! fn run(mut uart: impl Read + ReadReady + Write, now_ms: impl Fn() -> u32) {
//!     let (mut store, mut buffers) = ([0; 8192], Buffers::<2176>::EMPTY);
//!     Session::new("my-board", RamFlash(&mut store), buffers.ram()).serve(&mut uart, now_ms);
//! }
//! ```
//!
//! Any `embedded-storage` `NorFlash` can take the place of [`RamFlash`], and the program then
//! outlasts a reset.
//!
//! # In an async task
//!
//! [`serve_async`](Session::serve_async) takes the halves of an `embedded-io-async` port. Here they
//! are a slice and a vector, and the clock is a counter.
//!
//! ```
//! # use day21_link::{Buffers, RamFlash, Session};
//! # embassy_futures::block_on(async {
//! let (mut store, mut buffers) = ([0; 8192], Buffers::<2176>::EMPTY);
//! let mut session = Session::new("my-board", RamFlash(&mut store), buffers.ram());
//!
//! let (mut typed, mut shown) = ("\x03boss 30/11/3\r".as_bytes(), Vec::new());
//! let mut clock = 0..;
//! session.serve_async(&mut typed, &mut shown, || clock.next().unwrap()).await;
//! assert!(String::from_utf8_lossy(&shown).contains("cheapest win: 25 gold for Warhammer"));
//! # });
//! ```
//!
//! # In a loop of your own
//!
//! [`poll`](Session::poll) is one turn of `serve`, and says when the chip may sleep. Under it the
//! session has no I/O at all: [`receive`](Session::receive) takes bytes, [`work`](Session::work)
//! does a short slice of work, and [`transmit`](Session::transmit) offers bytes to send.
//!
//! # The host's side
//!
//! A host sends a [`Request`], and finds the one [`Reply`] to it with a [`Decoder`]. The board only
//! answers, so all timeouts and retries are the host's. The board keeps its last reply and sends it
//! again if the request is repeated, so nothing is lost or done twice. The manual's "Wire format"
//! has the bytes.
//!
//! # Features
//!
//! `defmt` logs each job and its result, each hull learned, the link's errors and the store's work.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

#[macro_use]
mod log;

mod device;
mod wire;

pub use device::{Activity, Buffers, Ram, RamFlash, Session};
pub use wire::{
    Decoder, Envelope, Frame, Info, MAX_FRAME, PROTOCOL_VERSION, ProgramId, Purchase, Refusal,
    Reply, Request, RunState, Size,
    packing::{pack, unpack},
};
