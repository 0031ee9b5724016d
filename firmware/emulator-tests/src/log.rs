//! The defmt log of a program in QEMU, read as a probe reads it.

use defmt_decoder::{DecodeError, Table};

use crate::{Qemu, wait_for};

/// A reader of the RTT buffer. What the program writes between two reads must fit in that buffer.
#[derive(Default)]
pub struct Log {
    bytes: Vec<u8>,
    /// How far into the buffer it has read.
    offset: u32,
}

impl Log {
    /// Skips all that has been written so far.
    pub fn from_now(qemu: &mut Qemu) -> Self {
        Self { bytes: Vec::new(), offset: channel(qemu)[2] }
    }

    /// Every line so far, each after its level.
    pub fn lines(&mut self, qemu: &mut Qemu) -> Vec<String> {
        let [buffer, size, written] = channel(qemu);
        while self.offset != written {
            self.bytes.push(qemu.read(buffer + self.offset).to_le_bytes()[0]);
            self.offset = (self.offset + 1) % size;
        }
        let table = Table::parse(&qemu.elf.bytes).unwrap().unwrap();
        let mut decoder = table.new_stream_decoder();
        decoder.received(&self.bytes);
        let next = || match decoder.decode() {
            Ok(frame) => Some(format!("{} {}", frame.level()?.as_str(), frame.display_message())),
            Err(DecodeError::UnexpectedEof) => None,
            Err(DecodeError::Malformed) => panic!("the log does not decode"),
        };
        std::iter::from_fn(next).collect()
    }

    /// Waits for a line that has this text, and returns all so far.
    pub fn expect(&mut self, qemu: &mut Qemu, text: &str) -> Vec<String> {
        let has_text = |lines: &Vec<String>| lines.iter().any(|line| line.contains(text));
        wait_for(text, || Some(self.lines(qemu)).filter(has_text))
    }
}

/// The buffer's address and size, and how far it is written. They follow the control block's 24
/// bytes of header, and the channel's name.
fn channel(qemu: &mut Qemu) -> [u32; 3] {
    let start = qemu.elf.symbol("_SEGGER_RTT") + 28;
    [0, 4, 8].map(|offset| qemu.read(start + offset))
}
