//! The folder of `--certificate`.
//!
//! `run.hulls` and `run.cnf` are names that users give to files of their own. So each CNF of ours
//! starts with a seal, a comment with the checksums of the pair, and only what fits it is replaced.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader},
    path::{Path, PathBuf},
};

use crc::{CRC_32_ISO_HDLC, Crc};
use day21_core::spring::Mode;
use day21_tools::{
    spring::{
        certificate::{Certificate, file_names},
        solve::Solution,
    },
    text::Failure,
};

use crate::output::{Output, draft, file};

const SEAL: &str = "c A certificate by day21. CRC-32 of the lines below, and of its hulls:";
static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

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
        refuse_users_files(&paths)?;
        match certificate {
            Some(Certificate::Files(texts)) => {
                files.extend(paths.into_iter().zip(sealed(texts)));
                continue;
            }
            Some(Certificate::Absent(warning)) => out.warn(&[warning])?,
            None => {}
        }
        outdated.extend(paths.into_iter().filter(|path| path.exists()));
    }
    if !files.is_empty() {
        fs::create_dir_all(folder).map_err(|error| {
            Failure::io(format!("cannot make the folder {}: {error}", folder.display()))
        })?;
    }
    let files: Vec<_> = files.iter().map(|(path, text)| (&**path, text.as_bytes())).collect();
    draft::replace_together(&files, &outdated.iter().map(PathBuf::as_path).collect::<Vec<_>>())
}

fn sealed([mut cnf, hulls]: [String; 2]) -> [String; 2] {
    let [of_cnf, of_hulls] = [&cnf, &hulls].map(|text| CRC.checksum(text.as_bytes()));
    cnf.insert_str(0, &format!("{SEAL} {of_cnf:08x} {of_hulls:08x}\n"));
    [cnf, hulls]
}

/// Refuses a file that we did not write, or that has been changed since.
fn refuse_users_files([cnf, hulls]: &[PathBuf; 2]) -> Result<(), Failure> {
    let mut seal = String::new();
    let of_cnf = open(cnf).and_then(|mut file| {
        io::Read::take(&mut file, 2 * SEAL.len() as u64).read_line(&mut seal).ok()?;
        checksum(file)
    });
    let mut sealed_sums = seal.strip_prefix(SEAL).unwrap_or_default().split_whitespace();
    for (path, sum) in [(cnf, of_cnf), (hulls, open(hulls).and_then(checksum))] {
        let sealed_sum = sealed_sums.next().and_then(|it| u32::from_str_radix(it, 16).ok());
        if path.exists() && (sum.is_none() || sum != sealed_sum) {
            let message = "this is not an unchanged certificate of day21's, so it is not replaced";
            return Err(Failure::usage(message)
                .in_file(&path.to_string_lossy())
                .with_help("move it away, or give --certificate another folder"));
        }
    }
    Ok(())
}

/// An ordinary file. Opening anything else, such as a pipe, could wait for ever.
fn open(path: &Path) -> Option<BufReader<File>> {
    path.is_file().then(|| File::open(path).ok().map(BufReader::new)).flatten()
}

fn checksum(mut file: impl BufRead) -> Option<u32> {
    let mut digest = CRC.digest();
    while let bytes @ [_, ..] = file.fill_buf().ok()? {
        digest.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Some(digest.finalize())
}
