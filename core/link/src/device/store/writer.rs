//! A record that is being written.

use embedded_storage::nor_flash::NorFlash;

use super::ring::{BLANK, BLOCK_BYTES, Block, Ring};
use crate::wire::Refusal;

/// Appends a program's bytes to the record at `start`, and erases each page as it reaches it.
#[derive(Clone, Copy)]
pub(super) struct Writer {
    pub length: u32,
    /// How many bytes of the record lie in pages that have been erased.
    erased: u32,
    /// The bytes that do not yet fill a block.
    block: Block,
}

impl Writer {
    pub const NEW: Self = Self { length: 0, erased: 0, block: BLANK };

    pub fn push(
        &mut self,
        byte: u8,
        ring: &mut Ring<impl NorFlash>,
        start: u32,
    ) -> Result<(), Refusal> {
        self.block[(self.length % BLOCK_BYTES) as usize] = byte;
        self.length += 1;
        if !self.length.is_multiple_of(BLOCK_BYTES) {
            return Ok(());
        }
        // With the header before it, the full block starts `length` bytes into the record.
        self.erase_up_to(self.length + BLOCK_BYTES, ring, start)?;
        ring.write(start + self.length, &self.block)
    }

    pub fn erase_up_to<F: NorFlash>(
        &mut self,
        end: u32,
        ring: &mut Ring<F>,
        start: u32,
    ) -> Result<(), Refusal> {
        if end > ring.size {
            return Err(Refusal::NoRoom);
        }
        while self.erased < end {
            ring.clear_page(start + self.erased)?;
            self.erased += Ring::<F>::PAGE_BYTES;
        }
        Ok(())
    }
}
