//! A flash whose first page follows its last, used in blocks that are checked as they are written.

use embedded_storage::nor_flash::NorFlash;

use crate::wire::Refusal;

/// The unit of all reads and writes.
pub(super) type Block = [u8; 16];
pub(super) const BLOCK_BYTES: u32 = 16;
pub(super) const BLANK: Block = [0xFF; _];

/// Its addresses may be up to twice its size.
pub(super) struct Ring<F> {
    flash: F,
    /// In bytes: a whole number of pages.
    pub size: u32,
}

impl<F: NorFlash> Ring<F> {
    #[expect(clippy::cast_possible_truncation, reason = "`NorFlash` has 32-bit addresses")]
    pub const PAGE_BYTES: u32 = F::ERASE_SIZE as u32;

    pub fn new(flash: F) -> Self {
        const {
            let block = size_of::<Block>();
            assert!(block.is_multiple_of(F::READ_SIZE) && block.is_multiple_of(F::WRITE_SIZE));
            assert!(F::ERASE_SIZE > 0 && F::ERASE_SIZE.is_multiple_of(block));
        }
        let capacity = u32::try_from(flash.capacity()).unwrap_or(u32::MAX).min(1 << 30);
        Self { flash, size: capacity - capacity % Self::PAGE_BYTES }
    }

    /// The address of each page.
    pub fn pages(&self) -> impl Iterator<Item = u32> + use<F> {
        (0..self.size / Self::PAGE_BYTES).map(|page| page * Self::PAGE_BYTES)
    }

    /// The same place, as an address below the size.
    pub fn wrap(&self, address: u32) -> u32 {
        address.checked_sub(self.size).unwrap_or(address)
    }

    pub fn read(&mut self, address: u32) -> Result<Block, Refusal> {
        let mut block = BLANK;
        self.flash.read(self.wrap(address), &mut block).or(Err(Refusal::Flash))?;
        Ok(block)
    }

    /// A paste brings no checksum, so each block is read back.
    pub fn write(&mut self, address: u32, block: &Block) -> Result<(), Refusal> {
        self.flash.write(self.wrap(address), block).or(Err(Refusal::Flash))?;
        if self.read(address)? == *block { Ok(()) } else { Err(Refusal::Flash) }
    }

    /// Erases a page unless it is blank: an erase takes long, and wears the flash.
    pub fn clear_page(&mut self, address: u32) -> Result<(), Refusal> {
        let page = self.wrap(address);
        for block in 0..Self::PAGE_BYTES / BLOCK_BYTES {
            if self.read(page + block * BLOCK_BYTES)? != BLANK {
                log!(debug, "store: erasing the page at {=u32:#x}", page);
                return self.flash.erase(page, page + Self::PAGE_BYTES).or(Err(Refusal::Flash));
            }
        }
        Ok(())
    }
}
