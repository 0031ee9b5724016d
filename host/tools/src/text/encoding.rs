//! Bytes to text: UTF-8, or UTF-16 with its byte order mark.

use encoding_rs::{DecoderResult, Encoding, UTF_8};

use super::{failure::Failure, place::Place};

/// The text, with `\n` for every line end.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, Failure> {
    let encoding = Encoding::for_bom(bytes).map_or(UTF_8, |(marked, _)| marked);
    let mut decoder = encoding.new_decoder_with_bom_removal();
    let longest = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = room_for(name, longest.unwrap_or(usize::MAX))?;
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    let text = if text.contains('\r') { with_line_feeds(text) } else { text };
    let stopped_at = (result != DecoderResult::InputEmpty).then_some(text.len());
    let Some(at) = text.find('\0').or(stopped_at) else { return Ok(text) };
    let help = "save it as UTF-8 (\"CSV UTF-8\" in Excel); a workbook or an archive is not text";
    let place = Place::new(name, &text, at..at + 1);
    Err(Failure::bad_input("this is not UTF-8 text").at(place).with_help(help))
}

/// An empty string that can take this much of the text called `name`.
pub fn room_for(name: &str, bytes: usize) -> Result<String, Failure> {
    let mut room = String::new();
    room.try_reserve_exact(bytes).map_err(|error| Failure::from(error).in_file(name))?;
    Ok(room)
}

/// Works in place, since there may be no memory for a copy.
fn with_line_feeds(text: String) -> String {
    let (mut utf8, mut previous) = (text.into_bytes(), 0);
    utf8.retain_mut(|byte| {
        let ends_crlf = (previous, *byte) == (b'\r', b'\n');
        previous = *byte;
        if *byte == b'\r' {
            *byte = b'\n';
        }
        !ends_crlf
    });
    String::from_utf8(utf8).expect("only ASCII has changed")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    }

    #[test]
    fn a_text_is_the_same_in_each_encoding() {
        let text = "Меч \u{FFFD}🗡\n";
        let marked = format!("\u{FEFF}{text}");
        let wide = [u16::to_le_bytes, u16::to_be_bytes].map(|order| utf16(&marked, order));
        for bytes in [text.as_bytes(), marked.as_bytes(), &wide[0], &wide[1]] {
            assert_eq!(decode("f", bytes).unwrap(), text);
        }
        assert_eq!(decode("f", b"a\r\n\r\nb\r\rc\n\r").unwrap(), "a\n\nb\n\nc\n\n");
    }

    #[test]
    fn anything_else_is_refused_at_its_place() {
        for (bytes, place) in [
            (&b"name\r\n\xCC\xE5\xF7"[..], "f:2:1"),
            (b"\xEF\xBF\xBD\r\xC3\xA9\rcaf\xE9", "f:3:4"),
            (b"\xEF\xBB", "f:1:1"),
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
