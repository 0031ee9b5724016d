//! Ports and boards as text.

use std::io;

use day21_link::Size;
use day21_tools::text::printable;

use super::{Candidate, Description, PortList};
use crate::output::{
    Output, Render,
    style::{FAINT, HEADING},
};

impl Render for PortList {
    fn render(&self, out: &mut Output) -> io::Result<()> {
        let Some(width) = self.ports.iter().map(|candidate| candidate.port.len()).max() else {
            let advice = "Any other port can be named with --port.";
            return writeln!(out, "No USB serial port is attached. {advice}");
        };
        self.ports.iter().try_for_each(|Candidate { port, board, usb, product }| {
            let (port, board) = (printable(port), board.unwrap_or("unknown"));
            let product = printable(product.as_deref().unwrap_or_default());
            writeln!(out, "{port:width$}  {board:9}  {FAINT}{usb} {product}{FAINT:#}")
        })
    }
}

impl Render for Description {
    fn render(&self, out: &mut Output) -> io::Result<()> {
        let Self { name, port, firmware, protocol, room, stack_peak } = self;
        let Size { cells, wide_cells, bytes, .. } = room;
        writeln!(out, "{HEADING}{}{HEADING:#} on {}", printable(name), printable(port))?;
        writeln!(out, "  firmware    {}, protocol {protocol}", printable(firmware))?;
        writeln!(out, "  program     up to {cells} cells, {wide_cells} of them past 32 bits")?;
        writeln!(out, "  storage     {bytes} bytes for a program")?;
        stack_peak.map_or(Ok(()), |peak| writeln!(out, "  stack peak  {peak} bytes"))
    }
}
