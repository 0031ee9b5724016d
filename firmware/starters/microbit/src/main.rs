//! Solves both puzzles on a micro:bit v1, logs the answers, and lights an LED.

#![no_std]
#![no_main]

use day21_core::{combat, spring};
use nrf51_hal::gpio::{Level, p0};
use {defmt_rtt as _, panic_probe as _};

// For your own input, put `include_str!("droid.txt")` here, and your boss below.
static DROID: &str = spring::BUILT_IN_DROID_TEXT;
static BOSS: &str = "Hit Points: 109\nDamage: 8\nArmor: 2";

#[cortex_m_rt::entry]
fn main() -> ! {
    match BOSS.parse() {
        Ok(boss) => defmt::info!("{}", combat::solve(boss)),
        Err(error) => defmt::error!("the boss: {}", error),
    }
    match spring::solve(DROID) {
        Ok(answers) => defmt::info!("{}", answers),
        Err(error) => defmt::error!("the droid: {}", error),
    }

    // The top left LED lies between row 1 and column 1.
    let pins = p0::Parts::new(nrf51_hal::pac::Peripherals::take().unwrap().GPIO);
    pins.p0_04.into_push_pull_output(Level::Low);
    pins.p0_13.into_push_pull_output(Level::High);
    loop {
        cortex_m::asm::wfi();
    }
}
