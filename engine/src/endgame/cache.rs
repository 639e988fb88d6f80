//! The folder in which tables are kept between runs, and loading a table through it.

use std::ffi::OsString;
use std::io::ErrorKind::{FileTooLarge, InvalidInput, NotADirectory, NotFound};
use std::path::{Path, PathBuf};
use std::{env, io};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use leiserchess_board::Rules;
use leiserchess_support::file::{FileError, create_folder, read_regular, replace};

use super::file::{self, Corruption};
use super::material::Material;
use super::progress::Event;
use super::table::Table;

/// Where tables are stored, if anywhere. Any number of processes may share a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cache {
    folder: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum CacheError {
    #[error("cannot read the table {}: {}", .0.path.display(), .0.cause)]
    Unreadable(FileError),
    #[error("the table {} is damaged: {}", .0.display(), .1)]
    Damaged(PathBuf, Corruption),
    #[error("cannot store the table as {}, so it will have to be built again: {}", .0.display(), .1)]
    Unwritable(PathBuf, io::Error),
}

impl Cache {
    /// The folder that the variable `LEISERCHESS_CACHE` names, or none if that is `off`. Without
    /// the variable, it is `leiserchess` in the system's cache folder for this user.
    pub fn user() -> Self {
        if let Some(setting) = env::var_os("LEISERCHESS_CACHE").filter(|value| !value.is_empty()) {
            return Self::named(setting);
        }
        // `etcetera` would ignore this variable on macOS, and for a user without a home folder.
        let xdg = env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
        let base = (xdg.filter(|folder| cfg!(unix) && folder.is_absolute()))
            .or_else(|| Some(choose_native_strategy().ok()?.cache_dir()));
        Self { folder: base.map(|base| base.join("leiserchess")) }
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

    /// Reads a setting: a folder, or `off`.
    pub fn named(setting: OsString) -> Self {
        if setting.eq_ignore_ascii_case("off") { Self::off() } else { Self::at(setting) }
    }

    fn path(&self, rules: Rules, material: Material) -> Option<PathBuf> {
        Some(self.folder()?.join(file::name(rules, material)))
    }

    pub(super) fn load(
        &self,
        rules: Rules,
        material: Material,
    ) -> Result<Option<Table>, CacheError> {
        let Some(path) = self.path(rules, material) else { return Ok(None) };
        let decoded = match read_regular(&path, file::max_length(rules, material) as u64) {
            Ok(bytes) => file::decode(&bytes, rules, material),
            Err(error) => match error.cause.kind() {
                NotFound | NotADirectory => return Ok(None),
                InvalidInput => Err(Corruption::NoFile),
                FileTooLarge => Err(Corruption::Length),
                _ => return Err(CacheError::Unreadable(error)),
            },
        };
        decoded.map(Some).map_err(|corruption| CacheError::Damaged(path, corruption))
    }

    pub(super) fn store(&self, table: &Table) -> Result<(), CacheError> {
        let Some(path) = self.path(table.rules, table.material) else { return Ok(()) };
        // Processes that store a table at once write the same bytes, so any of them may win.
        let stored = (self.folder().map_or(Ok(()), create_folder))
            .and_then(|()| replace(&path, &file::encode(table)));
        stored.map_err(|error| CacheError::Unwritable(path, error.cause))
    }
}

impl Table {
    /// Reads the table from `cache`, or else builds it on the current rayon pool and stores it.
    ///
    /// A damaged file is replaced. The two-King table takes milliseconds, and is never stored.
    pub fn load_or_build(
        rules: Rules,
        material: Material,
        cache: &Cache,
        mut on_event: impl FnMut(Event) + Send,
    ) -> Self {
        let cache = if material == Material::Kings { &Cache::off() } else { cache };
        Self::load_or_build_in(cache, rules, material, &mut on_event)
    }

    /// The largest table that needs no long build: the three-piece one if `cache` has a valid copy,
    /// and else the two-King one. It writes nothing and starts no threads.
    pub fn available(rules: Rules, cache: &Cache) -> Self {
        let stored = cache.load(rules, Material::KingsAndPawn).ok().flatten();
        stored.unwrap_or_else(|| Self::build(rules, Material::Kings, &mut |_| {}))
    }

    pub(super) fn load_or_build_in(
        cache: &Cache,
        rules: Rules,
        material: Material,
        on_event: &mut (dyn FnMut(Event) + Send),
    ) -> Self {
        match cache.load(rules, material) {
            Ok(Some(table)) => return table,
            Ok(None) => {}
            Err(error) => on_event(Event::Warning(format!("{error}; building it anew"))),
        }
        let table = Self::build(rules, material, &mut |share| on_event(Event::Progress(share)));
        if let Err(error) = cache.store(&table) {
            on_event(Event::Warning(error.to_string()));
        }
        table
    }
}
