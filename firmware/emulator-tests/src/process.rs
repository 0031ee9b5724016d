//! A child process that does not outlive its test.

use std::fs;
use std::process::{Child, Command, ExitStatus, Stdio};

use tempfile::NamedTempFile;

use crate::wait_for;

/// A running program, whose output can be read as it comes.
pub struct Process {
    child: Child,
    output: NamedTempFile,
    errors: NamedTempFile,
}

impl Process {
    /// Starts a program.
    pub fn spawn(command: &mut Command) -> Self {
        let [output, errors] = [(); 2].map(|()| NamedTempFile::new().unwrap());
        command.stdout(output.reopen().unwrap()).stderr(errors.reopen().unwrap());
        Self { child: command.stdin(Stdio::piped()).spawn().unwrap(), output, errors }
    }

    /// Starts `fw emulate` with these arguments.
    pub fn emulate(arguments: &[&str]) -> Self {
        Self::spawn(Command::new(crate::firmware("fw")).arg("emulate").args(arguments))
    }

    /// Its standard input.
    pub fn input(&mut self) -> &mut impl std::io::Write {
        self.child.stdin.as_mut().unwrap()
    }

    /// Its standard output so far.
    pub fn output(&self) -> String {
        read_lossily(&self.output)
    }

    /// Its standard error so far.
    pub fn errors(&self) -> String {
        read_lossily(&self.errors)
    }

    /// Waits for `text` on standard output, and returns all that is there.
    pub fn expect(&mut self, text: &str) -> String {
        wait_for(text, || {
            let ended = self.child.try_wait().unwrap().is_some();
            let output = self.output();
            let found = output.contains(text);
            assert!(found || !ended, "it ended without {text:?}:\n{output}\n{}", self.errors());
            found.then_some(output)
        })
    }

    /// Waits for an emulator to name its pseudo-terminal.
    pub fn port(&mut self) -> String {
        let line = self.expect("\n");
        line.split_whitespace().find(|word| word.starts_with("/dev/")).expect(&line).to_owned()
    }

    /// Waits for it to end.
    pub fn finish(&mut self) -> ExitStatus {
        wait_for("a program to end", || self.child.try_wait().unwrap())
    }

    /// Sends it a signal, such as `INT`.
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.child.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            // Unlike `Child::kill`, this lets it end its own children.
            self.signal("TERM");
            self.child.wait().ok();
        }
    }
}

pub(crate) fn read_lossily(path: impl AsRef<std::path::Path>) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned()
}
