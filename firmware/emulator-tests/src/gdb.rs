//! Enough of GDB's remote protocol to derail a processor.

use std::fmt::Write as _;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;

/// A processor's register.
#[derive(Clone, Copy)]
pub enum Register {
    /// The stack pointer.
    Sp = 13,
    /// The program counter.
    Pc = 15,
}

/// A debugger on a halted processor, which runs on when this is dropped.
pub struct Gdb(BufReader<UnixStream>);

impl Gdb {
    pub(crate) fn attach(socket: UnixStream) -> Self {
        let mut gdb = Self(BufReader::new(socket));
        // QEMU gives access to single registers only once it has described them.
        gdb.ask("qXfer:features:read:target.xml:0,400");
        gdb
    }

    /// Reads a register.
    pub fn get(&mut self, register: Register) -> u32 {
        u32::from_str_radix(&self.ask(&format!("p{:x}", register as u8)), 16).unwrap().swap_bytes()
    }

    /// Writes a register.
    pub fn set(&mut self, register: Register, value: u32) {
        assert_eq!(self.ask(&format!("P{:x}={:08x}", register as u8, value.swap_bytes())), "OK");
    }

    /// Gives a command to QEMU's monitor.
    pub fn monitor(&mut self, command: &str) {
        let mut request = String::from("qRcmd,");
        command.bytes().for_each(|byte| write!(request, "{byte:02x}").unwrap());
        assert_eq!(self.ask(&request), "OK");
    }

    fn ask(&mut self, request: &str) -> String {
        self.send(request);
        loop {
            let reply = self.receive();
            // The notice that the processor has halted may come at any time.
            if !reply.starts_with('T') {
                return reply;
            }
        }
    }

    fn send(&mut self, request: &str) {
        let checksum = request.bytes().fold(0, u8::wrapping_add);
        self.0.get_mut().write_all(format!("+${request}#{checksum:02x}").as_bytes()).unwrap();
    }

    fn receive(&mut self) -> String {
        let mut packet = Vec::new();
        self.0.skip_until(b'$').unwrap();
        self.0.read_until(b'#', &mut packet).unwrap();
        assert_eq!(packet.pop(), Some(b'#'), "QEMU has gone");
        String::from_utf8(packet).unwrap()
    }
}

impl Drop for Gdb {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.ask("D");
        }
    }
}
