//! Panics and faults: logged, noted in RAM that a reset spares, and reported after that reset.
//!
//! A crashed program cannot trust its serial port, so the report is left to the fresh one.

use core::fmt::{self, Write};
use core::mem::MaybeUninit;
use core::panic::PanicInfo;

/// Tells a note from what RAM holds at power-on.
const MAGIC: u32 = 0xDA21_DEAD;
/// Turns of a loop: long enough on every board for a probe to read the log before the reset clears it.
const CRASH_REPORT_DELAY: u32 = 3_000_000;

/// Names the function that resets the whole chip after a crash. Each board does so once.
#[macro_export]
macro_rules! reset_with {
    ($reset:path) => {
        #[unsafe(no_mangle)]
        fn day21_reset() -> ! {
            $reset()
        }
    };
}

unsafe extern "Rust" {
    safe fn day21_reset() -> !;
}

/// The cause of a crash, as ASCII that is cut to fit.
#[derive(Clone, Copy)]
pub struct Note {
    magic: u32,
    length: usize,
    text: [u8; 40],
}

#[unsafe(link_section = ".uninit.NOTE")]
static mut NOTE: MaybeUninit<Note> = MaybeUninit::uninit();

impl Note {
    /// The note that a crash left just before this boot, if one did.
    pub fn take() -> Option<Self> {
        let slot = (&raw mut NOTE).cast::<Self>();
        // SAFETY: RAM holds some bits, and all are valid for `Note`. The only other user, `crash`,
        // never returns here.
        let note = unsafe {
            let note = slot.read_volatile();
            (&raw mut (*slot).magic).write_volatile(0);
            note
        };
        (note.magic == MAGIC).then_some(note)
    }

    pub fn text(&self) -> &[u8] {
        self.text.get(..self.length).unwrap_or_default()
    }
}

impl Write for Note {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for (slot, byte) in self.text.iter_mut().skip(self.length).zip(text.bytes()) {
            *slot = byte;
            self.length += 1;
        }
        Ok(())
    }
}

/// Logs and notes the cause, and resets.
pub fn crash(cause: fmt::Arguments) -> ! {
    // SAFETY: the critical section is never left.
    unsafe { critical_section::acquire() };
    let mut note = Note { magic: MAGIC, length: 0, text: [0; _] };
    note.write_fmt(cause).ok();
    // SAFETY: interrupts are off, and whatever was running never resumes.
    unsafe { (&raw mut NOTE).write_volatile(MaybeUninit::new(note)) };
    defmt::error!("crashed: {=[u8]:a}", note.text());
    for spin in 0..CRASH_REPORT_DELAY {
        core::hint::black_box(spin);
    }
    day21_reset()
}

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    let (path, line) = info.location().map_or(("", 0), |place| (place.file(), place.line()));
    let folders = path.bytes().rposition(|byte| b"/\\".contains(&byte)).map_or(0, |last| last + 1);
    let file = path.get(folders..).unwrap_or(path);
    crash(format_args!("panic at {file}:{line}"))
}
