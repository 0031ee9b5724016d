//! Hulls: rows of ground and holes, and how a droid fares on them.

use core::fmt;

use super::{Reading, Script};

/// A hull, written with `#` for ground and `.` for a hole.
///
/// The droid starts on cell 0, and ground goes on for ever after the last cell.
///
/// ```
/// use day21_core::spring::{Hull, Script};
///
/// let hull = Hull::new("###.#")?;
/// assert!(hull.is_survivable());
/// assert_eq!(hull.fall(&Script::new()), Some(3));
/// # Ok::<(), day21_core::spring::HullError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Hull<'a>(&'a str);

impl<'a> Hull<'a> {
    /// How many cells on a jump lands.
    pub const JUMP: usize = 4;

    /// Checks the text of a hull.
    ///
    /// # Errors
    /// If it has any character but `#` and `.`, or does not start with ground.
    pub fn new(text: &'a str) -> Result<Self, HullError> {
        let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
        match text.bytes().position(|cell| !matches!(cell, b'#' | b'.')) {
            Some(cell) => Err(HullError::NotACell { cell }),
            None if text.starts_with('#') => Ok(Self(text)),
            None => Err(HullError::NoGroundAtStart),
        }
    }

    /// Its text, one byte for each cell.
    pub const fn as_str(self) -> &'a str {
        self.0
    }

    /// Whether this cell is ground.
    pub fn is_ground(self, cell: usize) -> bool {
        self.0.as_bytes().get(cell) != Some(&b'.')
    }

    /// What the sensors see from this cell.
    pub fn reading(self, cell: usize) -> Reading {
        reading_among(|cell| self.is_ground(cell), cell)
    }

    /// The cell where a droid with this script falls, or `None` if it gets across.
    pub fn fall(self, script: &Script) -> Option<usize> {
        self.fall_by(|reading| script.jumps(reading))
    }

    /// The same for any rule of when to jump, whether or not a script can say it.
    pub fn fall_by(self, jumps: impl Fn(Reading) -> bool) -> Option<usize> {
        fall_among(self.0.len(), |cell| self.is_ground(cell), jumps)
    }

    /// Whether any sequence of steps and jumps gets across.
    pub fn is_survivable(self) -> bool {
        // Bit n says that the droid can reach the cell n ahead of the current one.
        let reachable = self.0.bytes().fold(1_u8, |reachable, cell| {
            let stands_here = reachable & 1 == 1 && cell == b'#';
            (reachable | if stands_here { 1 << 1 | 1 << Self::JUMP } else { 0 }) >> 1
        });
        reachable != 0
    }
}

fn reading_among(is_ground: impl Fn(usize) -> bool, cell: usize) -> Reading {
    let ground = |sensor: usize| u16::from(is_ground(cell.saturating_add(sensor + 1))) << sensor;
    Reading::from_bits((0..9).map(ground).sum())
}

/// [`Hull::fall_by`], for cells that are stored in any way.
pub(super) fn fall_among(
    width: usize,
    is_ground: impl Fn(usize) -> bool,
    jumps: impl Fn(Reading) -> bool,
) -> Option<usize> {
    let mut cell = 0;
    while cell < width {
        if !is_ground(cell) {
            return Some(cell);
        }
        cell += if jumps(reading_among(&is_ground, cell)) { Hull::JUMP } else { 1 };
    }
    None
}

impl fmt::Display for Hull<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

/// Text that is not a hull.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum HullError {
    /// A character is neither `#` nor `.`.
    NotACell {
        /// Its place, from 0.
        cell: usize,
    },
    /// The droid would have nothing to stand on.
    NoGroundAtStart,
}

impl fmt::Display for HullError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotACell { .. } => "expected `#` for ground or `.` for a hole",
            Self::NoGroundAtStart => "expected `#` first: the droid starts on the first cell",
        })
    }
}

impl core::error::Error for HullError {}

#[cfg(test)]
mod tests {
    use super::*;

    fn hull(text: &str) -> Hull<'_> {
        Hull::new(text).unwrap()
    }

    #[test]
    fn text_is_checked() {
        assert_eq!(Hull::new("##x."), Err(HullError::NotACell { cell: 2 }));
        assert_eq!(Hull::new(".#"), Err(HullError::NoGroundAtStart));
        assert_eq!(Hull::new("\u{FEFF}#.#"), Ok(hull("#.#")));
        assert_eq!(Hull::new(""), Err(HullError::NoGroundAtStart));
    }

    #[test]
    fn sensors_see_ground_past_the_end() {
        assert_eq!(hull("#.#.").reading(0).bits(), 0b1_1111_1010);
        assert_eq!(hull("#.#.").reading(usize::MAX).bits(), 0b1_1111_1111);
    }

    #[test]
    fn a_jump_lands_four_cells_on() {
        let script = "NOT A J".parse().unwrap();
        assert_eq!(hull("##...#").fall(&script), None);
        assert_eq!(hull("##.##.").fall(&script), Some(5));
        assert_eq!(hull("###.").fall(&Script::new()), Some(3));
    }

    #[test]
    fn of_the_puzzles_512_hulls_344_are_survivable() {
        let text = |value| format!("#####{value:09b}###").replace('1', "#").replace('0', ".");
        assert_eq!((0..512).filter(|&value| hull(&text(value)).is_survivable()).count(), 344);
    }
}
