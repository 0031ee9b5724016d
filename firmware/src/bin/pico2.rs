//! Raspberry Pi Pico 2: an RP2350 on one of its Cortex-M33s, which is its own USB serial port.

#![no_std]
#![no_main]

use day21_firmware::usb::{self, UsbSerial};
use day21_firmware::{Board, Buffers, Led, RamFlash, Shared, arch, clock, inbox, side_for};
use rp235x_hal::pac::{Interrupt, Peripherals, interrupt};
use rp235x_hal::{Clock, Sio, Watchdog, clocks::init_clocks_and_plls, gpio::Pins, usb::UsbBus};
use rp235x_hal::{block::ImageDef, rom_data::sys_info_api::chip_info};

const CRYSTAL_HZ: u32 = 12_000_000;
const USB_PRODUCT_ID: u16 = 0x0009;

/// What the boot ROM knows a program by.
#[unsafe(link_section = ".image_def")]
#[used]
static IMAGE_DEF: ImageDef = ImageDef::secure_exe();

static SERIAL: Shared<UsbSerial<UsbBus>> = Shared::empty();

// The processor's own reset would leave USB as it was.
day21_firmware::reset_with!(rp235x_hal::reset);

#[rp235x_hal::entry]
fn main() -> ! {
    static mut BUFFERS: Buffers<73_728, { side_for(1536) }> = Buffers::EMPTY;
    // The emulator cannot write flash.
    static mut STORE: [u8; 176 * 1024] = [0; _];
    static mut USB: usb::Storage<UsbBus> = None;

    let (core, chip) = (cortex_m::Peripherals::take().unwrap(), Peripherals::take().unwrap());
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

    let info = chip_info().ok().flatten();
    let unique = info.map_or(0, |info| u64::from(info.wafer_id) << 32 | u64::from(info.device_id));
    let bus = UsbBus::new(chip.USB, chip.USB_DPRAM, clocks.usb_clock, true, &mut resets);
    SERIAL.set(UsbSerial::new(USB, bus, USB_PRODUCT_ID, unique));
    inbox::listen(|on| arch::set_enabled(Interrupt::USBCTRL_IRQ, on));

    Board {
        name: "pico2",
        serial: &SERIAL,
        flash: RamFlash(STORE),
        keeps_room_for_two: false,
        ram: BUFFERS.ram(),
        indicator: Led(pins.gpio25.into_push_pull_output()),
        button: pins.gpio14.into_pull_up_input(),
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
