//! Panics and faults: logged, noted in RAM that a reset spares, and reported after that reset.
//!
//! A crashed program cannot trust its serial port, so the report is left to the fresh one.

use core::fmt::{self, Write};
use core::mem::MaybeUninit;
use core::panic::PanicInfo;

use cortex_m::peripheral::SCB;
use cortex_m_rt::{ExceptionFrame, exception};

use crate::stack;

/// Tells a note from what RAM holds at power-on.
const MAGIC: u32 = 0xDA21_DEAD;
/// Long enough on every board for a probe to read the log before the reset clears it.
const LAST_WORDS_CYCLES: u32 = 16_000_000;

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

fn crash(cause: fmt::Arguments) -> ! {
    cortex_m::interrupt::disable();
    let mut note = Note { magic: MAGIC, length: 0, text: [0; _] };
    note.write_fmt(cause).ok();
    // SAFETY: interrupts are off, and whatever was running never resumes.
    unsafe { (&raw mut NOTE).write_volatile(MaybeUninit::new(note)) };
    defmt::error!("crashed: {=[u8]:a}", note.text());
    cortex_m::asm::delay(LAST_WORDS_CYCLES);
    SCB::sys_reset()
}

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    let (path, line) = info.location().map_or(("", 0), |place| (place.file(), place.line()));
    let folders = path.bytes().rposition(|byte| b"/\\".contains(&byte)).map_or(0, |last| last + 1);
    let file = path.get(folders..).unwrap_or(path);
    crash(format_args!("panic at {file}:{line}"))
}

#[exception]
unsafe fn DefaultHandler(number: i16) -> ! {
    crash(format_args!("unexpected exception {}", u32::from((number + 16).cast_unsigned())))
}

/// Starts a new stack before anything is pushed, since the fault may be the old one overflowing.
#[unsafe(naked)]
#[unsafe(export_name = "HardFault")]
extern "C" fn hard_fault_entry() -> ! {
    core::arch::naked_asm!(
        "mov r0, sp",
        "ldr r1, =_stack_start",
        "mov sp, r1",
        "bl {handler}",
        handler = sym hard_fault,
    )
}

extern "C" fn hard_fault(frame: *const ExceptionFrame) -> ! {
    if !stack::bounds().contains(&frame.cast()) {
        crash(format_args!("stack overflow"));
    }
    // SAFETY: the processor pushed this frame, and it lies within the stack.
    let address = unsafe { (*frame).pc() };
    crash(format_args!("hard fault at {address:#x}"))
}
