//! A driver for the nRF51's flash, which its HAL lacks.

use day21_firmware::flash;
use embedded_storage::nor_flash::{
    ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash, check_erase, check_read, check_write,
};
use nrf51_hal::pac::{NVMC, nvmc::config::WEN_A as Mode};

/// The flash controller, confined to the memory map's `STORE`.
pub struct Nvmc(pub NVMC);

impl Nvmc {
    fn set_mode(&self, mode: Mode) {
        self.0.config.write(|w| w.wen().variant(mode));
        self.wait();
    }

    fn wait(&self) {
        while self.0.ready.read().ready().is_busy() {}
    }
}

fn address(offset: u32) -> *mut u8 {
    flash::store().cast::<u8>().wrapping_add(offset as usize)
}

impl ErrorType for Nvmc {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Nvmc {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        check_read(self, offset, bytes.len())?;
        for (byte, offset) in bytes.iter_mut().zip(offset..) {
            // SAFETY: the address was checked to lie in the store.
            *byte = unsafe { address(offset).read_volatile() };
        }
        Ok(())
    }

    fn capacity(&self) -> usize {
        flash::store().len()
    }
}

impl NorFlash for Nvmc {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 1024;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        check_erase(self, from, to)?;
        self.set_mode(Mode::EEN);
        for page in (from..to).step_by(Self::ERASE_SIZE) {
            // SAFETY: the page was checked to lie in the store, which holds no code.
            self.0.erasepage().write(|w| unsafe { w.bits(address(page) as u32) });
            self.wait();
        }
        self.set_mode(Mode::REN);
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        check_write(self, offset, bytes.len())?;
        self.set_mode(Mode::WEN);
        for (&word, offset) in bytes.as_chunks().0.iter().zip((offset..).step_by(4)) {
            #[expect(clippy::cast_ptr_alignment, reason = "`check_write` checks it")]
            let target = address(offset).cast::<u32>();
            // SAFETY: the address was checked to be aligned and to lie in the store.
            unsafe { target.write_volatile(u32::from_ne_bytes(word)) };
            self.wait();
        }
        self.set_mode(Mode::REN);
        Ok(())
    }
}
