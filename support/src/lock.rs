//! Exclusive locks between processes. A lock lasts until its `File` is dropped or the process ends.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{io, thread};

#[cfg(unix)]
use rustix::io::Errno;

use crate::file::{self, Action, FileError};

/// An open file, which is locked unless there is a warning.
#[derive(Debug)]
pub struct Lock {
    /// Open for reading and appending.
    pub file: File,
    /// Set if the file system has no locks, as Lustre with `noflock`. Pass it on to the user.
    pub warning: Option<String>,
}

/// Opens or creates a file, and locks it. `None` if it is locked already.
pub fn try_file(path: &Path) -> Result<Option<Lock>, FileError> {
    let file = File::options().read(true).append(true).create(true).open(path);
    let file = file.map_err(FileError::of(Action::Write, path))?;
    let attempt = file.try_lock();
    interpret(attempt, file, path)
}

fn interpret(
    attempt: Result<(), TryLockError>,
    file: File,
    path: &Path,
) -> Result<Option<Lock>, FileError> {
    let warning = match attempt {
        Ok(()) => None,
        Err(TryLockError::WouldBlock) => return Ok(None),
        Err(TryLockError::Error(cause)) if lacks_locks(&cause) => Some(format!(
            "the file system cannot lock {}: {cause}; make sure that no other run writes there",
            path.display()
        )),
        Err(TryLockError::Error(cause)) => return Err(FileError::of(Action::Lock, path)(cause)),
    };
    Ok(Some(Lock { file, warning }))
}

fn lacks_locks(cause: &io::Error) -> bool {
    #[cfg(unix)]
    if let Some(code) = Errno::from_io_error(cause) {
        return [Errno::NOSYS, Errno::NOLCK, Errno::OPNOTSUPP, Errno::NOTSUP].contains(&code);
    }
    cause.kind() == io::ErrorKind::Unsupported
}

/// Creates a folder, and locks the file `lock_name` in it. `None` if that is locked already.
pub fn try_folder(folder: &Path, lock_name: &str) -> Result<Option<Lock>, FileError> {
    file::create_folder(folder)?;
    try_file(&folder.join(lock_name))
}

/// Locks the folder itself, which leaves no lock file in it. `None` after `timeout`, or where
/// folders can't be locked.
pub fn wait_for_folder(folder: &Path, timeout: Duration) -> Option<File> {
    let (folder, start) = (File::open(folder).ok()?, Instant::now());
    loop {
        match folder.try_lock() {
            Err(TryLockError::WouldBlock) if start.elapsed() < timeout => {
                thread::sleep(Duration::from_millis(10));
            }
            locked => return locked.ok().map(|()| folder),
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn after(code: Errno) -> Result<Option<Lock>, FileError> {
        let attempt = Err(TryLockError::Error(code.into()));
        interpret(attempt, tempfile::tempfile().unwrap(), Path::new("out/.lock"))
    }

    #[test]
    fn a_file_system_without_locks_gives_the_file_and_a_warning() {
        for code in [Errno::NOSYS, Errno::NOLCK, Errno::OPNOTSUPP] {
            let warning = after(code).unwrap().unwrap().warning.unwrap();
            assert!(warning.starts_with("the file system cannot lock out/.lock: "), "{warning}");
        }
        assert_eq!(after(Errno::IO).unwrap_err().action, Action::Lock);
    }
}
