//! A session on a port: the loops that pass bytes between the two.

use core::{pin::pin, task::Poll};

use embassy_futures::{poll_once, yield_now};
use embedded_io::{Read, ReadReady, Write};
use embedded_storage::nor_flash::NorFlash;

use super::session::{Activity, Session};

/// The most bytes that one read takes from a port.
const READ_BYTES: usize = 32;

impl<F: NorFlash> Session<'_, F> {
    /// Serves the console and any host on this port. It returns only if the port reaches its end,
    /// which a serial port never does. `now_ms` is as for [`work`](Self::work).
    ///
    /// A slice of work takes up to 20 ms on a 16 MHz chip, so the port should buffer what arrives
    /// meanwhile: [`MAX_FRAME`](crate::MAX_FRAME) bytes are enough. An error in reading counts as
    /// lost bytes, and what cannot be written is dropped, as on a bad cable.
    pub fn serve(
        &mut self,
        port: &mut (impl Read + ReadReady + Write),
        mut now_ms: impl FnMut() -> u32,
    ) {
        while self.poll(port, now_ms()) != Activity::Idle || self.read_from(port) != Some(0) {}
    }

    /// One turn of [`serve`](Self::serve), for a main loop that has other things to do: it takes
    /// what the port has received, works for a slice, and writes once. It never waits to read.
    pub fn poll(&mut self, port: &mut (impl Read + ReadReady + Write), now_ms: u32) -> Activity {
        while self.has_room()
            && port.read_ready().inspect_err(|_| self.report_loss()).unwrap_or(false)
            && matches!(self.read_from(port), Some(1..))
        {}
        let activity = self.work(now_ms);
        self.transmit(|bytes| port.write(bytes).unwrap_or(bytes.len()));
        if activity == Activity::Sending && self.unsent().is_empty() {
            port.flush().ok();
        }
        activity
    }

    /// As [`serve`](Self::serve), on the two halves of an async port. Other tasks get a turn after
    /// each slice of work. No read or write is ever cancelled, so neither need be safe to cancel.
    pub async fn serve_async(
        &mut self,
        receiver: &mut impl embedded_io_async::Read,
        sender: &mut impl embedded_io_async::Write,
        mut now_ms: impl FnMut() -> u32,
    ) {
        let mut bytes = [0; READ_BYTES];
        loop {
            let count = {
                let mut reading = pin!(receiver.read(&mut bytes));
                loop {
                    if let Poll::Ready(count) = poll_once(&mut reading) {
                        break count;
                    }
                    if self.work_and_send(sender, now_ms()).await == Activity::Idle {
                        break reading.await;
                    }
                }
            };
            match count {
                Ok(0) => break,
                Ok(count) => {
                    for &byte in bytes.iter().take(count) {
                        while !self.has_room() {
                            self.work_and_send(sender, now_ms()).await;
                        }
                        self.receive(&[byte]);
                    }
                }
                Err(_) => {
                    self.report_loss();
                    self.work_and_send(sender, now_ms()).await;
                }
            }
        }
        while self.work_and_send(sender, now_ms()).await != Activity::Idle {}
    }

    /// Returns how many bytes came, unless the port failed. Out of line, so that its buffer is not
    /// on the stack while a job works.
    #[inline(never)]
    fn read_from(&mut self, port: &mut impl Read) -> Option<usize> {
        let mut buffer = [0; READ_BYTES];
        let bytes = buffer.get_mut(..self.room().min(READ_BYTES))?;
        let count = port.read(bytes).inspect_err(|_| self.report_loss()).ok()?;
        self.receive(bytes.get(..count)?);
        Some(count)
    }

    async fn work_and_send(
        &mut self,
        sender: &mut impl embedded_io_async::Write,
        now_ms: u32,
    ) -> Activity {
        let activity = self.work(now_ms);
        if activity == Activity::Sending {
            let taken = sender.write(self.unsent()).await;
            self.transmit(|bytes| taken.unwrap_or(bytes.len()));
            if self.unsent().is_empty() {
                sender.flush().await.ok();
            }
        }
        yield_now().await;
        activity
    }
}
