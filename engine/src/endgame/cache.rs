//! The folder in which tables are kept between runs.

use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, process};

use leiserchess_board::Rules;

use super::file::{self, Damage};
use super::{Material, Table};

/// Where tables are stored, if anywhere. Any number of processes may share a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cache {
    folder: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Trouble {
    #[error("cannot read the table {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("the table {} is damaged: {}", .0.display(), .1)]
    Damaged(PathBuf, Damage),
    #[error("cannot store the table as {}, so it will have to be built again: {}", .0.display(), .1)]
    Unwritable(PathBuf, io::Error),
}

impl Cache {
    /// The folder that the variable `LEISERCHESS_CACHE` names, or none if that is `off`. Without
    /// the variable, it is `leiserchess` in the system's cache folder for this user.
    pub fn user() -> Self {
        Self::of_environment(|name| env::var_os(name), env::home_dir())
    }

    /// This folder, which is made when a table is first stored.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()) }
    }

    /// No folder: nothing is read or written.
    pub fn off() -> Self {
        Self { folder: None }
    }

    /// The folder, if there is one.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// A setting as users write it: a folder, or `off`.
    #[doc(hidden)]
    pub fn named(setting: OsString) -> Self {
        if setting.eq_ignore_ascii_case("off") { Self::off() } else { Self::at(setting) }
    }

    pub(super) fn of_environment(
        variable: impl Fn(&str) -> Option<OsString>,
        home: Option<PathBuf>,
    ) -> Self {
        if let Some(setting) = variable("LEISERCHESS_CACHE").filter(|value| !value.is_empty()) {
            return Self::named(setting);
        }
        let (name, under_home) = match env::consts::OS {
            "windows" => ("LOCALAPPDATA", "AppData/Local"),
            "macos" => ("XDG_CACHE_HOME", "Library/Caches"),
            _ => ("XDG_CACHE_HOME", ".cache"),
        };
        let chosen = variable(name).map(PathBuf::from).filter(|folder| folder.is_absolute());
        let base = chosen.or_else(|| Some(home?.join(under_home)));
        Self { folder: base.map(|base| base.join("leiserchess")) }
    }

    fn path(&self, rules: Rules, material: Material) -> Option<PathBuf> {
        Some(self.folder()?.join(file::name(rules, material)))
    }

    pub(super) fn load(&self, rules: Rules, material: Material) -> Result<Option<Table>, Trouble> {
        let Some(path) = self.path(rules, material) else { return Ok(None) };
        let decoded = match read(&path, file::longest(rules, material)) {
            Ok(bytes) => bytes.and_then(|bytes| file::decode(&bytes, rules, material)),
            Err(cause) if matches!(cause.kind(), NotFound | NotADirectory) => return Ok(None),
            Err(cause) => return Err(Trouble::Unreadable(path, cause)),
        };
        decoded.map(Some).map_err(|damage| Trouble::Damaged(path, damage))
    }

    pub(super) fn store(&self, table: &Table) -> Result<(), Trouble> {
        let Some(path) = self.path(table.rules, table.material) else { return Ok(()) };
        replace(&path, &file::encode(table)).map_err(|cause| Trouble::Unwritable(path, cause))
    }
}

/// Looks before it opens, as a named pipe would block and a huge file fill the memory.
fn read(path: &Path, longest: usize) -> io::Result<Result<Vec<u8>, Damage>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Ok(Err(Damage::NoFile));
    }
    if metadata.len() > longest as u64 {
        return Ok(Err(Damage::Length));
    }
    fs::read(path).map(Ok)
}

/// Writes a draft that no other writer shares and renames it, so that the file is always whole.
/// Rivals write the same bytes, so it doesn't matter who is last.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    // Processes in different containers can have the same id.
    let unique = RandomState::new().hash_one(process::id());
    let draft = path.with_added_extension(format!("{unique:016x}.draft"));
    let mut file = File::create_new(&draft)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| drop(fs::remove_file(&draft)))
}
