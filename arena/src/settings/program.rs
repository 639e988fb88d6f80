//! The program behind an engine, and how it is started.

use std::fs::{self, File};
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use leiserchess_support::file::{Action, FileError};
use leiserchess_support::hash::Digest;

use crate::error::{Error, Result};

#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    /// As it was given, until [`Self::locate`] makes it absolute.
    pub(crate) path: PathBuf,
    pub(crate) arguments: Vec<String>,
    pub(super) folder: Option<PathBuf>,
    pub(super) environment: Vec<(String, String)>,
    /// The file's size and modification time when it was located.
    stamp: Option<(u64, SystemTime)>,
}

impl Program {
    /// Finds the program: in the engine's folder, then for a bare name on the `PATH`, then in the
    /// current folder.
    pub(crate) fn locate(&mut self) -> Result<()> {
        if let Some(folder) = self.folder.as_ref().filter(|folder| !folder.is_dir()) {
            return Err(Error::input(format!("there is no folder {}", folder.display())));
        }
        let in_folder = |folder: &Path| Some(folder.join(&self.path)).filter(|file| file.is_file());
        let is_bare = self.path.components().count() == 1;
        let found = (self.folder.as_deref().and_then(in_folder))
            .or_else(|| is_bare.then(|| which::which(&self.path).ok())?)
            .or_else(|| in_folder(Path::new("")));
        self.path = (found.and_then(|file| path::absolute(file).ok()))
            .ok_or_else(|| Error::input(format!("there is no program {}", self.path.display())))?;
        self.stamp = stamp(&self.path);
        Ok(())
    }

    /// The command that starts the program. It fails if the file has changed, since the games of
    /// two builds must not be counted together.
    pub(crate) fn command(&self, workers: usize) -> Result<Command> {
        if stamp(&self.path) != self.stamp {
            return Err(Error::failure(format!(
                "{} has changed during the match; play a copy that is not rebuilt",
                self.path.display()
            )));
        }
        let mut command = Command::new(&self.path);
        // The course's engines would otherwise take every CPU.
        command.env("CILK_NWORKERS", workers.to_string());
        command.args(&self.arguments).envs(self.environment.iter().cloned());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        Ok(command)
    }

    /// A hash of the file's contents.
    pub(crate) fn hash(&self) -> Result<u64> {
        let mut digest = Digest::default();
        let copied = File::open(&self.path).and_then(|mut file| io::copy(&mut file, &mut digest));
        copied.map_err(FileError::of(Action::Read, &self.path))?;
        Ok(digest.value())
    }

    /// All but the path, as `KEY=VALUE` words.
    pub(super) fn words(&self) -> impl Iterator<Item = String> {
        (self.arguments.iter().map(|argument| format!("arg={argument}")))
            .chain(self.folder.iter().map(|folder| format!("dir={}", folder.display())))
            .chain(self.environment.iter().map(|(name, value)| format!("env.{name}={value}")))
    }
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
