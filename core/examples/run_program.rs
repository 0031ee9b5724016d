//! Runs Intcode text in 320 bytes of memory. Only `main` uses `std`.

#![no_std]

extern crate std;

use day21_core::intcode::{self, CompactMemory, Machine, Memory, Stop};

/// Squares its input. A large square needs more than 32 bits, and is still exact.
const PROGRAM: &str = "3,9, 2,9,9,9, 4,9, 99";

#[derive(Debug)]
enum Error {
    NotIntcode,
    TooBig,
    Faulted,
    NoAnswer,
}

fn first_output(text: &str, input: i64) -> Result<i64, Error> {
    let (mut cells, mut side) = ([0; 64], [0; CompactMemory::side_storage_for(3)]);
    let mut machine = Machine::new(CompactMemory::new(&mut cells, &mut side));
    for (address, cell) in (0..).zip(intcode::parse(text)) {
        let cell = cell.or(Err(Error::NotIntcode))?;
        machine.memory_mut().write(address, cell).or(Err(Error::TooBig))?;
    }
    let mut fuel = 10_000;
    loop {
        match machine.run(&mut fuel).or(Err(Error::Faulted))? {
            Stop::NeedsInput => machine.set_input(input),
            Stop::Output(value) => return Ok(value),
            Stop::Halted | Stop::OutOfFuel => return Err(Error::NoAnswer),
        }
    }
}

fn main() {
    std::println!("{:?}", first_output(PROGRAM, 3_000_000_000));
}
