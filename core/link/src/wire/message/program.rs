//! What a host and a board know about a program without its cells.

use crc::{CRC_64_XZ, Crc, NoTable};
use serde::{Deserialize, Serialize};

use crate::wire::packing::pack;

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
        let count = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        let is_wide = |cell: &&i64| cell.unsigned_abs() >= 1 << 31;
        Self {
            cells: count(program.len()),
            wide_cells: count(program.iter().filter(is_wide).count()),
            bytes: count(program.iter().copied().flat_map(pack).count()),
        }
    }

    /// Whether it is within `room` in every way.
    pub const fn fits(self, room: Self) -> bool {
        self.cells <= room.cells && self.wide_cells <= room.wide_cells && self.bytes <= room.bytes
    }
}
