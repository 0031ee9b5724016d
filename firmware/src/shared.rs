//! A peripheral that both the main loop and an interrupt use.

use core::cell::RefCell;

use critical_section::Mutex;
use embedded_io::{ErrorKind, ErrorType, Write, WriteReady};

/// A slot for a `static`, which `main` fills and an interrupt handler borrows from.
pub struct Shared<T>(Mutex<RefCell<Option<T>>>);

impl<T> Shared<T> {
    /// An empty slot.
    pub const fn empty() -> Self {
        Self(Mutex::new(RefCell::new(None)))
    }

    /// Fills the slot.
    pub fn set(&self, value: T) {
        critical_section::with(|cs| *self.0.borrow_ref_mut(cs) = Some(value));
    }

    /// Lends out the value, if there is one, with interrupts masked.
    pub fn with<R>(&self, action: impl FnOnce(&mut T) -> R) -> Option<R> {
        critical_section::with(|cs| self.0.borrow_ref_mut(cs).as_mut().map(action))
    }
}

impl<T: WriteReady> Shared<T> {
    /// Waits for the port with interrupts enabled, so that bytes are received meanwhile.
    fn when_ready<R>(
        &self,
        action: impl Fn(&mut T) -> Result<R, T::Error>,
    ) -> Result<R, ErrorKind> {
        loop {
            match self.with(|port| port.write_ready()?.then(|| action(port)).transpose()) {
                Some(Ok(Some(result))) => return Ok(result),
                Some(Ok(None)) => {}
                Some(Err(error)) => return Err(embedded_io::Error::kind(&error)),
                None => return Err(ErrorKind::NotConnected),
            }
        }
    }
}

impl<T> ErrorType for &Shared<T> {
    type Error = ErrorKind;
}

impl<T: Write + WriteReady> Write for &Shared<T> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        self.when_ready(|port| port.write(bytes))
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        self.when_ready(T::flush)
    }
}
