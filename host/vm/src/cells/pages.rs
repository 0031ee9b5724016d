//! Large pages for a program with a large array, where the system gives them on request.

/// The usual size of one. With another, the request is refused or only less well aimed.
const PAGE_BYTES: usize = 2 << 20;
/// The first large page starts within this many cells.
pub const ALIGNING_CELLS: usize = PAGE_BYTES / size_of::<i64>();

/// Asks for large pages behind fresh cells, and gives the number of the first that has one. A sieve
/// then takes a few page faults in the place of thousands, and misses the TLB far less.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the standard library has no `madvise`")]
pub fn prefer_large(cells: &mut [i64]) -> usize {
    /// Past these, pages stay small, so that a program with scattered cells does too.
    const MOST_BYTES: usize = 64 << 20;

    let first = cells.as_ptr().align_offset(PAGE_BYTES);
    let Some(aligned) = cells.get_mut(first..) else { return 0 };
    let bytes = size_of_val(aligned).min(MOST_BYTES) / PAGE_BYTES * PAGE_BYTES;
    // SAFETY: The range lies within `cells`, and this advice changes no byte of it. A refusal
    // costs only speed.
    unsafe { libc::madvise(aligned.as_mut_ptr().cast(), bytes, libc::MADV_HUGEPAGE) };
    first
}

#[cfg(not(target_os = "linux"))]
pub fn prefer_large(_: &mut [i64]) -> usize {
    0
}
