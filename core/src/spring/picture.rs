//! The animation that a droid prints when it falls.

use core::fmt::{self, Write};

/// A hull that fits in a droid's picture. It displays as a [`Hull`](super::Hull) is written.
///
/// ```
/// use day21_core::spring::ShortHull;
///
/// assert_eq!(ShortHull::new(0b10111, 6).unwrap().to_string(), "###.#.");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ShortHull {
    ground: u64,
    width: u8,
}

impl ShortHull {
    /// The most cells.
    pub const MAX_WIDTH: u8 = 64;

    /// The hull of `width` cells whose cell n is ground if bit n is set. It must start with ground.
    pub const fn new(ground: u64, width: u8) -> Option<Self> {
        if width == 0 || width > Self::MAX_WIDTH || ground & 1 == 0 {
            return None;
        }
        Some(Self { ground: ground & u64::MAX >> (Self::MAX_WIDTH - width), width })
    }

    /// Bit n is set if cell n is ground. Bits past the width are clear.
    pub const fn ground(self) -> u64 {
        self.ground
    }

    /// How many cells it has.
    pub const fn width(self) -> u8 {
        self.width
    }

    /// Whether this cell is ground, as all are after the last.
    pub const fn is_ground(self, cell: usize) -> bool {
        cell >= self.width as usize || self.ground >> (cell % 64) & 1 == 1
    }

    /// The hull as the last frame of a fall shows it, with `@` in this cell.
    ///
    /// ```
    /// use day21_core::spring::ShortHull;
    ///
    /// assert_eq!(ShortHull::new(0b10111, 6).unwrap().with_fall(3).to_string(), "###@#.");
    /// ```
    pub fn with_fall(self, cell: u8) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            (0..self.width).try_for_each(|at| {
                let surface = if self.is_ground(at.into()) { '#' } else { '.' };
                f.write_char(if at == cell { '@' } else { surface })
            })
        })
    }
}

impl fmt::Display for ShortHull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_fall(Self::MAX_WIDTH).fmt(f)
    }
}

/// Reads frames, each three rows of air, the hull row and an empty line.
#[derive(Clone, Debug)]
pub(super) struct Picture {
    row: u8,
    column: u8,
    ground: u64,
    droid: Option<u8>,
}

/// What the bottom row of a frame shows.
pub(super) struct HullRow {
    pub hull: ShortHull,
    /// The hole that the droid is in, which it is only in the last frame.
    pub fell_at: Option<u8>,
}

/// A byte that does not belong where it is.
pub(super) struct NotAPicture;

impl Picture {
    const HULL_ROW: u8 = 3;
    const EMPTY_ROW: u8 = 4;

    pub const fn new() -> Self {
        Self { row: 0, column: 0, ground: 0, droid: None }
    }

    pub fn push(&mut self, byte: u8) -> Result<Option<HullRow>, NotAPicture> {
        match (byte, self.row) {
            (b'\n', _) => return self.end_row(),
            _ if self.row == Self::EMPTY_ROW || self.column >= ShortHull::MAX_WIDTH => {
                return Err(NotAPicture);
            }
            (b'#', Self::HULL_ROW) => self.ground |= 1 << self.column,
            (b'@', Self::HULL_ROW) => self.droid = Some(self.column),
            (b'.' | b'@', _) => {}
            _ => return Err(NotAPicture),
        }
        self.column += 1;
        Ok(None)
    }

    fn end_row(&mut self) -> Result<Option<HullRow>, NotAPicture> {
        let next_row = if self.row == Self::EMPTY_ROW { 0 } else { self.row + 1 };
        let ended = core::mem::replace(self, Self { row: next_row, ..Self::new() });
        if ended.row != Self::HULL_ROW {
            return Ok(None);
        }
        let hull = ShortHull::new(ended.ground, ended.column).ok_or(NotAPicture)?;
        Ok(Some(HullRow { hull, fell_at: ended.droid }))
    }
}
