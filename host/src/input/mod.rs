//! Reading the files that a command is given.

pub mod stdin;

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use day21_tools::text::{Failure, Source};

/// The text of a file, or of standard input for `-`.
pub fn read(path: &Path) -> Result<Source, Failure> {
    let is_stdin = path == "-";
    let name = if is_stdin { stdin::NAME.into() } else { path.display().to_string() };
    let (one_too_many, mut bytes) = (Source::MAX_BYTES as u64 + 1, Vec::new());
    let read = if is_stdin {
        io::stdin().take(one_too_many).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| {
            // Growing by doubling would ask for up to twice as much.
            let length = file.metadata().map_or(0, |it| it.len().min(one_too_many));
            bytes.try_reserve_exact(usize::try_from(length).unwrap_or_default())?;
            file.take(one_too_many).read_to_end(&mut bytes)
        })
    };
    read.map_err(|error| cannot_read(&name, &error))?;
    Source::decode(&name, &bytes)
}

fn cannot_read(name: &str, error: &io::Error) -> Failure {
    Failure::io(format!("cannot read {name}: {error}"))
}

/// Refuses `-` for two of a command's inputs, each given with what it holds, such as "the shop".
pub fn refuse_sharing_stdin(inputs: &[(&str, Option<&Path>)]) -> Result<(), Failure> {
    let mut on_stdin = inputs.iter().filter(|(_, path)| path.is_some_and(|path| path == "-"));
    match (on_stdin.next(), on_stdin.next()) {
        (Some((first, _)), Some((second, _))) => Err(Failure::usage(format!(
            "{first} and {second} cannot both come from standard input"
        ))),
        _ => Ok(()),
    }
}
