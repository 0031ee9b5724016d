//! STM32F405, as on the Adafruit Feather and the Netduino Plus 2, with USART1 on PB6 and PB7.

#![no_std]
#![no_main]

use core::convert::Infallible;

use day21_firmware::{BAUD, Board, Buffers, Led, RamFlash, Shared, arch, clock, inbox, side_for};
use stm32f4xx_hal::pac::{CorePeripherals, Interrupt, Peripherals, USART1, interrupt};
use stm32f4xx_hal::serial::{Rx, Tx};
use stm32f4xx_hal::{nb, prelude::*, rcc::Config};

const CORE_HZ: u32 = 168_000_000;

static RECEIVER: Shared<Rx<USART1>> = Shared::empty();

day21_firmware::reset_with!(arch::reset);

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut BUFFERS: Buffers<18_432, { side_for(256) }> = Buffers::EMPTY;
    // QEMU cannot write this chip's flash, and erasing one of its large sectors takes seconds.
    static mut STORE: [u8; 40 * 1024] = [0; _];

    let (core, chip) = (CorePeripherals::take().unwrap(), Peripherals::take().unwrap());
    // The PLL runs from the internal oscillator, as the boards' crystals differ. QEMU has no clock
    // controller to wait for, and runs at full speed anyway.
    let has_clocks = chip.RCC.cr().read().hsirdy().bit_is_set();
    let clocks = if has_clocks { Config::hsi().sysclk(CORE_HZ.Hz()) } else { Config::hsi() };
    // A probe can read the log of a sleeping core only if another bus master has a clock.
    chip.RCC.ahb1enr().modify(|_, w| w.dma1en().set_bit());
    let mut rcc = chip.RCC.freeze(clocks);
    arch::start_systick(core.SYST, CORE_HZ / clock::TICK_HZ);
    let (b, c) = (chip.GPIOB.split(&mut rcc), chip.GPIOC.split(&mut rcc));

    let pins = (b.pb6, b.pb7.internal_pull_up(true));
    let (sender, mut receiver) = chip.USART1.serial(pins, BAUD.bps(), &mut rcc).unwrap().split();
    receiver.listen();
    RECEIVER.set(receiver);
    inbox::listen(|on| arch::set_enabled(Interrupt::USART1, on));

    Board {
        name: "stm32f405",
        serial: Sender(sender),
        flash: RamFlash(STORE),
        keeps_room_for_two: false,
        ram: BUFFERS.ram(),
        indicator: Led(c.pc1.into_push_pull_output()),
        button: c.pc7.into_pull_up_input(),
    }
    .run()
}

/// The HAL's own `Write` is of an older `embedded-io`.
struct Sender(Tx<USART1>);

impl embedded_io::ErrorType for Sender {
    type Error = Infallible;
}

impl embedded_io::Write for Sender {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        for &byte in bytes {
            nb::block!(self.0.write(byte)).ok(); // only receiving has errors
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        nb::block!(self.0.flush()).ok();
        Ok(())
    }
}

#[interrupt]
fn USART1() {
    inbox::fill_with(|| match RECEIVER.with(Rx::read)? {
        Err(nb::Error::WouldBlock) => None,
        received => Some(received),
    });
}

#[cortex_m_rt::exception]
fn SysTick() {
    clock::tick();
}
