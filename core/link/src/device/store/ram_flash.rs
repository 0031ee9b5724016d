//! A store for a board that has no flash driver.

use core::{iter, ops::Range};

use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};

/// RAM in the role of flash, to keep a [`Session`](crate::Session)'s program in. A puzzle's droid
/// needs about 5 KiB. What a reset loses, a host sends again.
#[derive(Debug)]
pub struct RamFlash<'a>(pub &'a mut [u8]);

impl RamFlash<'_> {
    fn part(&mut self, span: Range<usize>) -> Result<&mut [u8], NorFlashErrorKind> {
        self.0.get_mut(span).ok_or(NorFlashErrorKind::OutOfBounds)
    }
}

fn span(offset: u32, length: usize) -> Range<usize> {
    offset as usize..length.saturating_add(offset as usize)
}

impl ErrorType for RamFlash<'_> {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for RamFlash<'_> {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        let stored = self.part(span(offset, bytes.len()))?;
        iter::zip(bytes, stored).for_each(|(to, from)| *to = *from);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.0.len()
    }
}

impl NorFlash for RamFlash<'_> {
    const WRITE_SIZE: usize = 1;
    const ERASE_SIZE: usize = 256;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        self.part(from as usize..to as usize).map(|stored| stored.fill(0xFF))
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        iter::zip(self.part(span(offset, bytes.len()))?, bytes).for_each(|(to, from)| *to = *from);
        Ok(())
    }
}
