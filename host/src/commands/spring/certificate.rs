//! The folder of `--certificate`.
//!
//! `run.hulls` and `run.cnf` are names that users give to files of their own. So a pair is replaced
//! only if its CNF is exactly the certificate for its hulls.

use std::{
    fs,
    path::{Path, PathBuf},
};

use day21_core::spring::{Hull, Mode, Script};
use day21_tools::{
    spring::{
        certificate::{Certificate, file_names},
        cnf,
        solve::Solution,
    },
    text::Failure,
};

use crate::output::{Output, draft, file};

/// Neither file is ever this large, given the limit on the cells that a CNF speaks of.
const MAX_CNF_BYTES: u64 = 128 << 20;
const MAX_HULLS_BYTES: u64 = 4 << 20;

/// Writes one part's files, or warns that there are none.
pub fn write(
    certificate: Certificate,
    mode: Mode,
    folder: &Path,
    inputs: &[PathBuf],
    out: &mut Output,
) -> Result<(), Failure> {
    write_parts([(mode, Some(certificate))], folder, inputs, out)
}

/// Writes both parts' files. If only one has an answer, an earlier droid's proof of the other goes.
pub fn write_for_droid(
    solution: &Solution,
    folder: &Path,
    inputs: &[PathBuf],
    out: &mut Output,
) -> Result<(), Failure> {
    let [walk, run] = [&solution.walk, &solution.run].map(|it| Some(it.as_ref()?.certificate()));
    if walk.is_none() && run.is_none() {
        return Ok(());
    }
    write_parts(
        [(Mode::Walk, walk.transpose()?), (Mode::Run, run.transpose()?)],
        folder,
        inputs,
        out,
    )
}

fn write_parts(
    parts: impl IntoIterator<Item = (Mode, Option<Certificate>)>,
    folder: &Path,
    inputs: &[PathBuf],
    out: &mut Output,
) -> Result<(), Failure> {
    let (mut files, mut outdated) = (Vec::new(), Vec::new());
    for (mode, certificate) in parts {
        let paths = file_names(mode).map(|name| folder.join(name));
        paths.iter().try_for_each(|path| file::refuse_overwriting_input(Some(path), inputs))?;
        let old: Vec<_> = paths.iter().filter(|path| path.exists()).cloned().collect();
        if !old.is_empty() && is_certificate(&paths, mode) != Some(true) {
            let names: Vec<_> = old.iter().map(|path| path.to_string_lossy()).collect();
            return Err(Failure::usage("not an unchanged certificate, so not replaced")
                .in_file(&names.join(" and "))
                .with_help("give --certificate another folder, or clear this one"));
        }
        match certificate {
            Some(Certificate::Files(texts)) => {
                files.extend(paths.into_iter().zip(texts));
                continue;
            }
            Some(Certificate::Absent(warning)) => out.warn(&[warning])?,
            None => {}
        }
        outdated.extend(old);
    }
    if !files.is_empty() {
        fs::create_dir_all(folder).map_err(|error| {
            Failure::io(format!("cannot make the folder {}: {error}", folder.display()))
        })?;
    }
    draft::replace_together(&files, &outdated)
}

fn is_certificate([cnf, hulls]: &[PathBuf; 2], mode: Mode) -> Option<bool> {
    let read = |path: &Path, max_bytes| {
        // Opening anything else, such as a pipe, could wait for ever.
        fs::metadata(path).ok().filter(|it| it.is_file() && it.len() <= max_bytes)?;
        fs::read_to_string(path).ok()
    };
    let (hulls, cnf) = (read(hulls, MAX_HULLS_BYTES)?, read(cnf, MAX_CNF_BYTES)?);
    let hulls: Vec<_> = hulls
        .strip_suffix('\n')?
        .split('\n')
        .map(|it| Hull::new(it).ok())
        .collect::<Option<_>>()?;
    // Its opening claim is about a script of so many lines.
    let lines = cnf.split(' ').find_map(|word| word.parse().ok());
    let lines = lines.filter(|&lines| lines < Script::MAX_LINES)?;
    Some(cnf::encode(&hulls, mode, lines).ok()?.dimacs == cnf)
}
