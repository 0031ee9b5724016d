//! BBC micro:bit v1: an nRF51822, with its UART wired to the board's USB port.

#![no_std]
#![no_main]

mod nvmc;

use day21_firmware::{Board, Buffers, Led, Shared, arch, clock, inbox, side_for};
use embedded_hal::delay::DelayNs;
use embedded_io::WriteReady;
use nrf51_hal::gpio::{Level, p0};
use nrf51_hal::pac::{Interrupt, Peripherals, TIMER0, UART0, interrupt};
use nrf51_hal::timer::{Periodic, Timer};
use nrf51_hal::uart::{Baudrate, Parity, Pins, Uart};

static SERIAL: Shared<Uart<UART0>> = Shared::empty();
static TICKER: Shared<Timer<TIMER0, Periodic>> = Shared::empty();

day21_firmware::reset_with!(arch::reset);

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut BUFFERS: Buffers<2176, { side_for(12) }> = Buffers::EMPTY;

    let chip = Peripherals::take().unwrap();
    // The internal oscillator is not exact enough for a UART.
    nrf51_hal::Clocks::new(chip.CLOCK).enable_ext_hfosc();
    let pins = p0::Parts::new(chip.GPIO);
    let mut timer = Timer::one_shot(chip.TIMER0);

    let uart_pins = Pins {
        txd: pins.p0_24.into_push_pull_output(Level::High).degrade(),
        rxd: pins.p0_25.into_floating_input().degrade(),
        cts: None,
        rts: None,
    };
    let mut uart = Uart::new(chip.UART0, uart_pins, Parity::EXCLUDED, Baudrate::BAUD115200);
    // SAFETY: nothing else uses the UART yet.
    let registers = unsafe { &*UART0::ptr() };
    // The HAL gets ready to send by sending a zero. It does so too early for QEMU.
    timer.delay_ms(1);
    if uart.write_ready() != Ok(true) {
        registers.txd.reset();
    }
    registers.intenset.write(|w| w.rxdrdy().set());
    SERIAL.set(uart);
    inbox::listen(|on| arch::set_enabled(Interrupt::UART0, on));

    let mut ticker = timer.into_periodic();
    ticker.enable_interrupt();
    ticker.start(Timer::<TIMER0>::TICKS_PER_SECOND / clock::TICK_HZ);
    TICKER.set(ticker);
    arch::set_enabled(Interrupt::TIMER0, true);

    // The top left LED of the matrix, between row 1 and column 1.
    pins.p0_04.into_push_pull_output(Level::Low);
    Board {
        name: "microbit",
        serial: &SERIAL,
        flash: nvmc::Nvmc(chip.NVMC),
        keeps_room_for_two: true,
        ram: BUFFERS.ram(),
        indicator: Led(pins.p0_13.into_push_pull_output(Level::Low)),
        button: pins.p0_17.into_pullup_input(),
    }
    .run()
}

#[interrupt]
fn UART0() {
    // SAFETY: the HAL never looks at this register, whose bits are cleared by writing them back.
    unsafe {
        let errors = &(*UART0::ptr()).errorsrc;
        if let found @ 1.. = errors.read().bits() {
            errors.write(|w| w.bits(found));
            inbox::lose_bytes();
        }
    }
    SERIAL.with(inbox::fill_from);
}

#[interrupt]
fn TIMER0() {
    if TICKER.with(Timer::reset_if_finished) == Some(true) {
        clock::tick();
    }
}
