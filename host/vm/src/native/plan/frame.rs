//! The cells around the base that a block uses, so that one check serves for all of them.

/// Two sets of offsets from the base, each from -32 to 31. Other offsets are checked one by one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StackFrame {
    /// Offsets that must be among the stack's cells.
    used: u64,
    /// Those of them that must not be copied into code.
    written: u64,
}

const LOWEST: i32 = -32;

impl StackFrame {
    /// A frame's check may look at this many cells, from its lowest offset up.
    pub const MARGIN: usize = 64 + 8;

    pub fn add(&mut self, offset: i32, is_written: bool) {
        self.used |= bit(offset);
        self.written |= if is_written { bit(offset) } else { 0 };
    }

    pub fn allows(self, offset: i32, is_written: bool) -> bool {
        bit(offset) & if is_written { self.written } else { self.used } != 0
    }

    pub fn lowest(self) -> Option<i32> {
        (self.used != 0).then(|| LOWEST + self.used.trailing_zeros().cast_signed())
    }

    /// The written offsets in groups: the first of each, and a bit for it and for the next seven.
    pub fn written_groups(self) -> impl Iterator<Item = (i32, u8)> {
        let mut left = self.written;
        std::iter::from_fn(move || {
            let first = (left != 0).then(|| left.trailing_zeros())?;
            let group = (left >> first).to_le_bytes()[0];
            left &= !(0xFF << first);
            Some((LOWEST + first.cast_signed(), group))
        })
    }

    /// Whether checking this frame also checks `later`, once the base has moved by `shift`.
    pub fn covers(self, later: Self, shift: Option<i32>) -> bool {
        later.used == 0 || self.with(later, shift) == Some(self)
    }

    /// This frame and `later`, which is used once the base has moved by `shift`, if both fit.
    pub fn with(self, later: Self, shift: Option<i32>) -> Option<Self> {
        Some(Self {
            used: self.used | moved(later.used, shift?)?,
            written: self.written | moved(later.written, shift?)?,
        })
    }
}

fn bit(offset: i32) -> u64 {
    1_u64.unbounded_shl(offset.wrapping_sub(LOWEST).cast_unsigned())
}

/// The offsets, each plus `shift`, unless one falls outside a frame.
fn moved(offsets: u64, shift: i32) -> Option<u64> {
    let distance = shift.unsigned_abs();
    let moved =
        if shift < 0 { offsets.unbounded_shr(distance) } else { offsets.unbounded_shl(distance) };
    (moved.count_ones() == offsets.count_ones()).then_some(moved)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(read: &[i32], written: &[i32]) -> StackFrame {
        let mut frame = StackFrame::default();
        for offset in read.iter().chain(written) {
            frame.add(*offset, written.contains(offset));
        }
        frame
    }

    #[test]
    fn only_near_offsets_are_held() {
        let frame = frame(&[i32::MIN, -33, -32, 32, i32::MAX], &[0, 7, 8, 31, 96]);
        let allowed = |is_written| (-200..200).filter(move |&at| frame.allows(at, is_written));
        assert!(allowed(false).eq([-32, 0, 7, 8, 31]) && allowed(true).eq([0, 7, 8, 31]));
        assert_eq!(frame.lowest(), Some(-32));
        assert!(frame.written_groups().eq([(0, 0b1000_0001), (8, 1), (31, 1)]));
    }

    #[test]
    fn a_frame_covers_what_it_has_checked_and_no_more() {
        let caller = frame(&[-1], &[1, 2]);
        assert!(caller.covers(frame(&[-4], &[-1]), Some(3)));
        assert!(!caller.covers(frame(&[], &[-4]), Some(3)), "it only read that cell");
        assert!(!caller.covers(frame(&[-1], &[]), None), "the base could be anywhere");
        assert!(!caller.covers(frame(&[31], &[]), Some(1)), "the offset is outside any frame");
        assert!(caller.covers(StackFrame::default(), None));
    }
}
