//! A day21 board as an Embassy task, on a micro:bit v2: the demo, the console and `day21 --port`.

#![no_std]
#![no_main]

use day21_link::{Buffers, RamFlash, Session};
use embassy_nrf::buffered_uarte::{BufferedUarte, InterruptHandler};
use embassy_nrf::config::{Config, HfclkSource};
use embassy_nrf::{bind_interrupts, peripherals::UARTE0, uarte};
use embassy_time::Instant;
use {defmt_rtt as _, panic_probe as _};

bind_interrupts!(struct Interrupts { UARTE0 => InterruptHandler<UARTE0>; });

#[embassy_executor::main]
async fn main(_spawner: embassy_executor::Spawner) {
    // The internal oscillator is not exact enough for a UART.
    let mut config = Config::default();
    config.hfclk_source = HfclkSource::ExternalXtal;
    let chip = embassy_nrf::init(config);

    let (mut received, mut sending) = ([0; 512], [0; 256]);
    let uart = BufferedUarte::new(
        chip.UARTE0,
        chip.TIMER0,
        chip.PPI_CH0,
        chip.PPI_CH1,
        chip.PPI_GROUP0,
        chip.P1_08, // from the board's USB port
        chip.P0_06, // to it
        Interrupts,
        uarte::Config::default(), // 115200 baud
        &mut received,
        &mut sending,
    );
    let (mut receiver, mut sender) = uart.split();

    let (mut store, mut buffers) = ([0; 16 * 1024], Buffers::<6144>::EMPTY);
    let mut session = Session::new("embassy", RamFlash(&mut store), buffers.ram());
    session.serve_async(&mut receiver, &mut sender, || Instant::now().as_millis() as u32).await;
}
