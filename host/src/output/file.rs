//! Where an output file goes: into a stream, or in place of a file that is not an input.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{self, Component, Path, PathBuf, Prefix},
};

use day21_tools::text::Failure;
use same_file::Handle;

use super::draft::{self, cannot_write};

/// Refuses an output that would replace one of the command's own inputs, under any name.
pub fn refuse_overwriting_input<'a>(
    output: Option<&Path>,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<(), Failure> {
    let Some(output) = output.filter(|&path| path != "-").and_then(identity) else { return Ok(()) };
    let identity = |input: &Path| if input == "-" { Handle::stdin().ok() } else { identity(input) };
    let Some(input) = inputs.into_iter().find(|it| identity(it).as_ref() == Some(&output)) else {
        return Ok(());
    };
    let input = if input == "-" { "on standard input".into() } else { input.to_string_lossy() };
    let message = format!("the output would replace the input {input}");
    Err(Failure::usage(message).with_help("give the output a name of its own"))
}

/// Replaces the file at `path` in one step. A stream, such as `-` or `/dev/stderr`, is added to.
pub fn write(path: &Path, content: &[u8]) -> Result<(), Failure> {
    let unless_closed = |added: io::Result<()>| match added {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        added => added,
    };
    if path == "-" || identity(path).is_some_and(|file| Handle::stdout().ok() == Some(file)) {
        Ok(unless_closed(io::stdout().write_all(content).and_then(|()| io::stdout().flush()))?)
    } else if is_stream(path) {
        let added =
            File::options().append(true).open(path).and_then(|mut it| it.write_all(content));
        unless_closed(added).map_err(|error| cannot_write(path, &error))
    } else {
        draft::replace_together(&[(path.into(), content)], &[])
    }
}

/// A device, a pipe, or another name for a file that is already open.
fn is_stream(path: &Path) -> bool {
    let is_descriptor = |name: &Path| {
        name.starts_with("/dev/fd")
            || name.starts_with("/proc") && name.parent().is_some_and(|it| it.ends_with("fd"))
    };
    // Made absolute, `NUL` is `\\.\NUL`. But `\\.\C:\name` is an ordinary file.
    let is_windows_device = |name: &Path| {
        matches!(name.components().next(), Some(Component::Prefix(prefix))
            if matches!(prefix.kind(), Prefix::DeviceNS(it) if !it.as_encoded_bytes().ends_with(b":")))
    };
    let mut names = path::absolute(path).into_iter().flat_map(draft::names_of);
    names.any(|name| is_descriptor(&name) || is_windows_device(&name))
        || fs::metadata(path).is_ok_and(|it| !it.is_file())
}

/// What an ordinary file is known by. Opening anything else, such as a pipe, could wait for ever.
/// It holds the file open, and Windows will not replace the file until it is dropped.
fn identity(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}
