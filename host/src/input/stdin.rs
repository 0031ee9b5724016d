//! Standard input as it arrives, for commands that answer as they go.

use std::io::{self, BufRead};

use day21_tools::text::{Decoder, Failure, Source, expect_text};

pub const NAME: &str = "standard input";

/// The bytes that have arrived, waiting only if there are none. They are empty at the end.
pub fn bytes() -> Result<Vec<u8>, Failure> {
    let mut stdin = io::stdin().lock();
    let unreadable = |error| Failure::io(format!("cannot read {NAME}: {error}"));
    let bytes = stdin.fill_buf().map_err(unreadable)?.to_vec();
    stdin.consume(bytes.len());
    Ok(bytes)
}

/// Each line of text as UTF-8, with its line end. A line that is refused does not end them.
#[derive(Default)]
pub struct Lines {
    decoder: Decoder,
    decoded: Vec<u8>,
    /// How much of `decoded` has been handed out.
    taken: usize,
    line_ends_seen: usize,
    is_mid_line: bool,
    has_ended: bool,
}

impl Iterator for Lines {
    type Item = Result<Vec<u8>, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().map(|line| Some(line).filter(|line| !line.is_empty())).transpose()
    }
}

impl Lines {
    fn read(&mut self) -> Result<Vec<u8>, Failure> {
        const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();
        // Skips the rest of a line that was too long.
        while self.is_mid_line && !self.next_piece()?.is_empty() {}
        let (mut line, lines_before) = (Vec::new(), self.line_ends_seen);
        while !line.ends_with(b"\n")
            && let piece @ [_, ..] = self.next_piece()?
        {
            if line.len() + piece.len() > Source::MAX_BYTES {
                let limit = Source::MAX_BYTES >> 20;
                let message = format!("a line is longer than the limit of {limit} MiB");
                return Err(Failure::too_large(message).in_file(NAME));
            }
            line.try_reserve(piece.len())?;
            line.extend_from_slice(piece);
        }
        // Files that were joined each keep their mark.
        if line.starts_with(BYTE_ORDER_MARK) {
            line.drain(..BYTE_ORDER_MARK.len());
        }
        expect_text(NAME, &line).map_err(|failure| failure.lines_down(lines_before))?;
        Ok(line)
    }

    /// As much of the current line as has arrived. It is empty only at the end.
    fn next_piece(&mut self) -> Result<&[u8], Failure> {
        while self.taken == self.decoded.len() && !self.has_ended {
            let bytes = bytes()?;
            self.decoded.clear();
            (self.taken, self.has_ended) = (0, bytes.is_empty());
            self.decoder.push(&bytes, self.has_ended, &mut self.decoded)?;
        }
        let mut pieces = self.decoded[self.taken..].split_inclusive(|&byte| byte == b'\n');
        let piece = pieces.next().unwrap_or_default();
        self.taken += piece.len();
        self.is_mid_line = !piece.ends_with(b"\n");
        self.line_ends_seen += usize::from(!self.is_mid_line);
        Ok(piece)
    }
}
