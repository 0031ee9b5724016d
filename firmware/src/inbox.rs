//! What the serial interrupt hands to the main loop.
//!
//! While the queue is full, what comes next waits in the port. USB then holds the sender back. A
//! UART overruns, and its board tells [`lose_bytes`].

use core::cell::RefCell;

use critical_section::Mutex;
use day21_link::MAX_FRAME;
use embedded_io::{Read, ReadReady};
use heapless::Deque;

use crate::arch;

/// Places that bytes leave free for the other events.
const RESERVE: usize = 2;

pub(crate) enum Event {
    Byte(u8),
    /// Some bytes are missing here.
    Lost,
    /// Someone wants the text stream from its beginning.
    Restart,
}

struct Inbox {
    /// A host waits for the answer to each frame, so it need hold only one.
    events: Deque<Event, { MAX_FRAME + RESERVE }>,
    set_listening: Option<fn(bool)>,
    paused: bool,
}

static INBOX: Mutex<RefCell<Inbox>> =
    Mutex::new(RefCell::new(Inbox { events: Deque::new(), set_listening: None, paused: false }));

impl Inbox {
    fn with<R>(action: impl FnOnce(&mut Self) -> R) -> R {
        critical_section::with(|cs| action(&mut INBOX.borrow_ref_mut(cs)))
    }

    /// Listens only while there is room, and returns whether there is.
    fn regulate(&mut self) -> bool {
        let full = self.events.len() >= MAX_FRAME;
        if let Some(set_listening) = self.set_listening.filter(|_| full != self.paused) {
            self.paused = full;
            set_listening(!full);
        }
        !full
    }
}

/// Starts an interrupt that fires for as long as bytes wait, and so must be off while the queue is
/// full. `set_listening` switches it.
pub fn listen(set_listening: fn(bool)) {
    Inbox::with(|inbox| inbox.set_listening = Some(set_listening));
    set_listening(true);
}

/// Queues what `receive` gives, until it has no more or the queue is full.
pub fn fill_with<E>(mut receive: impl FnMut() -> Option<Result<u8, E>>) {
    while let Some(received) = Inbox::with(Inbox::regulate).then(&mut receive).flatten() {
        push(received.map_or(Event::Lost, Event::Byte));
    }
}

/// Queues what a port has received.
pub fn fill_from(port: &mut (impl Read + ReadReady)) {
    let mut byte = [0];
    fill_with(|| port.read_ready().ok()?.then(|| port.read(&mut byte).map(|_| byte[0])));
}

/// Tells that the port has dropped or garbled bytes.
pub fn lose_bytes() {
    push(Event::Lost);
}

/// Tells that a terminal has opened the port, and so has missed the text so far.
pub fn port_opened() {
    push(Event::Restart);
}

fn push(event: Event) {
    Inbox::with(|inbox| inbox.events.push_back(event).ok());
}

pub(crate) fn pop() -> Option<Event> {
    Inbox::with(|inbox| {
        let event = inbox.events.pop_front();
        inbox.regulate();
        event
    })
}

/// Sleeps until the next interrupt, unless an event is waiting.
pub(crate) fn wait() {
    // A masked interrupt still ends the sleep, so none can slip in between the test and the sleep.
    Inbox::with(|inbox| {
        if inbox.events.is_empty() {
            arch::sleep();
        }
    });
}
