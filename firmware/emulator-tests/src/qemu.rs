//! QEMU, with the probes that a bench would have: on memory, pins and the serial line.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::process::Command;

use tempfile::TempDir;

use crate::{Elf, Gdb, Host, Process, process::read_lossily, wait_for};

/// A board in QEMU, reached through the emulator's `qtest` protocol.
pub struct Qemu {
    /// What it runs.
    pub elf: Elf,
    /// A host on its serial port.
    pub host: Host,
    qtest: BufReader<UnixStream>,
    process: Process,
    folder: TempDir,
}

impl Qemu {
    /// Powers up `stm32f405`, `riscv-virt`, or any other program on a micro:bit.
    pub fn start(board: &str) -> Self {
        let (elf, folder) = (Elf::of(board), TempDir::new().unwrap());
        let (program, machine) = match board {
            "stm32f405" => ("qemu-system-arm", "-M netduinoplus2"),
            "riscv-virt" => ("qemu-system-riscv32", "-M virt -bios none"),
            _ => ("qemu-system-arm", "-M microbit"),
        };
        let options = "-accel tcg -display none -monitor none -d unimp \
            -chardev pty,id=port,logfile=serial -serial chardev:port \
            -qtest unix:qtest,server=on,wait=off -qtest-log none -gdb unix:gdb,server=on,wait=off";
        let mut command = Command::new(program);
        command.args(machine.split(' ')).arg("-kernel").arg(&elf.path).args(options.split(' '));
        let mut process = Process::spawn(command.current_dir(&folder));
        let host = Host::new(process.port());
        let qtest = wait_for("QEMU", || UnixStream::connect(folder.path().join("qtest")).ok());
        Self { elf, host, qtest: BufReader::new(qtest), process, folder }
    }

    /// Waits until the board has sent `text` so many times since power-up, and returns all it sent.
    pub fn expect(&self, text: &str, times: usize) -> String {
        wait_for(text, || Some(self.sent()).filter(|sent| sent.matches(text).count() >= times))
    }

    /// All that the board has sent since power-up.
    pub fn sent(&self) -> String {
        read_lossily(self.folder.path().join("serial"))
    }

    /// QEMU's log of accesses to the devices that it does not model.
    pub fn unmodelled_accesses(&self) -> String {
        self.process.errors()
    }

    /// Reads a word of memory or a device's register.
    pub fn read(&mut self, address: u32) -> u32 {
        let value = self.ask(&format!("readl {address:#x}"));
        u32::from_str_radix(value.trim_start_matches("0x"), 16).unwrap()
    }

    /// The most bytes of stack used so far by a program that does not paint it. QEMU's RAM starts
    /// as zeros, so an array of zeros at the deepest point would be missed.
    pub fn stack_peak(&mut self) -> u32 {
        let stack = self.elf.stack();
        stack.end - stack.clone().step_by(4).find(|&at| self.read(at) != 0).unwrap()
    }

    /// Writes a word of memory or a device's register.
    pub fn write(&mut self, address: u32, value: u32) {
        self.ask(&format!("writel {address:#x} {value:#x}"));
    }

    /// Drives a pin of the micro:bit low, or lets it go.
    pub fn ground(&mut self, pin: u32, grounded: bool) {
        let level = if grounded { 0 } else { -1 };
        self.ask(&format!("set_irq_in /machine/nrf51 unnamed-gpio-in {pin} {level}"));
    }

    /// Halts the processor until the debugger is dropped.
    pub fn debugger(&self) -> Gdb {
        let socket = wait_for("QEMU", || UnixStream::connect(self.folder.path().join("gdb")).ok());
        Gdb::attach(socket, self.elf.is_riscv())
    }

    /// Presses the reset button, and waits for the board to greet again.
    pub fn reset(&self) {
        let greeting = "combat (2015";
        let mut debugger = self.debugger();
        let before = self.sent().matches(greeting).count();
        debugger.monitor("system_reset");
        drop(debugger);
        self.expect(greeting, before + 1);
    }

    fn ask(&mut self, request: &str) -> String {
        writeln!(self.qtest.get_mut(), "{request}").unwrap();
        let mut reply = String::new();
        self.qtest.read_line(&mut reply).unwrap();
        reply.strip_prefix("OK").unwrap_or_else(|| panic!("{request}: {reply}")).trim().to_owned()
    }
}
