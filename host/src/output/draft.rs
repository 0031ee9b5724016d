//! Replacing files whole or not at all, by renaming a draft over each.

use std::{
    fs::{self, File, Metadata},
    io::{self, ErrorKind, Write},
    iter,
    path::{self, Path, PathBuf},
};

use day21_tools::text::Failure;
use tempfile::TempPath;

use crate::interrupt;

/// Linux's own limit, which also ends a circle of links.
const MAX_LINKS: usize = 40;

/// Writes these files and removes the `outdated` ones. Nothing changes until every draft is whole.
/// A file keeps its permissions, any symbolic link to it, and where the system allows its owner.
pub fn replace_together(
    files: &[(PathBuf, impl AsRef<[u8]>)],
    outdated: &[PathBuf],
) -> Result<(), Failure> {
    let _uninterrupted = interrupt::defer();
    let drafts = files.iter().map(|(path, content)| {
        Draft::new(path, content.as_ref()).map_err(|error| cannot_write(path, &error))
    });
    let drafts: Vec<_> = drafts.collect::<Result<_, _>>()?;
    for path in outdated {
        let removed = writable_file(path).and_then(|_| fs::remove_file(path));
        removed.map_err(|why| Failure::io(format!("cannot remove {}: {why}", path.display())))?;
    }
    drafts.into_iter().zip(files).try_for_each(|(Draft { file, destination }, (path, _))| {
        file.persist(destination).map_err(|failed| cannot_write(path, &failed.error))
    })
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::io(format!("cannot write {}: {error}", path.display()))
}

/// A path, and then each that its symbolic links lead to.
pub fn names_of(path: PathBuf) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    iter::successors(Some(path), follow).take(MAX_LINKS)
}

/// A file's new content, beside it. Dropping it removes it.
struct Draft {
    file: TempPath,
    destination: PathBuf,
}

impl Draft {
    fn new(path: &Path, content: &[u8]) -> io::Result<Self> {
        let old = writable_file(path)?;
        let destination = names_of(path::absolute(path)?).last().unwrap_or_default();
        let mut options = File::options();
        options.write(true).create_new(true);
        #[cfg(unix)]
        if old.is_some() {
            // The old file may be private, so the draft is until it has the same permissions.
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        let made = tempfile::Builder::new()
            .make_in(destination.parent().unwrap_or(path), |draft| options.open(draft));
        let explain = |why| io::Error::other(format!("no file can be made in its folder: {why}"));
        let (mut open, file) = made.map_err(explain)?.into_parts();
        open.write_all(content)?;
        #[cfg(unix)]
        old.map_or(Ok(()), |old| copy_access(&old, &open))?;
        #[cfg(not(unix))]
        drop(old);
        open.sync_all()?;
        Ok(Self { file, destination })
    }
}

/// The file at `path`, if there is one. Renaming asks only the folder's permission, so this asks
/// the file's.
fn writable_file(path: &Path) -> io::Result<Option<Metadata>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("the file is read-only")),
        old => File::options().write(true).open(path).and(old).map(Some),
    }
}

#[cfg(unix)]
fn copy_access(old: &Metadata, draft: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    // Only root may give a file away, but its group may be one of the user's own.
    let has_its_group = fchown(draft, None, Some(old.gid())).is_ok();
    let _ = fchown(draft, Some(old.uid()), None);
    // Another group gets only what everyone had.
    let group = if has_its_group { old.mode() & 0o070 } else { (old.mode() & 0o007) << 3 };
    draft.set_permissions(fs::Permissions::from_mode(old.mode() & 0o707 | group))
}
