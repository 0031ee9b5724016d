//! What the serial interrupt hands to the main loop.
//!
//! While the queue is full, what comes next waits in the port. USB then holds the sender back. A
//! UART overruns, and its board tells [`lose_bytes`].

use core::cell::RefCell;

use critical_section::Mutex;
use day21_link::MAX_FRAME;
use embedded_io::{Error, ErrorKind, ErrorType, Read, ReadReady, Write};
use heapless::Deque;

use crate::arch;

/// Places that bytes leave free for the other events.
const RESERVE: usize = 2;

#[derive(Clone, Copy, PartialEq)]
enum Event {
    Byte(u8),
    /// Some bytes are missing here.
    Lost,
    PortOpened,
}

struct Inbox {
    /// A host waits for the answer to each frame, so it need hold only one.
    events: Deque<Event, { MAX_FRAME + RESERVE }>,
    set_listening: Option<fn(bool)>,
    is_paused: bool,
}

static INBOX: Mutex<RefCell<Inbox>> =
    Mutex::new(RefCell::new(Inbox { events: Deque::new(), set_listening: None, is_paused: false }));

impl Inbox {
    fn with<R>(action: impl FnOnce(&mut Self) -> R) -> R {
        critical_section::with(|cs| action(&mut INBOX.borrow_ref_mut(cs)))
    }

    /// Listens only while there is room.
    fn regulate(&mut self) {
        let is_full = self.events.len() >= MAX_FRAME;
        if let Some(set_listening) = self.set_listening.filter(|_| is_full != self.is_paused) {
            self.is_paused = is_full;
            set_listening(!is_full);
        }
    }

    fn take(&mut self, event: Event) -> bool {
        let is_next = self.events.front() == Some(&event);
        if is_next {
            self.events.pop_front();
            self.regulate();
        }
        is_next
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
    Inbox::with(|inbox| {
        while inbox.events.len() < MAX_FRAME {
            let Some(received) = receive() else { return };
            inbox.events.push_back(received.map_or(Event::Lost, Event::Byte)).ok();
        }
        inbox.regulate();
    });
}

/// Queues what a port has received.
pub fn fill_from(port: &mut (impl Read + ReadReady)) {
    let mut byte = [0];
    fill_with(|| port.read_ready().ok()?.then(|| port.read(&mut byte).map(|_| byte[0])));
}

/// Tells that the port has dropped or garbled bytes.
pub fn lose_bytes() {
    Inbox::with(|inbox| inbox.events.push_back(Event::Lost).ok());
}

/// Tells that a terminal has opened the port, and so has missed the text so far.
pub fn port_opened() {
    Inbox::with(|inbox| inbox.events.push_back(Event::PortOpened).ok());
}

/// Whether that is the next event. The bytes that came after it wait until it is taken.
pub(crate) fn take_port_opened() -> bool {
    Inbox::with(|inbox| inbox.take(Event::PortOpened))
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

/// A board's whole port: it reads from the inbox, and writes to this sender.
pub(crate) struct Port<S>(pub S);

impl<S> ErrorType for Port<S> {
    type Error = ErrorKind;
}

impl<S> ReadReady for Port<S> {
    fn read_ready(&mut self) -> Result<bool, ErrorKind> {
        Ok(Inbox::with(|inbox| matches!(inbox.events.front(), Some(Event::Byte(_) | Event::Lost))))
    }
}

impl<S> Read for Port<S> {
    /// It does not wait: the session reads only what is ready.
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, ErrorKind> {
        Inbox::with(|inbox| {
            if inbox.take(Event::Lost) {
                return Err(ErrorKind::InvalidData);
            }
            let mut count = 0;
            while let (Some(place), Some(&Event::Byte(byte))) =
                (bytes.get_mut(count), inbox.events.front())
            {
                inbox.events.pop_front();
                (*place, count) = (byte, count + 1);
            }
            inbox.regulate();
            Ok(count)
        })
    }
}

impl<S: Write> Write for Port<S> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        self.0.write(bytes).map_err(|error| error.kind())
    }

    /// Every board's sender starts on a write at once, and waiting for its end would gain nothing.
    fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}
