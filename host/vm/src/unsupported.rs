//! The back end for processors that have none.

use std::io;

use day21_core::intcode::engine::Run;

use crate::{exit::Exit, plan::Plan};

pub enum Code {}

impl Code {
    pub fn new(_: &Plan) -> io::Result<Self> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "the processor is not x86-64"))
    }

    pub fn entries(&self) -> &[u32] {
        match *self {}
    }

    pub fn run(&self, _: &mut [i64], _: &[u8], _: &mut Run) -> Exit {
        match *self {}
    }
}
