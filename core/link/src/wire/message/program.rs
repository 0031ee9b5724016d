//! What a host and a board know about a program without its cells.

use crc::{CRC_64_XZ, Crc, NoTable};
use serde::{Deserialize, Serialize};

use crate::wire::packing::pack;
use day21_core::intcode::CompactMemory;

/// Wide, since a board runs the program that it holds if this matches. It is computed once for
/// each job, so it does without a table.
static CRC: Crc<u64, NoTable> = Crc::<u64, NoTable>::new(&CRC_64_XZ);

/// Tells one program from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ProgramId {
    pub(crate) length: u32,
    pub(crate) checksum: u64,
}

impl ProgramId {
    /// The length and checksum of a program's [packed](pack) cells.
    pub fn of(bytes: impl IntoIterator<Item = u8>) -> Self {
        let (mut length, mut digest) = (0_u32, CRC.digest());
        for byte in bytes {
            length = length.saturating_add(1);
            digest.update(&[byte]);
        }
        Self { length, checksum: digest.finalize() }
    }
}

/// The room that a program needs, or that a board has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Size {
    /// Cells in all.
    pub cells: u32,
    /// Cells whose values need more than 32 bits.
    pub wide_cells: u32,
    /// Bytes of storage, for the [packed](pack) cells.
    pub bytes: u32,
}

impl Size {
    /// What this program needs before it starts.
    pub fn of(program: &[i64]) -> Self {
        program.iter().copied().fold(Self::default(), Self::and)
    }

    /// What a program needs with one more cell.
    pub(crate) fn and(self, cell: i64) -> Self {
        let is_wide = CompactMemory::narrow(cell).is_none();
        Self {
            cells: self.cells.saturating_add(1),
            wide_cells: self.wide_cells.saturating_add(is_wide.into()),
            bytes: pack(cell).fold(self.bytes, |bytes, _| bytes.saturating_add(1)),
        }
    }

    /// Whether it is within `room` in every way.
    pub const fn fits(self, room: Self) -> bool {
        self.cells <= room.cells && self.wide_cells <= room.wide_cells && self.bytes <= room.bytes
    }
}
