//! The flags that `run`, `debug` and `drive` share.

use std::ffi::{OsStr, OsString};

use clap::builder::RangedU64ValueParser;
use day21_core::intcode::Arithmetic;
use day21_tools::{
    intcode::{Input, Options},
    text::{Failure, Source},
};
use day21_vm::Vm;

pub const FOR_TEXT: &str = "to give the program text, add --ascii";
pub const FOR_BYTES: &str = "for data that is not text, give --bytes in place of --ascii";

/// How a program's inputs are read and its outputs written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Numbers,
    Text,
    Bytes,
}

#[derive(clap::Args)]
pub struct RunFlags {
    /// The inputs, such as 1,-2,3; without it they are read from standard input as needed
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    pub input: Option<OsString>,

    /// Input is text; outputs 0 to 255 are written as bytes, others as numbers
    #[arg(long, group = "format")]
    pub ascii: bool,

    /// As --ascii, but input is any bytes, and each reaches the program unchanged
    #[arg(long, group = "format")]
    bytes: bool,

    /// With --ascii or --bytes, plain numbers to give before any text, such as 1,-2,3
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true, requires = "format")]
    pub numbers: Option<String>,

    /// Patch a cell before the run (repeatable)
    #[arg(long, value_name = "ADDRESS=VALUE", value_parser = patch)]
    pub set: Vec<(u64, i64)>,

    /// Print a cell after the run (repeatable)
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    pub peek: Vec<u64>,

    #[command(flatten)]
    pub limits: LimitFlags,
}

#[derive(clap::Args)]
pub struct LimitFlags {
    /// Stop after this many instructions [default: no limit]
    #[arg(long, value_name = "N")]
    pub max_steps: Option<u64>,

    /// The most cells that the program may use [default: 30000000, under 350 MiB]
    #[arg(long, value_name = "CELLS")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=Options::MAX_MEMORY as u64))]
    pub max_memory: Option<usize>,

    /// Sums and products wrap around instead of faulting
    #[arg(long)]
    pub wrapping: bool,
}

impl RunFlags {
    pub fn format(&self) -> Format {
        match (self.ascii, self.bytes) {
            (true, _) => Format::Text,
            (_, true) => Format::Bytes,
            _ => Format::Numbers,
        }
    }

    pub fn options(&self) -> Result<Options, Failure> {
        let numbers = self.numbers.as_deref().map(|numbers| {
            Input::numbers(&Source::new("--numbers", numbers), "text goes in --input")
        });
        let input = self.input.as_deref().map(|input| self.read(input));
        Ok(Options {
            inputs: numbers.into_iter().chain(input).collect::<Result<_, _>>()?,
            patches: self.set.clone(),
            peeks: self.peek.clone(),
            ..self.limits.options()
        })
    }

    fn read(&self, input: &OsStr) -> Result<Input, Failure> {
        match (self.format(), input.to_str()) {
            (Format::Bytes, _) => Ok(Input::bytes(input.as_encoded_bytes())),
            (Format::Text, Some(text)) => Ok(Input::Text(text.into())),
            (Format::Text, None) => {
                Err(Failure::usage("--input is not UTF-8 text").with_help(FOR_BYTES))
            }
            (Format::Numbers, _) => {
                Input::numbers(&Source::new("--input", input.to_string_lossy()), FOR_TEXT)
            }
        }
    }
}

impl LimitFlags {
    pub fn options(&self) -> Options {
        Options {
            max_steps: self.max_steps,
            arithmetic: if self.wrapping { Arithmetic::Wrapping } else { Arithmetic::Checked },
            max_memory: Some(self.max_memory.unwrap_or(Vm::DEFAULT_MEMORY_LIMIT)),
            ..Options::default()
        }
    }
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
