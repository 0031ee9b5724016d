//! The real `day21`, at the other end of the cable.

use std::{fs, process::Command};

use serde_json::Value;
use tempfile::NamedTempFile;

use crate::{Elf, Process};

/// Room for interrupts that the test did not happen to meet at the deepest point.
const STACK_MARGIN: usize = 512;

/// Runs `day21` without a board, and returns what it prints.
pub fn day21(arguments: &[&str]) -> String {
    let output = command().args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn command() -> Command {
    Command::new(crate::firmware("../target/debug/day21"))
}

/// Runs `day21` on the board at a port. In a line of arguments, `FILE` stands for the input file.
pub struct Host {
    /// The path of the port.
    pub port: String,
    file: NamedTempFile,
}

impl Host {
    /// A host for this port.
    pub fn new(port: String) -> Self {
        Self { port, file: NamedTempFile::new().unwrap() }
    }

    /// Starts a command on the board.
    pub fn start(&self, line: &str, input: &str) -> Process {
        Process::spawn(self.command(line, input).args(["--port", &self.port]))
    }

    /// Runs a command on the board, and returns its exit code and its JSON.
    pub fn json(&self, line: &str, input: &str) -> (i32, Value) {
        outcome(self.start(&format!("{line} --json"), input))
    }

    /// What the board says of itself.
    pub fn info(&self) -> Value {
        let (code, info) = self.json("board info", "");
        assert_eq!(code, 0, "{info}");
        info
    }

    /// Checks that the stack has never come near its end.
    pub fn check_stack(&self, board: &str) {
        let peak = usize::try_from(self.info()["stack_peak"].as_u64().unwrap()).unwrap();
        let room = Elf::of(board).stack().len();
        println!("{board}: the stack's peak is {peak} of {room} bytes");
        assert!(peak > 1024 && peak + STACK_MARGIN <= room, "it reached {peak} of {room} bytes");
    }

    /// Checks that a command gives the same result on the board as without it, and returns that.
    #[track_caller]
    pub fn agree(&self, line: &str, input: &str) -> Value {
        let desktop = outcome(Process::spawn(self.command(line, input).arg("--json")));
        let (code, mut result) = self.json(line, input);
        let board = result.as_object_mut().unwrap().remove("board");
        assert!(code != 0 || board.is_some(), "no board had a part in {result}");
        assert_eq!((code, &result), (desktop.0, &desktop.1));
        result
    }

    fn command(&self, line: &str, input: &str) -> Command {
        fs::write(&self.file, input).unwrap();
        let mut command = command();
        for word in line.split(' ') {
            command.arg(if word == "FILE" { self.file.path() } else { word.as_ref() });
        }
        command
    }
}

fn outcome(mut process: Process) -> (i32, Value) {
    let code = process.finish().code().unwrap();
    let json = serde_json::from_str(&process.output());
    (code, json.unwrap_or_else(|error| panic!("{error}: {}", process.errors())))
}
