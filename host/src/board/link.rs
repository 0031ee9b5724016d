//! Requests that are carried out exactly once, over a wire that promises nothing.

use std::{io, time::Duration};

use day21_link::{Decoder, Envelope, Frame, MAX_FRAME, PROTOCOL_VERSION, Refusal, Reply, Request};
use day21_tools::text::Failure;

use super::failure;

/// Long enough for a heartbeat, a slice of work and a frame each way.
const RETRY_AFTER: Duration = Duration::from_millis(Request::HEARTBEAT_MS as u64 + 100);
/// Six seconds' worth: a board may be deaf for three after a reset, and erase a sector for four.
/// Counting attempts, not time, lets a host that was suspended carry on.
const ATTEMPTS: u32 = 20;
/// How a board's text stream begins if a crash reset it. The cause is the rest of the line.
const CRASH_NOTE: &str = "day21 restarted after a crash: ";
/// A terminal that takes no lock does not make the port busy, but it takes the board's replies.
const CLOSE_TERMINALS: &str = "close any serial terminal that has the port open";

/// Bytes to and from a board, which may be lost or changed on the way.
pub trait Wire {
    fn name(&self) -> &str;
    /// The time since any fixed moment.
    fn now(&self) -> Duration;
    fn send(&mut self, bytes: &[u8]) -> io::Result<()>;
    /// Waits briefly for bytes, and returns how many came.
    fn receive(&mut self, bytes: &mut [u8]) -> io::Result<usize>;
}

/// One session with a board.
pub struct Link<'w> {
    wire: &'w mut dyn Wire,
    decoder: Decoder,
    envelope: Envelope,
    answered_before: bool,
}

impl<'w> Link<'w> {
    /// `session` must differ from that of any earlier host.
    pub fn new(wire: &'w mut dyn Wire, session: u32) -> Self {
        let envelope = Envelope { session, sequence: u16::MAX };
        Self { wire, decoder: Decoder::default(), envelope, answered_before: false }
    }

    pub fn port(&self) -> &str {
        self.wire.name()
    }

    /// Repeats a request until it is answered. `read` returns `None` for a reply that it did not
    /// expect, which is then explained as a failure.
    pub fn ask<T>(
        &mut self,
        request: Request,
        read: impl FnOnce(Reply) -> Option<T>,
    ) -> Result<T, Failure> {
        self.envelope.sequence = self.envelope.sequence.wrapping_add(1);
        let (encoded, mut heard) = (encode(request, self.envelope), Vec::new());
        for _ in 0..ATTEMPTS {
            self.send(&encoded)?;
            let retry_at = self.wire.now() + RETRY_AFTER;
            while self.wire.now() < retry_at {
                for byte in self.receive()? {
                    heard.push(byte);
                    let frame = self.decoder.push(byte);
                    if let Some(frame) = frame.filter(|frame| frame.answers(self.envelope)) {
                        self.answered_before = true;
                        let answer = frame.reply().and_then(read);
                        return answer.ok_or_else(|| unexpected(self.wire.name(), frame, &heard));
                    }
                }
            }
        }
        Err(self.unanswered(!heard.is_empty()))
    }

    /// Ends the session by starting the board's text stream, and returns its first bytes.
    pub fn start_demo(&mut self) -> Result<Vec<u8>, Failure> {
        let mut heard = Vec::new();
        for _ in 0..ATTEMPTS {
            self.send(&signal(Request::Demo))?;
            let retry_at = self.wire.now() + RETRY_AFTER;
            while self.wire.now() < retry_at {
                heard.extend(self.receive()?);
                // Replies to repeats may come first. The stream opens with a line end.
                if let Some(start) = heard.windows(2).position(|pair| pair == b"\r\n") {
                    return Ok(heard.split_off(start));
                }
            }
        }
        Err(self.unanswered(false))
    }

    /// The bytes that arrive in a brief wait.
    pub fn receive(&mut self) -> Result<Vec<u8>, Failure> {
        let mut bytes = [0; 512];
        let count = self.wire.receive(&mut bytes).map_err(|error| self.lost(&error))?;
        Ok(bytes[..count].to_vec())
    }

    fn send(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.wire.send(bytes).map_err(|error| self.lost(&error))
    }

    fn lost(&self, error: &io::Error) -> Failure {
        failure("link_lost", format!("lost the connection to {}: {error}", self.port()))
            .with_help(format!("{CLOSE_TERMINALS}; else check the board's cable and power"))
    }

    fn unanswered(&self, heard: bool) -> Failure {
        let (port, seconds) = (self.port(), (RETRY_AFTER * ATTEMPTS).as_secs());
        if self.answered_before {
            let message = format!("the board on {port} has not answered for {seconds} seconds");
            return failure("link_lost", message)
                .with_help(format!("{CLOSE_TERMINALS}; else check its cable, or reset it"));
        }
        let message = if heard {
            format!("{port} sends data, but no day21 board answered in {seconds} seconds")
        } else {
            format!("no board answered on {port} in {seconds} seconds")
        };
        failure("no_answer", message).with_help(format!(
            "{CLOSE_TERMINALS}; else check the port, the wiring and that it has the day21 firmware"
        ))
    }
}

/// A request that belongs to no session and gets no reply.
pub fn signal(request: Request) -> Vec<u8> {
    encode(request, Envelope { session: 0, sequence: 0 })
}

fn encode(request: Request, envelope: Envelope) -> Vec<u8> {
    let mut wire = [0; MAX_FRAME];
    request.encode(envelope, &mut wire).expect("callers keep to the size limits").to_vec()
}

/// `heard` is all that came while this frame was awaited.
fn unexpected(port: &str, frame: Frame, heard: &[u8]) -> Failure {
    const UPDATE_FIRMWARE: &str = "update the board: flash the firmware that came with this day21";
    const UPDATE_HOST: &str = "update day21";

    let theirs = frame.version();
    if theirs != PROTOCOL_VERSION {
        let message = format!(
            "the board on {port} speaks protocol version {theirs}, \
             and this day21 speaks version {PROTOCOL_VERSION}"
        );
        let help = if theirs < PROTOCOL_VERSION { UPDATE_FIRMWARE } else { UPDATE_HOST };
        return failure("version_mismatch", message).with_help(help);
    }
    let (kind, problem, help) = match frame.reply() {
        Some(Reply::Refused(Refusal::NoSession)) => return reset(port, heard),
        Some(Reply::Refused(Refusal::Flash | Refusal::Checksum)) => (
            "board_flash",
            "could not keep the program in its flash",
            "try again; if it goes on, the flash may be worn out",
        ),
        Some(Reply::Refused(Refusal::NoRoom)) => {
            ("board_memory", "has too little memory for this job", "use a larger board")
        }
        Some(Reply::Refused(Refusal::Unreadable)) => {
            ("protocol", "does not know this request", UPDATE_FIRMWARE)
        }
        Some(_) => ("protocol", "gave an answer that makes no sense here", UPDATE_FIRMWARE),
        None => ("protocol", "gave an answer that this day21 does not know", UPDATE_HOST),
    };
    failure(kind, format!("the board on {port} {problem}")).with_help(help)
}

fn reset(port: &str, heard: &[u8]) -> Failure {
    let text = String::from_utf8_lossy(heard);
    let cause = text.split_once(CRASH_NOTE).and_then(|(_, rest)| rest.split_once('\r'));
    let (why, help) = match cause {
        Some((cause, _)) => (
            format!(", by a crash: {cause}"),
            "this is a fault in the firmware: please report it, with the input",
        ),
        None => (String::new(), "check its power, and try again without pressing its button"),
    };
    failure("board_reset", format!("the board on {port} was reset before it finished{why}"))
        .with_help(help)
}
