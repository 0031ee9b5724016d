//! The built-in droid, packed at compile time as an uploaded one is: that saves 4 KB of flash.

use crate::wire::packing::{next_byte, zigzag};
use day21_core::spring::BUILT_IN_DROID;

pub(super) static PACKED: [u8; pack_into(&mut [])] = {
    let mut bytes = [0; _];
    pack_into(&mut bytes);
    bytes
};

/// Writes as many bytes as fit, and counts them all.
const fn pack_into(bytes: &mut [u8]) -> usize {
    let (mut cells, mut length) = (BUILT_IN_DROID, 0);
    while let [cell, later @ ..] = cells {
        let mut rest = Some(zigzag(*cell as i64));
        while let Some(byte) = next_byte(&mut rest) {
            if length < bytes.len() {
                bytes[length] = byte;
            }
            length += 1;
        }
        cells = later;
    }
    length
}

#[cfg(test)]
mod tests {
    #[test]
    fn unpacks_to_the_built_in_droid() {
        assert!(
            crate::unpack(super::PACKED)
                .eq(super::BUILT_IN_DROID.iter().map(|&cell| i64::from(cell)))
        );
    }
}
