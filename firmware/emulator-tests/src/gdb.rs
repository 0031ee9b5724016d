//! Enough of GDB's remote protocol to derail a processor.

use std::fmt::Write as _;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;

/// A processor's register.
#[derive(Clone, Copy)]
pub enum Register {
    /// The stack pointer.
    Sp,
    /// The program counter.
    Pc,
}

/// A debugger on a halted processor, which runs on when this is dropped.
pub struct Gdb {
    socket: BufReader<UnixStream>,
    riscv: bool,
}

impl Gdb {
    pub(crate) fn attach(socket: UnixStream, riscv: bool) -> Self {
        let mut gdb = Self { socket: BufReader::new(socket), riscv };
        // QEMU gives access to single registers only once it has described them.
        gdb.ask("qXfer:features:read:target.xml:0,400");
        gdb
    }

    /// Reads a register.
    pub fn get(&mut self, register: Register) -> u32 {
        let value = self.ask(&format!("p{:x}", self.number(register)));
        u32::from_str_radix(&value, 16).unwrap().swap_bytes()
    }

    /// Writes a register.
    pub fn set(&mut self, register: Register, value: u32) {
        let request = format!("P{:x}={:08x}", self.number(register), value.swap_bytes());
        assert_eq!(self.ask(&request), "OK");
    }

    /// Reads a word as the processor sees it, which takes in its own registers.
    pub fn read(&mut self, address: u32) -> u32 {
        u32::from_str_radix(&self.ask(&format!("m{address:x},4")), 16).unwrap().swap_bytes()
    }

    /// Gives a command to QEMU's monitor.
    pub fn monitor(&mut self, command: &str) {
        let mut request = String::from("qRcmd,");
        command.bytes().for_each(|byte| write!(request, "{byte:02x}").unwrap());
        assert_eq!(self.ask(&request), "OK");
    }

    fn number(&self, register: Register) -> u8 {
        match (register, self.riscv) {
            (Register::Sp, false) => 13,
            (Register::Pc, false) => 15,
            (Register::Sp, true) => 2,
            (Register::Pc, true) => 32,
        }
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
        self.socket.get_mut().write_all(format!("+${request}#{checksum:02x}").as_bytes()).unwrap();
    }

    fn receive(&mut self) -> String {
        let mut packet = Vec::new();
        self.socket.skip_until(b'$').unwrap();
        self.socket.read_until(b'#', &mut packet).unwrap();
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
