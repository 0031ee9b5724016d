//! The stack's high-water mark, read from the paint that `cortex-m-rt` puts on it at reset.

use core::ops::Range;

use cortex_m_rt::STACK_PAINT_VALUE;

unsafe extern "C" {
    static _stack_end: u32;
    static _stack_start: u32;
}

/// Where the stack is. It grows down from the end of this range.
pub fn bounds() -> Range<*const u32> {
    &raw const _stack_end..&raw const _stack_start
}

/// The most bytes that have been in use since reset.
pub fn peak() -> u32 {
    let Range { start: mut word, end } = bounds();
    // SAFETY: the stack is aligned RAM, and the scan ends at the first word that was ever used.
    while word < end && unsafe { word.read_volatile() } == STACK_PAINT_VALUE {
        word = word.wrapping_add(1);
    }
    end as u32 - word as u32
}
