//! Bytes to text: UTF-8, or UTF-16 with its byte order mark.

use encoding_rs::{DecoderResult, UTF_8};

use super::{failure::Failure, place::Place};

const PIECE_BYTES: usize = 4096;

/// Turns bytes into UTF-8 as they arrive. Whatever is not text becomes a NUL, for [`expect_text`]
/// to refuse, so that a stream can go on after a bad line.
pub struct Decoder(encoding_rs::Decoder);

impl Default for Decoder {
    fn default() -> Self {
        Self(UTF_8.new_decoder())
    }
}

impl Decoder {
    /// Adds the next bytes to `utf8`. None may follow the last.
    pub fn push(
        &mut self,
        mut bytes: &[u8],
        is_last: bool,
        utf8: &mut Vec<u8>,
    ) -> Result<(), Failure> {
        let mut piece = [0; PIECE_BYTES];
        loop {
            let (result, read, written) =
                self.0.decode_to_utf8_without_replacement(bytes, &mut piece, is_last);
            bytes = &bytes[read..];
            utf8.try_reserve(written + 1)?;
            utf8.extend_from_slice(&piece[..written]);
            match result {
                DecoderResult::InputEmpty => return Ok(()),
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(..) => utf8.push(0),
            }
        }
    }
}

/// Refuses what a [`Decoder`] gave for the text called `name`, if it holds a NUL.
pub fn expect_text(name: &str, utf8: &[u8]) -> Result<(), Failure> {
    if !utf8.contains(&0) {
        return Ok(());
    }
    let text = String::from_utf8_lossy(utf8);
    let at = text.find('\0').unwrap_or_default();
    let help = "save it as UTF-8 (\"CSV UTF-8\" in Excel); a workbook or an archive is not text";
    let place = Place::new(name, &text, at..at + 1);
    Err(Failure::bad_input("this is not UTF-8 text").at(place).with_help(help))
}

/// A file's text, with `\n` for every line end.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, Failure> {
    let mut utf8 = up_to_the_first_fault(bytes).map_err(|failure| failure.in_file(name))?;
    if utf8.contains(&b'\r') {
        let mut previous = 0;
        utf8.retain_mut(|byte| {
            let ends_crlf = (previous, *byte) == (b'\r', b'\n');
            previous = *byte;
            if *byte == b'\r' {
                *byte = b'\n';
            }
            !ends_crlf
        });
    }
    expect_text(name, &utf8)?;
    Ok(String::from_utf8(utf8).expect("a decoder gives UTF-8"))
}

/// Stops soon after a NUL, so that a large binary file is refused at once.
fn up_to_the_first_fault(bytes: &[u8]) -> Result<Vec<u8>, Failure> {
    let (mut decoder, mut utf8) = (Decoder::default(), Vec::new());
    utf8.try_reserve_exact(bytes.len() + 1)?;
    for piece in bytes.chunks(PIECE_BYTES).chain([&[][..]]) {
        let before = utf8.len();
        decoder.push(piece, piece.is_empty(), &mut utf8)?;
        if utf8[before..].contains(&0) {
            break;
        }
    }
    Ok(utf8)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    }

    #[test]
    fn a_text_is_the_same_in_each_encoding_and_in_any_pieces() {
        let text = "Меч \u{FFFD}🗡\n".repeat(1000);
        let marked = format!("\u{FEFF}{text}");
        let wide = [u16::to_le_bytes, u16::to_be_bytes].map(|order| utf16(&marked, order));
        for bytes in [text.as_bytes(), marked.as_bytes(), &wide[0], &wide[1]] {
            assert_eq!(decode("f", bytes).unwrap(), text);
            let (mut decoder, mut utf8) = (Decoder::default(), Vec::new());
            for &byte in bytes {
                decoder.push(&[byte], false, &mut utf8).unwrap();
            }
            assert_eq!(utf8, text.as_bytes());
        }
        assert_eq!(decode("f", b"a\r\n\r\nb\r\rc\n\r").unwrap(), "a\n\nb\n\nc\n\n");
    }

    #[test]
    fn anything_else_is_refused_at_its_place() {
        for (bytes, place) in [
            (&b"name\r\n\xCC\xE5\xF7"[..], "f:2:1"),
            (b"\xEF\xBF\xBD\r\xC3\xA9\rcaf\xE9", "f:3:4"),
            (b"cut short \xC3", "f:1:11"),
            (b"1\n\0", "f:2:1"),
            (b"PK\x03\x04\x14\0", "f:1:6"),
            (&utf16("no mark", u16::to_le_bytes), "f:1:2"),
            (b"\xFF\xFE1\0\n\0\x00\xD82\0", "f:2:1"),
            (b"\xFF\xFE\0\x001\0\0\0", "f:1:1"),
        ] {
            let failure = decode("f", bytes).unwrap_err();
            assert_eq!(failure.place.as_ref().unwrap().to_string(), place, "{bytes:?}");
        }
    }
}
