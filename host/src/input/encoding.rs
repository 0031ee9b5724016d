//! Bytes to text, whichever way an editor, a shell or a spreadsheet saved them.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text with `\n` for every line end and plain spaces for no-break ones, or `None` if the
/// bytes are not text.
pub fn decode(bytes: Vec<u8>) -> Option<String> {
    // Most files need no change, and so no copy.
    if bytes.is_ascii() && !bytes.contains(&b'\r') && !bytes.contains(&0) {
        return String::from_utf8(bytes).ok();
    }
    let (encoding, bom_length) = Encoding::for_bom(&bytes).unwrap_or_else(|| (guess(&bytes), 0));
    let text =
        encoding.decode_without_bom_handling_and_without_replacement(&bytes[bom_length..])?;
    (!text.contains('\0')).then(|| tidy(text))
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

fn tidy(text: Cow<str>) -> String {
    let mut text = text.into_owned();
    for (odd, plain) in [("\r\n", "\n"), ("\r", "\n"), ("\u{A0}", " "), ("\u{FEFF}", "")] {
        if text.contains(odd) {
            text = text.replace(odd, plain);
        }
    }
    text
}
