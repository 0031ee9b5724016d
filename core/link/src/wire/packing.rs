//! Runs of cells as bytes: each is a zigzag varint, as postcard writes an `i64`.
//!
//! Both directions stream, since a cell may straddle two chunks or two reads of flash.

use core::iter;

/// The most bytes that one value takes.
pub const MAX_BYTES: usize = 10;

const MORE: u8 = 0x80;

/// The 1 to 10 bytes that stand for a value in programs, inputs and outputs.
///
/// ```
/// use day21_link::{pack, unpack};
///
/// let bytes: Vec<u8> = [1, -1, 99].into_iter().flat_map(pack).collect();
/// assert_eq!(bytes, [0x02, 0x01, 0xC6, 0x01]);
/// assert!(unpack(bytes).eq([1, -1, 99]));
/// ```
pub fn pack(value: i64) -> impl Iterator<Item = u8> {
    let mut rest = Some(zigzag(value));
    iter::from_fn(move || next_byte(&mut rest))
}

/// Interleaves the signs, so that values near zero are small: 0, -1, 1 and -2 become 0 to 3.
pub const fn zigzag(value: i64) -> u64 {
    (value << 1 ^ value >> 63).cast_unsigned()
}

/// Takes the next byte of a varint from `rest`, which is `None` after the last.
pub const fn next_byte(rest: &mut Option<u64>) -> Option<u8> {
    let Some(bits) = *rest else { return None };
    let more = bits >> 7 != 0;
    *rest = if more { Some(bits >> 7) } else { None };
    Some(bits.to_le_bytes()[0] | if more { MORE } else { 0 })
}

/// Whether a value ends with this byte.
pub const fn is_last(byte: u8) -> bool {
    byte & MORE == 0
}

/// The inverse of [`pack`]. It ends at a value that is cut short or longer than 10 bytes.
pub fn unpack(bytes: impl IntoIterator<Item = u8>) -> impl Iterator<Item = i64> {
    let mut bytes = bytes.into_iter();
    iter::from_fn(move || {
        let (mut zigzag, mut shift) = (0, 0);
        loop {
            let byte = bytes.next()?;
            zigzag |= u64::from(byte & !MORE).checked_shl(shift)?;
            if is_last(byte) {
                return Some((zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed());
            }
            shift += 7;
        }
    })
}
