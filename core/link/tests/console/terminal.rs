//! A session in a firmware's main loop, with a terminal at the far end of its port.

use std::{mem, time::Duration};

use day21_link::{Activity, Ram, Session};
use day21_testing::flash::Flash;

use crate::uart::{BYTE_TIME, Event, Uart};

pub const PROMPT: &str = "day21> ";
pub const SECOND: Duration = Duration::from_secs(1);
/// Far longer than any job here that ends.
const PATIENCE: Duration = Duration::from_mins(1);

pub struct Terminal {
    pub session: Session<'static, Flash<1024, 4>>,
    pub flash: Flash<1024, 4>,
    pub uart: Uart,
    /// How long the processor takes over each byte.
    pub byte_cost: Duration,
    screen: Vec<u8>,
}

impl Terminal {
    /// At the prompt of a board with empty flash.
    pub fn new() -> Self {
        Self::at_prompt(Flash::filled(8 << 10, 0))
    }

    pub fn at_prompt(flash: Flash<1024, 4>) -> Self {
        let mut terminal = Self::at_reset(flash);
        assert!(terminal.send("\r\n").ends_with(PROMPT));
        terminal
    }

    pub fn at_reset(flash: Flash<1024, 4>) -> Self {
        let (cells, side, scratch) = (vec![0; 2304], vec![0; 16], vec![0; Ram::SCRATCH_WORDS]);
        let ram = Ram { cells: cells.leak(), side: side.leak(), scratch: scratch.leak() };
        let session = Session::new("test", flash.clone(), ram);
        let (uart, byte_cost) = (Uart::default(), BYTE_TIME * 3 / 4);
        Self { session, flash, uart, byte_cost, screen: Vec::new() }
    }

    /// At the prompt of a board that holds this program.
    pub fn with(program: &str) -> Self {
        let mut terminal = Self::new();
        assert!(terminal.load(program).starts_with("stored "));
        terminal
    }

    /// What the board says to this paste, once it is ready for one.
    pub fn load(&mut self, program: &str) -> String {
        assert!(self.send("load\r").contains("ready"));
        self.send(format!("{program}\r\r"))
    }

    /// What the board says to a command, between its echo and the next prompt.
    #[track_caller]
    pub fn command(&mut self, line: &str) -> String {
        let said = self.send(format!("{line}\r"));
        let answer = said.strip_prefix(line).and_then(|rest| rest.strip_suffix(PROMPT));
        answer.unwrap_or_else(|| panic!("{said:?}")).trim_matches('\n').into()
    }

    /// Sends a burst, and returns the text that the board says before it falls asleep.
    #[track_caller]
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> String {
        self.uart.send(Duration::ZERO, bytes.as_ref());
        self.text()
    }

    /// Checks that all is plain ASCII with CRLF, and returns it with LF.
    #[track_caller]
    pub fn text(&mut self) -> String {
        let text = String::from_utf8(self.settle()).unwrap();
        let is_plain = |byte| matches!(byte, b' '..=b'~' | b'\t');
        assert!(
            text.replace("\r\n", "").replace("\x08 \x08", "").bytes().all(is_plain),
            "{text:?}"
        );
        text.replace("\r\n", "\n")
    }

    #[track_caller]
    pub fn settle(&mut self) -> Vec<u8> {
        let deadline = self.uart.now + PATIENCE;
        while self.turn() != Activity::Idle || !self.uart.is_silent() {
            assert!(self.uart.now < deadline, "{}", String::from_utf8_lossy(&self.screen));
        }
        mem::take(&mut self.screen)
    }

    /// All that the board says in this time.
    pub fn watch(&mut self, time: Duration) -> Vec<u8> {
        let end = self.uart.now + time;
        while self.uart.now < end {
            self.turn();
        }
        mem::take(&mut self.screen)
    }

    /// Once round the main loop.
    fn turn(&mut self) -> Activity {
        // Boards count time in ticks of 10 ms.
        let now_ms = u32::try_from(self.uart.now.as_millis() / 10 * 10).unwrap();
        while self.session.has_room()
            && let Some(event) = self.uart.inbox.pop_front()
        {
            match event {
                Event::Byte(byte) => self.session.receive(&[byte]),
                Event::Overrun => self.session.report_loss(),
            }
            self.uart.wait(self.byte_cost);
        }
        let activity = self.session.work(now_ms);
        self.uart.stall(mem::take(&mut self.flash.chip().stall));
        self.session.transmit(|bytes| {
            self.screen.push(bytes[0]);
            1
        });
        let is_busy = activity == Activity::Sending || !self.uart.inbox.is_empty();
        self.uart.wait(if is_busy { BYTE_TIME } else { BYTE_TIME * 10 });
        activity
    }
}
