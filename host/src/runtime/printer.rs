//! A running program's outputs, and the figures that follow them.

use std::io;

use serde_json::{Map, Value};

use crate::output::Output;

pub struct Printer {
    ascii: bool,
    at_line_start: bool,
    /// Reused for each number, since a program may print millions.
    digits: Vec<u8>,
}

impl Printer {
    pub fn start(ascii: bool, out: &mut Output) -> io::Result<Self> {
        out.list("outputs")?;
        Ok(Self { ascii, at_line_start: true, digits: Vec::new() })
    }

    pub fn output(&mut self, value: i64, out: &mut Output) -> io::Result<()> {
        match u8::try_from(value) {
            _ if out.is_json() => out.item(&value),
            Ok(byte) if self.ascii => {
                self.at_line_start = byte == b'\n';
                out.raw(&[byte])
            }
            _ => self.number(value, out),
        }
    }

    /// Reports the steps taken and the `(address, value)` of each `--peek`.
    pub fn finish(mut self, steps: u64, peeks: &[(u64, i64)], out: &mut Output) -> io::Result<()> {
        out.field("steps", &steps)?;
        let entries = peeks.iter().map(|&(address, value)| (address.to_string(), value.into()));
        out.field("peek", &entries.collect::<Map<String, Value>>())?;
        peeks.iter().try_for_each(|&(_, value)| self.number(value, out))
    }

    fn number(&mut self, value: i64, out: &mut Output) -> io::Result<()> {
        self.digits.clear();
        if !std::mem::replace(&mut self.at_line_start, true) {
            self.digits.push(b'\n');
        }
        serde_json::to_writer(&mut self.digits, &value)?;
        self.digits.push(b'\n');
        out.raw(&self.digits)
    }
}
