//! ESP32-C3, whose USB-Serial-JTAG controller is both its serial port and its probe.

#![no_std]
#![no_main]

use core::convert::Infallible;

use day21_firmware::{Board, Buffers, Led, RamFlash, Shared, clock, inbox, side_for};
use esp_hal::gpio::{Input, InputConfig, Level, Output, OutputConfig, Pull};
use esp_hal::peripherals::SYSTEM;
use esp_hal::timer::{PeriodicTimer, timg::TimerGroup};
use esp_hal::usb::usb_serial_jtag::{UsbSerialJtag, UsbSerialJtagRx, UsbSerialJtagTx};
use esp_hal::{Blocking, Config, clock::CpuClock, handler, time::Rate};

static RECEIVER: Shared<UsbSerialJtagRx<Blocking>> = Shared::empty();
static TICKER: Shared<PeriodicTimer<Blocking>> = Shared::empty();

// Espressif's boot loader starts only a program that describes itself.
esp_bootloader_esp_idf::esp_app_desc!();
day21_firmware::reset_with!(esp_hal::system::software_reset);

#[esp_hal::main]
fn main() -> ! {
    static mut MEMORY: (Buffers<36_864, { side_for(768) }>, [u8; 84 * 1024]) =
        (Buffers::EMPTY, [0; _]);
    // SAFETY: `main` runs once.
    let (buffers, store) = unsafe { (&raw mut MEMORY).as_mut_unchecked() };

    let chip = esp_hal::init(Config::default().with_cpu_clock(CpuClock::max()));
    // A probe can read the log of a sleeping core only if that keeps its clock.
    SYSTEM::regs().cpu_per_conf().modify(|_, w| w.cpu_wait_mode_force_on().set_bit());

    let mut port = UsbSerialJtag::new(chip.USB_DEVICE);
    port.set_interrupt_handler(receive);
    let (receiver, sender) = port.split();
    RECEIVER.set(receiver);
    RECEIVER.with(UsbSerialJtagRx::listen_rx_packet_recv_interrupt);

    let mut ticker = PeriodicTimer::new(TimerGroup::new(chip.TIMG0).timer0);
    ticker.set_interrupt_handler(tick);
    ticker.start(Rate::from_hz(clock::TICK_HZ).as_duration()).unwrap();
    TICKER.set(ticker);
    TICKER.with(PeriodicTimer::listen);

    Board {
        name: "esp32c3",
        serial: Sender(sender),
        flash: RamFlash(store),
        keeps_room_for_two: false,
        ram: buffers.ram(),
        indicator: Led(Output::new(chip.GPIO7, Level::Low, OutputConfig::default())),
        button: Input::new(chip.GPIO9, InputConfig::default().with_pull(Pull::Up)),
    }
    .run()
}

/// Waits until a terminal has taken each packet, so the text stream waits for its first reader.
struct Sender(UsbSerialJtagTx<'static, Blocking>);

impl embedded_io::ErrorType for Sender {
    type Error = Infallible;
}

impl embedded_io::Write for Sender {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        // A desktop holds a full packet back, in wait for the rest of the transfer.
        const SHORT_PACKET: usize = 63;
        let packet = &bytes[..bytes.len().min(SHORT_PACKET)];
        // The boot loader's last words may still fill the buffer.
        self.0.flush_tx()?;
        self.0.write(packet).map(|()| packet.len())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        self.0.flush_tx()
    }
}

#[handler]
fn receive() {
    RECEIVER.with(UsbSerialJtagRx::reset_rx_packet_recv_interrupt);
    fetch();
}

fn fetch() {
    inbox::fill_with(|| RECEIVER.with(|port| port.read_byte().ok())?.map(Ok::<_, Infallible>));
}

#[handler]
fn tick() {
    TICKER.with(PeriodicTimer::clear_interrupt);
    clock::tick();
    // A packet interrupts only once, and a full inbox may have left some of it behind.
    fetch();
}
