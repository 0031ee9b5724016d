//! Messages as bytes on a wire that drops, corrupts and repeats them.
//!
//! A frame is `direction, version, session, sequence, message, CRC-32`, COBS-encoded between two
//! zero bytes. The leading zero cuts it off from any text or noise before it. All but the message
//! is the same in every version, so that any host and board can tell each other theirs.

use cobs::{CobsEncoder, DecodeResult, DecoderState};
use crc::{CRC_32_ISO_HDLC, Crc, NoTable};
use serde::{Deserialize, Serialize};

use super::{
    message::{Reply, Request},
    serializer,
};

/// The version of the messages. A host and a board must agree on it.
pub const PROTOCOL_VERSION: u8 = 1;

/// The most bytes that a frame takes on the wire.
pub const MAX_FRAME: usize = MAX_CONTENT + 3;

const MAX_CONTENT: usize = 160;
/// Directions, so that a port which echoes cannot pass for a board.
const TO_BOARD: u8 = b'?';
const TO_HOST: u8 = b'!';

/// Bit by bit keeps up with a serial port, and saves 1 KiB of flash.
static CRC: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

/// What pairs a reply with its request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Envelope {
    /// Chosen at random by a host, so that replies to earlier hosts mean nothing to it.
    pub session: u32,
    /// One more, wrapping, for each new request, and the same for a repeat.
    pub sequence: u16,
}

impl Request<'_> {
    /// The request as it goes on the wire, unless it carries too many bytes for a frame.
    pub fn encode<'b>(
        &self,
        envelope: Envelope,
        wire: &'b mut [u8; MAX_FRAME],
    ) -> Option<&'b [u8]> {
        let length = encode(TO_BOARD, envelope, self, wire)?;
        wire.get(..length)
    }
}

impl Reply<'_> {
    /// Puts the reply at the start of `wire`, and returns its length.
    pub(crate) fn encode(&self, envelope: Envelope, wire: &mut [u8]) -> Option<usize> {
        encode(TO_HOST, envelope, self, wire)
    }
}

fn encode(
    direction: u8,
    Envelope { session, sequence }: Envelope,
    message: &impl Serialize,
    wire: &mut [u8],
) -> Option<usize> {
    let ([s0, s1, s2, s3], [n0, n1]) = (session.to_le_bytes(), sequence.to_le_bytes());
    let mut content = [0; MAX_CONTENT - size_of::<u32>()];
    let (header, body) = content.split_first_chunk_mut()?;
    *header = [direction, PROTOCOL_VERSION, s0, s1, s2, s3, n0, n1];
    let length = header.len() + serializer::to_slice(message, body)?;
    let content = content.get(..length)?;

    let (opening, rest) = wire.split_first_mut()?;
    let mut encoder = CobsEncoder::new(rest);
    encoder.push(content).ok()?;
    encoder.push(&CRC.checksum(content).to_le_bytes()).ok()?;
    let length = encoder.finalize();
    (*opening, *rest.get_mut(length)?) = (0, 0);
    Some(length + 2)
}

/// Finds the intact frames in a stream of bytes, and passes over all else.
#[derive(Debug, Default)]
pub struct Decoder {
    cobs: DecoderState,
    content: heapless::Vec<u8, MAX_CONTENT>,
    too_long: bool,
}

impl Decoder {
    /// Takes the next byte, and returns the frame that it completes.
    pub fn push(&mut self, byte: u8) -> Option<Frame<'_>> {
        let Ok(decoded) = self.cobs.feed(byte) else {
            if self.content.get(1) == Some(&PROTOCOL_VERSION) {
                log!(warn, "link: a frame is cut short");
            }
            return None;
        };
        match decoded {
            DecodeResult::DataStart => {
                self.content.clear();
                self.too_long = false;
            }
            DecodeResult::DataContinue(byte) => self.too_long |= self.content.push(byte).is_err(),
            DecodeResult::DataComplete if !self.too_long => return Frame::check(&self.content),
            DecodeResult::DataComplete | DecodeResult::NoData => {}
        }
        None
    }
}

/// A frame whose checksum is right.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    direction: u8,
    version: u8,
    envelope: Envelope,
    message: &'a [u8],
}

impl<'a> Frame<'a> {
    fn check(content: &'a [u8]) -> Option<Self> {
        let (content, &checksum) = content.split_last_chunk()?;
        let (&[direction, version, s0, s1, s2, s3, n0, n1], message) =
            content.split_first_chunk()?;
        let session = u32::from_le_bytes([s0, s1, s2, s3]);
        let envelope = Envelope { session, sequence: u16::from_le_bytes([n0, n1]) };
        let is_intact = CRC.checksum(content) == u32::from_le_bytes(checksum);
        if !is_intact && version == PROTOCOL_VERSION {
            log!(warn, "link: a frame has the wrong checksum");
        }
        is_intact.then_some(Self { direction, version, envelope, message })
    }

    /// Whether a board sent it in answer to the request in this envelope.
    pub fn answers(&self, request: Envelope) -> bool {
        self.direction == TO_HOST && self.envelope == request
    }

    /// The sender's [`PROTOCOL_VERSION`].
    pub const fn version(&self) -> u8 {
        self.version
    }

    /// The message, if it is a reply that this version knows.
    pub fn reply(&self) -> Option<Reply<'a>> {
        self.message(TO_HOST)
    }

    /// The envelope, if a host sent it.
    pub(crate) fn request_envelope(&self) -> Option<Envelope> {
        (self.direction == TO_BOARD).then_some(self.envelope)
    }

    pub(crate) fn request(&self) -> Option<Request<'a>> {
        self.message(TO_BOARD)
    }

    fn message<M: Deserialize<'a>>(&self, direction: u8) -> Option<M> {
        if (self.direction, self.version) != (direction, PROTOCOL_VERSION) {
            return None;
        }
        postcard::from_bytes(self.message).ok()
    }
}
