//! Where a board with a flash driver keeps the uploaded program.

use core::ptr;

/// The flash that the board's memory map sets aside as `STORE`.
pub fn store() -> *mut [u8] {
    unsafe extern "C" {
        static mut _store_start: u8;
        static mut _store_end: u8;
    }
    let (start, end) = (&raw mut _store_start, &raw mut _store_end);
    ptr::slice_from_raw_parts_mut(start, end.addr() - start.addr())
}
