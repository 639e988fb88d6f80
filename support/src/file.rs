//! Reading and replacing whole files, with errors that name the action and the path.

use std::fmt;
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// What was being done to a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Opening or reading it.
    Read,
    /// Creating, writing or renaming it.
    Write,
    /// Locking it.
    Lock,
}

/// A failed file operation. It prints as `cannot read PATH: CAUSE`.
#[derive(Debug)]
pub struct FileError {
    /// What failed.
    pub action: Action,
    /// The path as the caller gave it.
    pub path: PathBuf,
    /// Why it failed.
    pub cause: io::Error,
}

impl FileError {
    /// For `map_err`: adds the action and the path to an I/O error.
    pub fn of(action: Action, path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        move |cause| Self { action, path: path.to_owned(), cause }
    }

    /// Whether the path is at fault. A full disk or a lack of locks is the machine's fault.
    pub fn is_bad_input(&self) -> bool {
        use ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
        let is_full = matches!(self.cause.kind(), StorageFull | QuotaExceeded | FileTooLarge);
        self.action == Action::Read || self.action == Action::Write && !is_full
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = match self.action {
            Action::Read => "read",
            Action::Write => "write",
            Action::Lock => "lock",
        };
        write!(f, "cannot {verb} {}: {}", self.path.display(), self.cause)
    }
}

impl std::error::Error for FileError {}

/// Reads a file or a pipe. More than `limit` bytes are an [`ErrorKind::FileTooLarge`].
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let failed = FileError::of(Action::Read, path);
    let check_size = |size: u64| {
        let message = format!("the file is larger than the limit of {limit} bytes");
        if size > limit { Err(io::Error::new(ErrorKind::FileTooLarge, message)) } else { Ok(()) }
    };
    let file = File::open(path).map_err(failed)?;
    let metadata = file.metadata().map_err(failed)?;
    if metadata.is_file() {
        check_size(metadata.len()).map_err(failed)?;
    }
    // A pipe has no size, and a file may grow.
    let mut bytes = Vec::new();
    file.take(limit.saturating_add(1)).read_to_end(&mut bytes).map_err(failed)?;
    check_size(bytes.len() as u64).map_err(failed)?;
    Ok(bytes)
}

/// Like [`read`], but a folder, pipe or device is an [`ErrorKind::InvalidInput`], because opening
/// a pipe can block for ever.
pub fn read_regular(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let failed = FileError::of(Action::Read, path);
    if !fs::metadata(path).map_err(failed)?.is_file() {
        return Err(failed(io::Error::new(ErrorKind::InvalidInput, "it is not an ordinary file")));
    }
    read(path, limit)
}

/// Creates a folder and its parents, unless they exist.
pub fn create_folder(path: &Path) -> Result<(), FileError> {
    let explain = |cause: io::Error| match cause.kind() {
        ErrorKind::AlreadyExists => io::Error::other("this is a file, and a folder is needed"),
        _ => cause,
    };
    fs::create_dir_all(path).map_err(explain).map_err(FileError::of(Action::Write, path))
}

/// Writes a file atomically: after a crash it has either its old contents or all of the new.
///
/// It gets the permissions of a new file. A symbolic link at `path` is replaced, not followed.
pub fn replace(path: &Path, contents: &[u8]) -> Result<(), FileError> {
    write_and_rename(path, contents, None).map_err(FileError::of(Action::Write, path))
}

/// Like [`replace`], but a file that exists keeps its permissions.
pub fn replace_keeping_permissions(path: &Path, contents: &[u8]) -> Result<(), FileError> {
    let permissions = fs::metadata(path).ok().map(|old| old.permissions());
    write_and_rename(path, contents, permissions).map_err(FileError::of(Action::Write, path))
}

/// Checks that [`replace`] can create a file beside `path`, and leaves nothing behind.
pub fn check_replaceable(path: &Path) -> Result<(), FileError> {
    draft_beside(path).map(drop).map_err(FileError::of(Action::Write, path))
}

fn write_and_rename(path: &Path, bytes: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    let (mut file, draft) = draft_beside(path)?.into_parts();
    permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(draft.persist(path)?)
}

/// A temporary file in the folder of `path`. `tempfile_in` would make it private to its owner.
fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    let create = |draft: &Path| File::create_new(draft);
    tempfile::Builder::new().prefix(".leiserchess-").suffix(".draft").make_in(folder, create)
}
