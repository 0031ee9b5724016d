//! A real session at the far end of a simulated UART, in virtual time.

use std::{collections::VecDeque, io, mem, time::Duration};

use day21_link::{Activity, Ram, Session};
use fastrand::Rng;

use crate::board::Wire;
use day21_testing::flash::Flash;

/// One byte at 115200 baud, and the simulation's tick.
const BYTE_TIME: Duration = Duration::from_micros(87);
const SLICE_TIME: Duration = Duration::from_millis(20);
const FIFO_BYTES: usize = 6;

pub const CELLS: usize = 2200;

/// One direction of a cable.
pub struct Cable {
    rng: Rng,
    /// The chance, for each byte, that something goes wrong.
    pub error_rate: f64,
    pub latency: Duration,
    /// Each byte, with when it arrives.
    in_flight: VecDeque<(Duration, u8)>,
    /// All that was ever put in.
    pub history: Vec<u8>,
}

impl Cable {
    fn new(seed: u64) -> Self {
        let (rng, latency) = (Rng::with_seed(seed), Duration::ZERO);
        Self { rng, error_rate: 0.0, latency, in_flight: VecDeque::new(), history: Vec::new() }
    }

    pub fn put(&mut self, bytes: &[u8], now: Duration) {
        let now = now + self.latency;
        for &byte in bytes {
            self.history.push(byte);
            let mut at = self.in_flight.back().map_or(now, |&(last, _)| last.max(now));
            let mut delivered = vec![byte];
            match (self.rng.f64() < self.error_rate).then(|| self.rng.u8(..5)) {
                None => {}
                Some(0) => delivered.clear(),
                Some(1) => delivered[0] ^= self.rng.u8(1..),
                Some(2) => delivered.push(byte),
                // Whole frames come again, long after their time.
                Some(3) => {
                    delivered.extend(&self.history[self.history.len().saturating_sub(400)..]);
                }
                _ => at += Duration::from_millis(self.rng.u64(..700)),
            }
            for byte in delivered {
                at += BYTE_TIME;
                self.in_flight.push_back((at, byte));
            }
        }
    }

    fn take(&mut self, now: Duration) -> Vec<u8> {
        let arrived = self.in_flight.partition_point(|&(at, _)| at <= now);
        self.in_flight.drain(..arrived).map(|(_, byte)| byte).collect()
    }
}

/// By default, much like a micro:bit.
pub struct Rig<const PAGE: usize = 1024, const WORD: usize = 4> {
    pub session: Session<'static, Flash<PAGE, WORD>>,
    pub flash: Flash<PAGE, WORD>,
    pub to_board: Cable,
    pub to_host: Cable,
    /// The board starts up until then, and hears nothing.
    pub deaf_until: Duration,
    pub reset_at: Option<Duration>,
    /// Whether the board resets when its flash fails, as it does in a power cut.
    pub power_fails_with_flash: bool,
    /// Bytes that the FIFO had no room for.
    pub overruns: usize,
    pub activity: Activity,
    now: Duration,
    busy_until: Duration,
    stalled: bool,
}

impl Rig {
    pub fn new(seed: u64) -> Self {
        Self::with_flash(seed, Flash::filled(16 << 10, 0x00))
    }
}

impl<const PAGE: usize, const WORD: usize> Rig<PAGE, WORD> {
    pub fn with_flash(seed: u64, flash: Flash<PAGE, WORD>) -> Self {
        fastrand::seed(seed); // for the host's session numbers
        Self {
            session: boot(flash.clone()),
            flash,
            to_board: Cable::new(2 * seed),
            to_host: Cable::new(2 * seed + 1),
            deaf_until: Duration::ZERO,
            reset_at: None,
            power_fails_with_flash: true,
            overruns: 0,
            activity: Activity::Idle,
            now: Duration::ZERO,
            busy_until: Duration::ZERO,
            stalled: false,
        }
    }

    pub fn with_errors(mut self, rate: f64) -> Self {
        (self.to_board.error_rate, self.to_host.error_rate) = (rate, rate);
        self
    }

    pub fn reset(&mut self) {
        self.flash.chip().fails_at = None;
        self.session = boot(self.flash.clone());
    }

    /// Lets time pass with no host reading.
    pub fn wait(&mut self, time: Duration) {
        let until = self.now + time;
        while self.now < until {
            self.tick();
        }
    }

    fn tick(&mut self) {
        self.now += BYTE_TIME;
        if self.now < self.deaf_until {
            self.to_board.take(self.now);
            return;
        }
        if self.reset_at.take_if(|at| *at <= self.now).is_some() {
            self.reset();
        }
        if self.now < self.busy_until {
            return;
        }

        // Interrupts queue bytes during a slice of work, but cannot run during a flash stall.
        let mut received = self.to_board.take(self.now);
        if self.stalled {
            self.overruns += received.len().saturating_sub(FIFO_BYTES);
            received.truncate(FIFO_BYTES);
        }
        self.session.receive(&received);
        if self.power_fails_with_flash && self.flash.chip().has_failed() {
            self.reset();
        }
        let stall = mem::take(&mut self.flash.chip().stall);
        (self.busy_until, self.stalled) = (self.now + stall, !stall.is_zero());
        if self.stalled {
            return;
        }

        // The clock starts just short of wrapping.
        let now_ms = u32::try_from(self.now.as_millis()).unwrap().wrapping_sub(500);
        self.activity = self.session.work(now_ms);
        if self.activity == Activity::Working {
            self.busy_until = self.now + SLICE_TIME;
        }
        self.session.transmit(|bytes| {
            self.to_host.put(&bytes[..1], self.now);
            1
        });
    }
}

impl<const PAGE: usize, const WORD: usize> Wire for Rig<PAGE, WORD> {
    fn name(&self) -> &'static str {
        "the rig"
    }

    fn now(&self) -> Duration {
        self.now
    }

    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.to_board.put(bytes, self.now);
        Ok(())
    }

    fn receive(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.wait(Duration::from_millis(2));
        let arrived = self.to_host.in_flight.partition_point(|&(at, _)| at <= self.now);
        let count = arrived.min(bytes.len());
        let arrived = self.to_host.in_flight.drain(..count);
        bytes.iter_mut().zip(arrived).for_each(|(to, (_, byte))| *to = byte);
        Ok(count)
    }
}

/// RAM starts out full of rubbish, as it does on a chip.
fn boot<const PAGE: usize, const WORD: usize>(
    flash: Flash<PAGE, WORD>,
) -> Session<'static, Flash<PAGE, WORD>> {
    let ram = Ram {
        cells: vec![-7; CELLS].leak(),
        side: vec![-7; 64].leak(),
        scratch: vec![77; Ram::SCRATCH_WORDS].leak(),
    };
    Session::new("rig", flash, ram)
}
