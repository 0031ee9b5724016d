//! A NOR flash that enforces its rules, takes its time, and can lose power.

use std::{
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use embedded_storage::nor_flash::{
    ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash, check_erase, check_read, check_write,
};

/// A handle to one chip. Its content outlives any session that uses it.
#[derive(Clone)]
pub struct Flash<const PAGE: usize = 256, const WORD: usize = 1>(Arc<Mutex<Chip>>);

pub struct Chip {
    pub bytes: Vec<u8>,
    /// Erases and writes so far.
    pub operations: usize,
    /// The operation, counted from 0, that is left half done. All after it fail.
    pub fails_at: Option<usize>,
    /// Reads at this offset or later fail.
    pub unreadable_from: u32,
    /// How long operations have held up the processor since this was last taken.
    pub stall: Duration,
}

impl Flash {
    #[expect(clippy::new_without_default, reason = "only one of the geometries has it")]
    pub fn new() -> Self {
        Self::filled(1024, 0)
    }
}

impl<const PAGE: usize, const WORD: usize> Flash<PAGE, WORD> {
    pub fn filled(size: usize, fresh: u8) -> Self {
        let bytes = vec![fresh; size];
        Self(Arc::new(Mutex::new(Chip {
            bytes,
            operations: 0,
            fails_at: None,
            unreadable_from: u32::MAX,
            stall: Duration::ZERO,
        })))
    }

    pub fn chip(&self) -> MutexGuard<'_, Chip> {
        self.0.lock().unwrap()
    }
}

impl Chip {
    pub fn has_failed(&self) -> bool {
        self.fails_at.is_some_and(|at| self.operations > at)
    }

    fn change(&mut self, offset: u32, new: &[u8], time: Duration) -> Result<(), NorFlashErrorKind> {
        if self.has_failed() {
            return Err(NorFlashErrorKind::Other);
        }
        self.operations += 1;
        self.stall += time;
        let torn = self.has_failed();
        let mut rng = fastrand::Rng::with_seed(self.operations as u64);
        for (old, &new) in self.bytes[offset as usize..].iter_mut().zip(new) {
            if !torn || rng.bool() {
                *old = new;
            }
        }
        if torn { Err(NorFlashErrorKind::Other) } else { Ok(()) }
    }
}

impl<const PAGE: usize, const WORD: usize> ErrorType for Flash<PAGE, WORD> {
    type Error = NorFlashErrorKind;
}

impl<const PAGE: usize, const WORD: usize> ReadNorFlash for Flash<PAGE, WORD> {
    const READ_SIZE: usize = WORD;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        check_read(self, offset, bytes.len()).unwrap();
        if offset >= self.chip().unreadable_from {
            return Err(NorFlashErrorKind::Other);
        }
        bytes.copy_from_slice(&self.chip().bytes[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.chip().bytes.len()
    }
}

impl<const PAGE: usize, const WORD: usize> NorFlash for Flash<PAGE, WORD> {
    const WRITE_SIZE: usize = WORD;
    const ERASE_SIZE: usize = PAGE;

    /// At the micro:bit's 22 ms for each KiB.
    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        check_erase(self, from, to).unwrap();
        let time = Duration::from_millis(22) * (to - from) / 1024;
        self.chip().change(from, &vec![0xFF; (to - from) as usize], time)
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        check_write(self, offset, bytes.len()).unwrap();
        let mut chip = self.chip();
        let old = &chip.bytes[offset as usize..][..bytes.len()];
        assert!(old.iter().all(|&byte| byte == 0xFF), "a write at {offset} without an erase");
        chip.change(offset, bytes, Duration::from_micros(12 * bytes.len() as u64))
    }
}
