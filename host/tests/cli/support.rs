//! Runs `day21` in a scratch folder.

use std::{path::PathBuf, time::Duration};

use serde_json::Value;

/// An empty folder, in which commands run.
pub struct Sandbox(tempfile::TempDir);

/// What one run of `day21` left behind.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// What a folder holds, in order.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        self.pipe(args, "")
    }

    pub fn pipe(&self, args: &[&str], stdin: impl Into<Vec<u8>>) -> Ran {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_day21"));
        command.current_dir(&self.0).args(args).write_stdin(stdin);
        // Only a guard against a hang: speed is for the benchmarks.
        let output = command.timeout(Duration::from_mins(5)).output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let code = output.status.code().expect("an exit code");
        Ran { code, stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    /// Asserts that standard error has each of these.
    #[track_caller]
    pub fn complains(self, parts: &[&str]) -> Self {
        for part in parts {
            assert!(self.stderr.contains(part), "no {part:?} in:\n{}", self.stderr);
        }
        self
    }

    /// The one line of JSON on standard output.
    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.stdout.lines().count(), 1, "{self:#?}");
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// A real puzzle input, from `index.tsv` in the folder that `DAY21_CORPUS` names.
pub struct RealInput {
    pub path: String,
    pub arguments: Vec<String>,
    pub expected: Vec<i64>,
}

/// The real inputs of one kind. Tests that call this are marked `#[ignore]`.
pub fn real_inputs(kind: &str) -> Vec<RealInput> {
    let folder = std::env::var_os("DAY21_CORPUS").expect("DAY21_CORPUS names the real inputs");
    let folder = PathBuf::from(folder);
    let index = std::fs::read_to_string(folder.join("index.tsv")).unwrap();
    let rows = index.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let inputs: Vec<_> = rows
        .filter(|row| row[1] == kind)
        .map(|row| RealInput {
            path: folder.join(row[0]).display().to_string(),
            arguments: row[2].split_whitespace().map(String::from).collect(),
            expected: row[3].split_terminator(',').map(|n| n.parse().unwrap()).collect(),
        })
        .collect();
    assert!(!inputs.is_empty(), "the corpus has no {kind}");
    inputs
}
