//! What the serial interrupt hands to the main loop.

use core::cell::RefCell;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use critical_section::Mutex;
use day21_core::link::MAX_FRAME;
use embedded_io::{Read, ReadReady};
use heapless::Deque;

/// A host waits for the answer to each frame, so the queue need hold only one.
static BYTES: Mutex<RefCell<Deque<u8, MAX_FRAME>>> = Mutex::new(RefCell::new(Deque::new()));
static OPENED: AtomicBool = AtomicBool::new(false);

/// Queues received bytes. Those that find no room are dropped, which the link recovers from.
pub fn push(bytes: &[u8]) {
    critical_section::with(|cs| {
        let mut queue = BYTES.borrow_ref_mut(cs);
        for &byte in bytes {
            queue.push_back(byte).ok();
        }
    });
}

/// Queues all that a port has received.
pub fn fill_from(port: &mut (impl Read + ReadReady)) {
    let mut byte = [0];
    while matches!(port.read_ready(), Ok(true)) {
        if let Ok(1) = port.read(&mut byte) {
            push(&byte);
        }
    }
}

/// Tells that a terminal has opened the port, and so has missed the text so far.
pub fn port_opened() {
    OPENED.store(true, Relaxed);
}

pub(crate) enum Event {
    /// Someone wants the text stream from its beginning.
    Restart,
    Byte(u8),
}

/// An opening comes before the bytes, so that it never undoes what they asked for.
pub(crate) fn pop() -> Option<Event> {
    critical_section::with(|cs| {
        if OPENED.load(Relaxed) {
            OPENED.store(false, Relaxed);
            return Some(Event::Restart);
        }
        BYTES.borrow_ref_mut(cs).pop_front().map(Event::Byte)
    })
}

/// Sleeps until the next interrupt, unless an event is waiting.
pub(crate) fn wait() {
    // A masked interrupt still ends the sleep, so none can slip in between the test and `wfi`.
    critical_section::with(|cs| {
        if BYTES.borrow_ref(cs).is_empty() && !OPENED.load(Relaxed) {
            cortex_m::asm::wfi();
        }
    });
}
