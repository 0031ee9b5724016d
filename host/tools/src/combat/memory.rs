//! Asks the system for memory in ways that end in an error, where a failed allocation would abort.

use std::hint::black_box;

use crate::text::Failure;

/// Refuses work that will make many small allocations, unless the system has room for them all.
pub fn ensure_room(bytes: usize) -> Result<(), Failure> {
    // The compiler would remove an allocation that nothing looks at.
    Ok(black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes)?)
}

/// Zeroed scratch of this size, or of the first half, quarter and so on that the system will give.
/// Only the pages that get used take up memory.
pub fn reserve_scratch(bytes: usize) -> Vec<u32> {
    let mut sizes = (0..usize::BITS).map(|halvings| bytes.div_ceil(size_of::<u32>()) >> halvings);
    sizes.find_map(|words| bytemuck::try_zeroed_vec(words).ok()).unwrap_or_default()
}
