//! The droid's path to a hole, drawn a row at a time so that the widest fits in the outbox.

use crate::device::outbox::Outbox;
use day21_core::spring::{Hull, Reading, Script, ShortHull};

/// The droid's height on the cell where it jumps, and on those that it flies over.
const JUMP_HEIGHTS: [u8; Hull::JUMP] = [1, 2, 3, 2];

pub(super) struct Fall {
    script: Script,
    hull: ShortHull,
    hole: u8,
    /// The row to draw next. The hull's is 0.
    height: u8,
}

impl Fall {
    pub const fn new(script: Script, hull: ShortHull, hole: u8) -> Self {
        Self { script, hull, hole, height: 3 }
    }

    /// Draws a row, and says whether it was the last.
    pub fn draw_row(&mut self, text: &mut Outbox) -> bool {
        if self.height == 0 {
            let (hull, hole) = (self.hull.with_fall(self.hole), self.hole);
            writeln!(text, "  {hull}\n  fell into the hole at cell {hole}");
            return true;
        }
        // The row starts with the margin, and has no spaces after its last mark.
        let (mut cell, mut column) = (0, 0);
        while cell < usize::from(self.hole) {
            let stride = if self.script.jumps(self.reading(cell)) { Hull::JUMP } else { 1 };
            for &height in JUMP_HEIGHTS.iter().take(stride) {
                if height == self.height {
                    (column..cell + 2).for_each(|_| text.put_byte(b' '));
                    text.put_byte(b'o');
                    column = cell + 3;
                }
                cell += 1;
            }
        }
        self.height -= 1;
        text.fresh_line();
        false
    }

    fn reading(&self, cell: usize) -> Reading {
        let ahead = (1..=9).rev().map(|distance| self.hull.is_ground(cell + distance));
        Reading::from_bits(ahead.fold(0, |bits, ground| bits << 1 | u16::from(ground)))
    }
}
