//! Drafts: the temporary files that are renamed onto their targets.
//!
//! Where it can, a draft gets its name only once it is written, so that a kill leaves nothing. Its
//! writer keeps it locked, so one that is left behind can be told from one in use.

use std::fs::{self, File, Permissions, TryLockError};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

const PREFIX: &str = ".leiserchess-";
const SUFFIX: &str = ".draft";

/// No write takes this long. It decides where a lock can't.
const STALE_AFTER: Duration = Duration::from_secs(600);

/// Writes a file's contents. It may be called again, on another file.
pub type Fill<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Writes a draft, and renames it to `path`.
pub(super) fn write(path: &Path, contents: Fill, mode: Option<Permissions>) -> io::Result<()> {
    let folder = folder_of(path);
    remove_stale(folder);
    let fill = |mut file: &File| {
        // Without locks, a draft's age protects it.
        let _ = file.try_lock();
        mode.clone().map_or(Ok(()), |mode| file.set_permissions(mode))?;
        contents(&mut file)?;
        file.sync_all()
    };
    #[cfg(target_os = "linux")]
    if let Ok(file) = unnamed::create(folder) {
        fill(&file)?;
        if unnamed::link(&file, path).is_ok() {
            return Ok(());
        }
        // A link can't replace a file, and needs `/proc`.
        if let Ok(draft) = name_in(folder, |draft| unnamed::link(&file, draft)) {
            return Ok(draft.persist(path)?);
        }
    }
    let draft = create_named(folder)?;
    fill(draft.as_file())?;
    Ok(draft.persist(path).map(drop)?)
}

/// Checks that a draft can be made beside `path`.
pub(super) fn check(path: &Path) -> io::Result<()> {
    let folder = folder_of(path);
    remove_stale(folder);
    #[cfg(target_os = "linux")]
    if unnamed::create(folder).is_ok() {
        return Ok(());
    }
    create_named(folder).map(drop)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `tempfile_in` would make the file private to its owner.
fn create_named(folder: &Path) -> io::Result<NamedTempFile> {
    name_in(folder, |draft| File::create_new(draft))
}

fn name_in<F>(
    folder: &Path,
    create: impl FnMut(&Path) -> io::Result<F>,
) -> io::Result<NamedTempFile<F>> {
    tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, create)
}

/// Removes the drafts of processes that have ended. Errors are ignored: a write can do without.
fn remove_stale(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft = |name: &str| name.starts_with(PREFIX) && name.ends_with(SUFFIX);
        if entry.file_name().to_str().is_some_and(is_draft)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && is_stale(&entry.path()).unwrap_or(false)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_stale(draft: &Path) -> io::Result<bool> {
    // The size is read first: a writer locks its draft before it writes, but after it creates it.
    let file = File::open(draft)?;
    let metadata = file.metadata()?;
    let is_old = metadata.modified()?.elapsed().is_ok_and(|age| age > STALE_AFTER);
    Ok(match file.try_lock_shared() {
        Ok(()) => is_old || metadata.len() > 0,
        Err(TryLockError::WouldBlock) => false,
        Err(TryLockError::Error(_)) => is_old,
    })
}

/// Files without a name, which the kernel removes when their process ends. Not every file system
/// has them.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    pub(super) fn create(folder: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        Ok(open(folder, flags, Mode::from(0o666))?.into())
    }

    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        let source = format!("/proc/self/fd/{}", file.as_raw_fd());
        Ok(linkat(CWD, source, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}
