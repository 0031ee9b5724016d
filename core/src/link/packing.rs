//! Runs of cells as bytes: each is a zigzag varint, as postcard writes an `i64`.
//!
//! Both directions stream, since a cell may straddle two chunks or two reads of flash.

use core::iter;

/// The most bytes that one value takes.
pub(super) const MAX_BYTES: usize = 10;

const MORE: u8 = 0x80;

/// The 1 to 10 bytes that stand for a value in programs, inputs and outputs.
///
/// ```
/// use day21_core::link::{pack, unpack};
///
/// let bytes: Vec<u8> = [1, -1, 99].into_iter().flat_map(pack).collect();
/// assert_eq!(bytes, [0x02, 0x01, 0xC6, 0x01]);
/// assert!(unpack(bytes).eq([1, -1, 99]));
/// ```
pub fn pack(value: i64) -> impl Iterator<Item = u8> {
    let zigzag = (value << 1 ^ value >> 63).cast_unsigned();
    iter::successors(Some(zigzag), |rest| Some(rest >> 7).filter(|&rest| rest != 0))
        .map(|rest| rest.to_le_bytes()[0] & !MORE | if rest >> 7 == 0 { 0 } else { MORE })
}

/// The inverse of [`pack`]. It ends at a value that is cut short or longer than 10 bytes.
pub fn unpack(bytes: impl IntoIterator<Item = u8>) -> impl Iterator<Item = i64> {
    let mut bytes = bytes.into_iter();
    iter::from_fn(move || {
        let (mut zigzag, mut shift) = (0, 0);
        loop {
            let byte = bytes.next()?;
            zigzag |= u64::from(byte & !MORE).checked_shl(shift)?;
            if byte & MORE == 0 {
                return Some((zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed());
            }
            shift += 7;
        }
    })
}
