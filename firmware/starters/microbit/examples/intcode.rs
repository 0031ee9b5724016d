//! Runs `program.txt` with the input 1, as day 9 asks, and logs its outputs.

#![no_std]
#![no_main]

use day21_core::intcode::{Vm, VmError};
use {defmt_rtt as _, nrf51_hal as _, panic_probe as _};

#[cortex_m_rt::entry]
fn main() -> ! {
    // It takes 10.4 KiB of the chip's 16, so it is loaded where it lies.
    static mut VM: Vm<1200> = Vm::new();

    match run(VM) {
        Ok(()) => defmt::info!("stopped after {} steps", VM.steps()),
        Err(error) => defmt::error!("stopped: {}", error),
    }
    loop {
        cortex_m::asm::wfi();
    }
}

fn run(vm: &mut Vm<1200>) -> Result<(), VmError> {
    vm.load_text(include_str!("program.txt"))?;
    vm.push(1)?;
    while let Some(value) = vm.next_output()? {
        defmt::info!("{}", value);
    }
    Ok(())
}
