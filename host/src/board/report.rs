//! What `day21 board` finds out.

use day21_link::Size;
use day21_tools::text::{Exit, Failure};
use serde::Serialize;
use serde_json::json;

/// The USB serial ports, known boards first.
#[derive(Serialize)]
pub struct PortList {
    pub ports: Vec<Candidate>,
}

/// A USB serial port.
#[derive(Debug, Serialize)]
pub struct Candidate {
    pub port: String,
    /// The kind of board, where its USB identity tells.
    pub board: Option<&'static str>,
    /// Vendor and product numbers, such as `0d28:0204`.
    pub usb: String,
    pub product: Option<String>,
}

/// What a board says of itself.
#[derive(Serialize)]
pub struct Description {
    pub name: String,
    pub port: String,
    pub firmware: String,
    pub protocol: u8,
    pub room: Size,
    pub stack_peak: Option<u32>,
}

impl Description {
    /// What to tell someone whose program has run out of memory.
    pub fn memory_help(&self) -> String {
        let name = &self.name;
        format!(
            "the {name} has no RAM for more changed cells: use a larger board, or leave out --port"
        )
    }

    pub(super) fn expect_room_for(&self, needs: Size) -> Result<(), Failure> {
        if needs.fits(self.room) {
            return Ok(());
        }
        let words = |Size { cells, wide_cells, bytes, .. }| {
            format!("{cells} cells ({wide_cells} past 32 bits) and {bytes} bytes of storage")
        };
        let (name, needed, room) = (&self.name, words(needs), words(self.room));
        let message = format!("the program does not fit: it needs {needed}; the {name} has {room}");
        Err(Failure::new(Exit::BadInput, "does_not_fit", message)
            .with_help("use a larger board, or leave out --port")
            .with_detail("needs", json!(needs))
            .with_detail("room", json!(self.room)))
    }
}
