//! Large pages for a program with a large array, where the system gives them on request.

/// Asks for large pages behind a stretch of the cells. A sieve then takes a few page faults in the
/// place of thousands, and misses the TLB far less. The lowest cells are left out so that a small
/// program stays small, and the highest so that a sparse one does.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the standard library has no `madvise`")]
pub fn prefer_large(cells: &mut [i64]) {
    const PAGE_BYTES: usize = 2 << 20;
    const STRETCH: std::ops::Range<usize> = 1 << 16..1 << 23;

    let end = cells.len().min(STRETCH.end);
    let Some(stretch) = cells.get_mut(STRETCH.start..end) else { return };
    let Some(aligned) = stretch.get_mut(stretch.as_ptr().align_offset(PAGE_BYTES)..) else {
        return;
    };
    let bytes = size_of_val(aligned) / PAGE_BYTES * PAGE_BYTES;
    // SAFETY: The range lies within `cells`, and this advice changes no byte of it. A refusal
    // costs only speed.
    unsafe { libc::madvise(aligned.as_mut_ptr().cast(), bytes, libc::MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
pub fn prefer_large(_: &mut [i64]) {}
