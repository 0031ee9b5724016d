//! BBC micro:bit v2: an nRF52833, with its UART wired to the board's USB port.

#![no_std]
#![no_main]

use day21_firmware::{Board, Buffers, Indicator, Shared, Status, side_for};
use day21_firmware::{arch, clock, flash, inbox};
use microbit::display::nonblocking::{BitImage, Display};
use microbit::hal::timer::{Periodic, Timer};
use microbit::hal::uarte::{Baudrate, Parity, Uarte, UarteRx};
use microbit::hal::{Clocks, nvmc::Nvmc};
use microbit::pac::{Interrupt, TIMER0, TIMER1, UARTE0, interrupt};

static RECEIVER: Shared<UarteRx<UARTE0>> = Shared::empty();
static TICKER: Shared<Timer<TIMER0, Periodic>> = Shared::empty();
static DISPLAY: Shared<Display<TIMER1>> = Shared::empty();

day21_firmware::reset_with!(arch::reset);

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut BUFFERS: Buffers<26_624, { side_for(512) }> = Buffers::EMPTY;
    // The UART's DMA reaches only RAM. The HAL's sender panics unless each write fills its buffer,
    // and its receiver reports only a full one, so both are a single byte.
    static mut SENDING: [u8; 1] = [0];
    static mut RECEIVING: [u8; 1] = [0];

    let board = microbit::Board::take().unwrap();
    // The internal oscillator is not exact enough for a UART.
    Clocks::new(board.CLOCK).enable_ext_hfosc();
    // Without the cache, each fetch from flash waits for it.
    board.NVMC.icachecnf.write(|w| w.cacheen().enabled());

    board.UARTE0.intenset.write(|w| w.endrx().set());
    let uart = Uarte::new(board.UARTE0, board.uart.into(), Parity::EXCLUDED, Baudrate::BAUD115200);
    let (sender, receiver) = uart.split(SENDING, RECEIVING).unwrap();
    RECEIVER.set(receiver);
    // The handler runs at once and starts the first transfer, as each of its runs does the next.
    inbox::listen(|on| arch::set_enabled(Interrupt::UARTE0_UART0, on));

    // SysTick would stop whenever this chip sleeps.
    let mut ticker = Timer::periodic(board.TIMER0);
    ticker.enable_interrupt();
    ticker.start(Timer::<TIMER0>::TICKS_PER_SECOND / clock::TICK_HZ);
    TICKER.set(ticker);
    DISPLAY.set(Display::new(board.TIMER1, board.display_pins));
    arch::set_enabled(Interrupt::TIMER0, true);
    arch::set_enabled(Interrupt::TIMER1, true);

    // SAFETY: the store is whole pages of flash, which nothing else refers to.
    let store = unsafe { &mut *flash::store() };
    Board {
        name: "microbit-v2",
        serial: sender,
        flash: Nvmc::new(board.NVMC, store),
        keeps_room_for_two: false,
        ram: BUFFERS.ram(),
        indicator: Matrix::default(),
        button: board.buttons.button_a, // the board has its own pull-up
    }
    .run()
}

/// Shows a dot when idle. At work it lights one more LED for each beat, and starts over when full.
#[derive(Default)]
struct Matrix {
    lit: usize,
}

impl Indicator for Matrix {
    fn show(&mut self, status: Status) {
        let mut image = [[0; 5]; 5];
        let leds = image.as_flattened_mut();
        if status == Status::Idle {
            self.lit = 0;
            leds[leds.len() / 2] = 1;
        } else {
            self.lit = self.lit % leds.len() + 1;
            leds[..self.lit].fill(1);
        }
        DISPLAY.with(|display| display.show(&BitImage::new(&image)));
    }
}

#[interrupt]
fn UARTE0_UART0() {
    // SAFETY: the HAL only reads this register, whose bits are cleared by writing them back.
    unsafe {
        let errors = &(*UARTE0::ptr()).errorsrc;
        if let found @ 1.. = errors.read().bits() {
            errors.write(|w| w.bits(found));
            inbox::lose_bytes();
        }
    }
    RECEIVER.with(inbox::fill_from);
}

#[interrupt]
fn TIMER0() {
    if TICKER.with(Timer::reset_if_finished) == Some(true) {
        clock::tick();
    }
}

#[interrupt]
fn TIMER1() {
    DISPLAY.with(Display::handle_display_event);
}
