//! QEMU's `virt` machine, which stands in for the ESP32-C3: no emulator here has that chip. It runs
//! the same shared code on the same instruction set, with the same sizes.

#![no_std]
#![no_main]

use core::convert::Infallible;

use day21_firmware::{Board, Buffers, Indicator, RamFlash, Status, clock, inbox, side_for};
use riscv::interrupt::Interrupt;
use riscv::register::{Permission, Range, mie, pmpaddr0, pmpcfg0, time};

/// A device's register, by its address.
struct Register<T>(*mut T);

const POWER: Register<u32> = Register(0x0010_0000 as _);
const TIMER_COMPARE: Register<u64> = Register(0x0200_4000 as _);
const PLIC_UART_PRIORITY: Register<u32> = Register(0x0C00_0028 as _);
const PLIC_ENABLE: Register<u32> = Register(0x0C00_2000 as _);
const PLIC_CLAIM: Register<u32> = Register(0x0C20_0004 as _);
const UART_DATA: Register<u8> = Register(0x1000_0000 as _);
const UART_INTERRUPTS: Register<u8> = Register(0x1000_0001 as _);
const UART_STATUS: Register<u8> = Register(0x1000_0005 as _);

const CODE_START: usize = 0x8000_0000;
const CODE_BYTES: usize = 256 * 1024;
const TIMER_HZ: u32 = 10_000_000;
const UART_SOURCE: u32 = 10;
const UART_HAS_BYTE: u8 = 1 << 0;
const UART_HAS_ROOM: u8 = 1 << 5;

day21_firmware::reset_with!(reset);

/// Where `riscv-rt` starts the program.
#[riscv_rt::entry]
fn main() -> ! {
    static mut MEMORY: (Buffers<36_864, { side_for(768) }>, [u8; 84 * 1024]) =
        (Buffers::EMPTY, [0; _]);
    // SAFETY: `main` runs once.
    let (buffers, store) = unsafe { (&raw mut MEMORY).as_mut_unchecked() };

    PLIC_UART_PRIORITY.write(1);
    PLIC_ENABLE.write(1 << UART_SOURCE);
    inbox::listen(|on| UART_INTERRUPTS.write(on.into()));
    // SAFETY: nothing writes to the code, and no critical section is open.
    unsafe {
        // An overflowing stack runs into the code, and traps if that is read-only.
        pmpaddr0::write((CODE_START + CODE_BYTES / 2 - 1) >> 2);
        pmpcfg0::set_pmp(0, Range::NAPOT, Permission::RX, true);
        mie::set_mext();
        mie::set_mtimer();
        riscv::interrupt::enable();
    }

    Board {
        name: "riscv-virt",
        serial: Uart,
        flash: RamFlash(store),
        keeps_room_for_two: false,
        ram: buffers.ram(),
        indicator: Absent,
        button: Absent,
    }
    .run()
}

fn reset() -> ! {
    const RESET: u32 = 0x7777;
    loop {
        POWER.write(RESET);
    }
}

#[riscv_rt::core_interrupt(Interrupt::MachineExternal)]
fn receive() {
    let source = PLIC_CLAIM.read();
    let has_byte = || UART_STATUS.read() & UART_HAS_BYTE != 0;
    inbox::fill_with(|| has_byte().then(|| Ok::<_, Infallible>(UART_DATA.read())));
    PLIC_CLAIM.write(source);
}

#[riscv_rt::core_interrupt(Interrupt::MachineTimer)]
fn tick() {
    TIMER_COMPARE.write(time::read64() + u64::from(TIMER_HZ / clock::TICK_HZ));
    clock::tick();
}

impl<T> Register<T> {
    fn read(self) -> T {
        // SAFETY: each `Register` is one that the machine has.
        unsafe { self.0.read_volatile() }
    }

    fn write(self, value: T) {
        // SAFETY: as for `read`.
        unsafe { self.0.write_volatile(value) }
    }
}

struct Uart;

impl embedded_io::ErrorType for Uart {
    type Error = Infallible;
}

impl embedded_io::Write for Uart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        for &byte in bytes {
            self.flush()?;
            UART_DATA.write(byte);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        while UART_STATUS.read() & UART_HAS_ROOM == 0 {}
        Ok(())
    }
}

/// The machine has no pins.
struct Absent;

impl Indicator for Absent {
    fn show(&mut self, _: Status) {}
}

impl embedded_hal::digital::ErrorType for Absent {
    type Error = Infallible;
}

impl embedded_hal::digital::InputPin for Absent {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(true)
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        Ok(false)
    }
}
