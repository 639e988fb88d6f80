//! Exclusive locks between processes. A lock lasts until its `File` is dropped or the process ends.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use crate::file::{self, Action, FileError};

/// Opens or creates a file for reading and appending, and locks it. `None` if it is locked already.
pub fn try_file(path: &Path) -> Result<Option<File>, FileError> {
    let file = File::options().read(true).append(true).create(true).open(path);
    let file = file.map_err(FileError::of(Action::Write, path))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(cause)) => Err(FileError::of(Action::Lock, path)(cause)),
    }
}

/// Creates a folder, and locks the file `lock_name` in it. `None` if that is locked already.
pub fn try_folder(folder: &Path, lock_name: &str) -> Result<Option<File>, FileError> {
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
