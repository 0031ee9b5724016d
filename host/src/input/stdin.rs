//! Standard input as it arrives, for commands that answer as they go.

use std::io::{self, BufRead};

use day21_tools::text::{Failure, Source};
use encoding_rs::{Decoder, DecoderResult, UTF_8};

use super::cannot_read;

pub const NAME: &str = "standard input";
const PIECE_BYTES: usize = 8192;
const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// The bytes that have arrived, waiting only if there are none. They are empty at the end.
pub fn bytes() -> Result<Vec<u8>, Failure> {
    let mut stdin = io::stdin().lock();
    let bytes = stdin.fill_buf().map_err(|error| cannot_read(NAME, &error))?.to_vec();
    stdin.consume(bytes.len());
    Ok(bytes)
}

/// Each line of text as UTF-8, with its line end. A line that is refused does not end them.
#[derive(Default)]
pub struct Lines {
    decoder: Option<Decoder>,
    /// What is not text is a NUL here, so that one check refuses both.
    decoded: String,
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
        // Skips the rest of a line that was refused.
        while self.is_mid_line && !self.next_piece()?.is_empty() {}
        let (mut line, lines_before) = (Vec::new(), self.line_ends_seen);
        while !line.ends_with(b"\n")
            && let piece @ [_, ..] = self.next_piece()?.as_bytes()
        {
            if line.len() + piece.len() > Source::MAX_BYTES {
                let limit = Source::MAX_BYTES >> 20;
                let message = format!("a line is longer than the limit of {limit} MiB");
                return Err(Failure::too_large(message).in_file(NAME));
            }
            line.try_reserve(piece.len())?;
            line.extend_from_slice(piece);
            if piece.contains(&0) {
                Source::decode(NAME, &line).map_err(|failure| failure.lines_down(lines_before))?;
            }
        }
        // Files that were joined each keep their mark.
        if line.starts_with(BYTE_ORDER_MARK) {
            line.drain(..BYTE_ORDER_MARK.len());
        }
        Ok(line)
    }

    /// As much of the current line as has arrived. It is empty only at the end.
    fn next_piece(&mut self) -> Result<&str, Failure> {
        while self.taken == self.decoded.len() && !self.has_ended {
            let mut stdin = io::stdin().lock();
            let bytes = stdin.fill_buf().map_err(|error| cannot_read(NAME, &error))?;
            (self.taken, self.has_ended) = (0, bytes.is_empty());
            self.decoded.clear();
            self.decoded.reserve(PIECE_BYTES);
            let decoder = self.decoder.get_or_insert_with(|| UTF_8.new_decoder());
            let (result, read) = decoder.decode_to_string_without_replacement(
                bytes,
                &mut self.decoded,
                self.has_ended,
            );
            stdin.consume(read);
            if let DecoderResult::Malformed(..) = result {
                self.decoded.push('\0');
            }
        }
        let piece = self.decoded[self.taken..].split_inclusive('\n').next().unwrap_or_default();
        self.taken += piece.len();
        self.is_mid_line = !piece.ends_with('\n');
        self.line_ends_seen += usize::from(!self.is_mid_line);
        Ok(piece)
    }
}
