//! Telling whether a file that decides a result is still the same.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::file::{Action, FileError};
use crate::hash::Digest;

/// The hash of each file's contents, by the name that messages give the file.
pub type Fingerprints = BTreeMap<String, String>;

/// An ordinary file, with its size and time of change when it was first seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WatchedFile {
    path: PathBuf,
    size: u64,
    modified: SystemTime,
}

impl WatchedFile {
    /// `None` if there is no ordinary file at `path`.
    pub fn at(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self {
            path: path.to_owned(),
            size: metadata.len(),
            modified: metadata.modified().ok()?,
        })
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it had been written between `start` and now, when it was first seen.
    pub fn was_written_since(&self, start: SystemTime) -> bool {
        (start..=SystemTime::now()).contains(&self.modified)
    }

    /// Whether it has been written or removed since it was first seen.
    pub fn has_changed(&self) -> bool {
        Self::at(&self.path).as_ref() != Some(self)
    }

    /// A hash of its contents, in hexadecimal.
    pub fn fingerprint(&self) -> Result<String, FileError> {
        let mut digest = Digest::default();
        let copied = File::open(&self.path).and_then(|mut file| io::copy(&mut file, &mut digest));
        copied.map_err(FileError::of(Action::Read, &self.path))?;
        Ok(format!("{:016x}", digest.value()))
    }
}

/// The name of the first file that only one of the two has, or that has other contents in them.
pub fn first_change<'a>(old: &'a Fingerprints, new: &'a Fingerprints) -> Option<&'a str> {
    old.keys().chain(new.keys()).find(|&name| old.get(name) != new.get(name)).map(String::as_str)
}
