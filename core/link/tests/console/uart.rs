//! The receiving half of a micro:bit's serial port: 115200 baud, no flow control, and a FIFO of six
//! bytes, which an interrupt empties into the firmware's inbox.

use std::{collections::VecDeque, time::Duration};

use day21_link::MAX_FRAME;

/// Ten bits at 115200 baud.
pub const BYTE_TIME: Duration = Duration::from_nanos(86_806);
const FIFO_BYTES: usize = 6;

#[derive(Clone, Copy)]
pub enum Event {
    Byte(u8),
    Overrun,
}

#[derive(Default)]
pub struct Uart {
    pub now: Duration,
    pub overruns: usize,
    /// Each byte on its way, with the time when it arrives.
    cable: VecDeque<(Duration, u8)>,
    fifo: VecDeque<Event>,
    pub inbox: VecDeque<Event>,
}

impl Uart {
    /// Sends these bytes back to back, after any that are still on their way and then a `gap`.
    pub fn send(&mut self, gap: Duration, bytes: &[u8]) {
        let start = self.cable.back().map_or(self.now, |&(last, _)| last) + gap;
        self.cable.extend((1..).map(|count| start + BYTE_TIME * count).zip(bytes.iter().copied()));
    }

    pub fn is_silent(&self) -> bool {
        self.cable.is_empty() && self.fifo.is_empty() && self.inbox.is_empty()
    }

    /// Lets time pass while the processor takes interrupts.
    pub fn wait(&mut self, time: Duration) {
        self.pass(time, true);
    }

    /// Lets time pass while the flash holds the processor up.
    pub fn stall(&mut self, time: Duration) {
        self.pass(time, false);
    }

    fn pass(&mut self, time: Duration, takes_interrupts: bool) {
        self.now += time;
        loop {
            while takes_interrupts && self.inbox.len() < MAX_FRAME && !self.fifo.is_empty() {
                self.inbox.extend(self.fifo.pop_front());
            }
            let Some((_, byte)) = self.cable.pop_front_if(|(due, _)| *due <= self.now) else {
                return;
            };
            if self.fifo.len() < FIFO_BYTES {
                self.fifo.push_back(Event::Byte(byte));
            } else if !matches!(self.fifo.back(), Some(Event::Overrun)) {
                self.fifo.push_back(Event::Overrun);
                self.overruns += 1;
            }
        }
    }
}
