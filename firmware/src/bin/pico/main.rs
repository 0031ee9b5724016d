//! Raspberry Pi Pico: an RP2040, which is its own USB serial port.

#![no_std]
#![no_main]

mod usb;

use cortex_m::peripheral::NVIC;
use day21_firmware::{Board, Buffers, Led, Shared, clock, flash::RamFlash, side_for};
use rp2040_hal::pac::{CorePeripherals, Interrupt, Peripherals, interrupt};
use rp2040_hal::{Clock, Sio, Watchdog, clocks::init_clocks_and_plls, gpio::Pins, usb::UsbBus};
use usb_device::bus::UsbBusAllocator;

use crate::usb::UsbSerial;

const CRYSTAL_HZ: u32 = 12_000_000;

/// The second stage of booting, which sets up the Pico's flash chip.
#[unsafe(link_section = ".boot2")]
#[unsafe(no_mangle)]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

static SERIAL: Shared<UsbSerial> = Shared::empty();

#[rp2040_hal::entry]
fn main() -> ! {
    static mut BUFFERS: Buffers<36_864, { side_for(768) }> = Buffers::EMPTY;
    // Writing the flash takes the boot ROM, which rp2040js does not have.
    static mut STORE: [u8; 84 * 1024] = [0; _];
    static mut BUS: Option<UsbBusAllocator<UsbBus>> = None;

    let (core, chip) = (CorePeripherals::take().unwrap(), Peripherals::take().unwrap());
    let (mut resets, mut watchdog) = (chip.RESETS, Watchdog::new(chip.WATCHDOG));
    let clocks = init_clocks_and_plls(
        CRYSTAL_HZ,
        chip.XOSC,
        chip.CLOCKS,
        chip.PLL_SYS,
        chip.PLL_USB,
        &mut resets,
        &mut watchdog,
    )
    .unwrap();
    clock::start_systick(core.SYST, clocks.system_clock.freq().to_Hz());
    let gpio = Sio::new(chip.SIO).gpio_bank0;
    let pins = Pins::new(chip.IO_BANK0, chip.PADS_BANK0, gpio, &mut resets);

    let bus =
        UsbBus::new(chip.USBCTRL_REGS, chip.USBCTRL_DPRAM, clocks.usb_clock, true, &mut resets);
    SERIAL.set(UsbSerial::new(BUS.insert(UsbBusAllocator::new(bus))));
    // SAFETY: no critical section is open.
    unsafe { NVIC::unmask(Interrupt::USBCTRL_IRQ) };

    Board {
        name: "pico",
        serial: &SERIAL,
        flash: RamFlash(STORE),
        ram: BUFFERS.ram(),
        indicator: Led(pins.gpio25.into_push_pull_output()),
        button: pins.gpio15.into_pull_up_input(),
    }
    .run()
}

#[interrupt]
fn USBCTRL_IRQ() {
    SERIAL.with(UsbSerial::poll);
}

#[cortex_m_rt::exception]
fn SysTick() {
    clock::tick();
}
