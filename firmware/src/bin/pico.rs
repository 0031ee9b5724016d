//! Raspberry Pi Pico: an RP2040, which is its own USB serial port.

#![no_std]
#![no_main]

use day21_firmware::usb::{self, UsbSerial};
use day21_firmware::{Board, Buffers, Led, RamFlash, Shared, arch, clock, inbox, side_for};
use rp2040_hal::pac::{CorePeripherals, Interrupt, Peripherals, interrupt};
use rp2040_hal::{Clock, Sio, Watchdog, clocks::init_clocks_and_plls, gpio::Pins, usb::UsbBus};

const CRYSTAL_HZ: u32 = 12_000_000;
const USB_PRODUCT_ID: u16 = 0x000a;

/// The second stage of booting, which sets up the Pico's flash chip.
#[unsafe(link_section = ".boot2")]
#[unsafe(no_mangle)]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

static SERIAL: Shared<UsbSerial<UsbBus>> = Shared::empty();

// The processor's own reset would leave USB as it was.
day21_firmware::reset_with!(rp2040_hal::reset);

#[rp2040_hal::entry]
fn main() -> ! {
    static mut BUFFERS: Buffers<36_864, { side_for(768) }> = Buffers::EMPTY;
    // The emulator cannot write flash.
    static mut STORE: [u8; 84 * 1024] = [0; _];
    static mut USB: usb::Storage<UsbBus> = None;

    // The chip has no unique number, but its flash has.
    let mut unique = [0; 8];
    // SAFETY: nothing else reads the flash, as no interrupt, DMA or second core has been started.
    unsafe { rp2040_flash::flash::flash_unique_id(&mut unique, true) };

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
    arch::start_systick(core.SYST, clocks.system_clock.freq().to_Hz() / clock::TICK_HZ);
    let gpio = Sio::new(chip.SIO).gpio_bank0;
    let pins = Pins::new(chip.IO_BANK0, chip.PADS_BANK0, gpio, &mut resets);

    let bus =
        UsbBus::new(chip.USBCTRL_REGS, chip.USBCTRL_DPRAM, clocks.usb_clock, true, &mut resets);
    SERIAL.set(UsbSerial::new(USB, bus, USB_PRODUCT_ID, u64::from_be_bytes(unique)));
    inbox::listen(|on| arch::set_enabled(Interrupt::USBCTRL_IRQ, on));

    Board {
        name: "pico",
        serial: &SERIAL,
        flash: RamFlash(STORE),
        keeps_room_for_two: false,
        ram: BUFFERS.ram(),
        indicator: Led(pins.gpio25.into_push_pull_output()),
        button: pins.gpio14.into_pull_up_input(), // the HAL's fix for erratum E5 borrows GP15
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
