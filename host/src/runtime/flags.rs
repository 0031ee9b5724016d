//! The flags that `run` and `debug` share.

use clap::builder::RangedU64ValueParser;
use day21_core::intcode::{Arithmetic, Machine, Memory};

use super::Storage;
use crate::failure::{Exit, Failure};

#[derive(clap::Args)]
pub struct RunFlags {
    /// The inputs, such as 1,-2,3; without it they are read from standard input as needed
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    pub input: Option<String>,

    /// Input is text; outputs 0 to 255 are written as bytes, others as numbers
    #[arg(long)]
    pub ascii: bool,

    /// Patch a cell before the run (repeatable)
    #[arg(long, value_name = "ADDRESS=VALUE", value_parser = patch)]
    pub set: Vec<(u64, i64)>,

    /// Print a cell after the run (repeatable)
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    pub peek: Vec<u64>,

    /// Stop after this many instructions [default: no limit]
    #[arg(long, value_name = "N")]
    pub max_steps: Option<u64>,

    /// The most cells that the program may use [default: 30000000, about 256 MiB]
    #[arg(long, value_name = "CELLS")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=Storage::MAX_CELLS as u64))]
    pub max_memory: Option<usize>,

    /// Sums and products wrap around instead of faulting
    #[arg(long)]
    pub wrapping: bool,
}

impl RunFlags {
    pub fn memory_cells(&self) -> usize {
        self.max_memory.unwrap_or(Storage::DEFAULT_CELLS)
    }

    pub fn arithmetic(&self) -> Arithmetic {
        if self.wrapping { Arithmetic::Wrapping } else { Arithmetic::Checked }
    }

    /// Loads the program and its patches, ready to run.
    pub fn load(&self, machine: &mut Machine<impl Memory>, program: &[i64]) -> Result<(), Failure> {
        machine.set_arithmetic(self.arithmetic());
        let loaded = machine.load(program.iter().copied()).and_then(|()| {
            self.set.iter().try_for_each(|&(at, value)| machine.memory_mut().write(at, value))
        });
        loaded.map_err(|_| {
            let (cells, limit) = (program.len(), self.memory_cells());
            let message = format!("{cells} cells of program exceed the memory limit of {limit}");
            Failure::new(Exit::Fault, "memory_limit", message).with_help("raise --max-memory")
        })
    }
}

/// The program was still running at `address` after `limit` steps.
pub fn step_limit(limit: u64, address: u64) -> Failure {
    let message = format!("instruction at address {address}: reached the limit of {limit} steps");
    Failure::new(Exit::Fault, "step_limit", message).with_detail("address", address)
}

/// The instruction at `address` asked for an input after the last one.
pub fn input_exhausted(address: u64) -> Failure {
    let message = format!("instruction at address {address}: needs an input, but none is left");
    Failure::new(Exit::Fault, "input_exhausted", message).with_detail("address", address)
}

fn address(text: &str) -> Result<u64, String> {
    let address = text.trim().parse::<i64>().ok().and_then(|n| u64::try_from(n).ok());
    address.ok_or_else(|| format!("expected an address from 0 to {}", i64::MAX))
}

fn patch(text: &str) -> Result<(u64, i64), String> {
    let (at, value) = text.split_once('=').ok_or("expected ADDRESS=VALUE, such as 1=12")?;
    let value = value.trim().parse().or(Err("expected a 64-bit whole number after `=`"))?;
    Ok((address(at)?, value))
}
