//! The native engine's place, on processors that have no back end.

use std::io;

use day21_core::intcode::{Stop, engine::Run};

use crate::{Engine, Statistics, cells::Cells, interpret::Ports};

/// Whether compiled code can run here.
///
/// # Errors
/// Always, on this processor.
pub fn check_native_support() -> io::Result<()> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "there is no back end for this processor"))
}

#[derive(Clone)]
pub enum Native {}

impl Native {
    pub fn new(_: Engine) -> Option<Self> {
        None
    }

    pub fn run(&mut self, _: &mut Cells, _: &mut Run, _: &mut Ports) -> Option<Stop> {
        match *self {}
    }

    pub fn note_write(&mut self, _: &Cells, _: u64, _: i64) {
        match *self {}
    }

    pub fn note_program(&mut self, _: &Cells) {
        match *self {}
    }

    pub fn release_code(&mut self) {
        match *self {}
    }

    pub fn statistics(&self) -> Statistics {
        match *self {}
    }
}
