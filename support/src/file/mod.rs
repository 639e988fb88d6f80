//! Reading and replacing whole files, with errors that name the action and the path.

mod draft;

use std::fmt;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

pub use draft::Fill;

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
    let file = File::open(path).map_err(failed)?;
    let metadata = file.metadata().map_err(failed)?;
    // A pipe has no size, and a file may grow, so what is read is checked too.
    if metadata.is_file() {
        check_size(metadata.len(), limit).map_err(failed)?;
    }
    read_stream(file, limit).map_err(failed)
}

pub(crate) fn read_stream(stream: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
    bytes.shrink_to_fit();
    check_size(bytes.len() as u64, limit).map(|()| bytes)
}

fn check_size(size: u64, limit: u64) -> io::Result<()> {
    let message = format!("the file is larger than the limit of {limit} bytes");
    if size > limit { Err(io::Error::new(ErrorKind::FileTooLarge, message)) } else { Ok(()) }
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
/// Temporary files that killed processes left in the folder are removed.
pub fn replace(path: &Path, contents: &[u8]) -> Result<(), FileError> {
    let fill: Fill = &|file| file.write_all(contents);
    draft::write(path, fill, None).map_err(FileError::of(Action::Write, path))
}

/// Like [`replace`], but a file that exists keeps its permissions.
pub fn replace_keeping_permissions(path: &Path, contents: &[u8]) -> Result<(), FileError> {
    replace_with(path, &|file| file.write_all(contents))
}

/// Like [`replace_keeping_permissions`], for contents that `fill` writes.
pub fn replace_with(path: &Path, fill: Fill) -> Result<(), FileError> {
    let permissions = fs::metadata(path).ok().map(|old| old.permissions());
    draft::write(path, fill, permissions).map_err(FileError::of(Action::Write, path))
}

/// Writes output to a place that the user named. An ordinary file is replaced atomically, through
/// any link to it. A pipe or a device is simply written to.
pub fn write_output(path: &Path, fill: Fill) -> Result<(), FileError> {
    let failed = FileError::of(Action::Write, path);
    if is_stream(path) {
        let mut stream = File::options().write(true).open(path).map_err(failed)?;
        return fill(&mut stream).map_err(failed);
    }
    check_output(path)?;
    replace_with(&link_target(path), fill).map_err(|error| failed(error.cause))
}

/// Checks that [`write_output`] can write to `path`, and changes nothing.
pub fn check_output(path: &Path) -> Result<(), FileError> {
    let failed = FileError::of(Action::Write, path);
    if is_stream(path) {
        return Ok(());
    }
    // A rename would also replace a file that is read-only.
    if path.exists() {
        File::options().append(true).open(path).map_err(failed)?;
    }
    draft::check(&link_target(path)).map_err(failed)
}

fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// The path with links followed, as renaming onto a link would replace the link.
pub fn link_target(path: &Path) -> PathBuf {
    // A link to a file that doesn't exist yet has no canonical form.
    fs::canonicalize(path)
        .or_else(|_| fs::read_link(path).map(|target| path.with_file_name("").join(target)))
        .unwrap_or_else(|_| path.to_owned())
}

/// Checks that [`replace`] can create a file beside `path`, and leaves nothing behind.
pub fn check_replaceable(path: &Path) -> Result<(), FileError> {
    draft::check(path).map_err(FileError::of(Action::Write, path))
}
