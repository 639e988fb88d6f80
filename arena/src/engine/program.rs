//! The program behind an engine, and how it is started.

use std::path::{self, Path, PathBuf};
use std::process::Command;

use leiserchess_support::fingerprint::{Fingerprints, WatchedFile};

use super::secrets;
use leiserchess_support::error::{Error, Result};

#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    /// The path as it was given, until [`Self::locate`] makes it absolute.
    pub(crate) path: PathBuf,
    pub(crate) arguments: Vec<String>,
    pub(crate) folder: Option<PathBuf>,
    pub(crate) environment: Vec<(String, String)>,
    /// The program's file, once it has been located.
    file: Option<WatchedFile>,
    /// The other files that decide how it plays, each with the name that records give it. The
    /// handshake finds them.
    pub(crate) inputs: Vec<(String, WatchedFile)>,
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
        self.file = WatchedFile::at(&self.path);
        Ok(())
    }

    /// The command that starts the program. It fails if the program or one of its inputs has
    /// changed, since the results of two engines must not be counted together.
    pub(crate) fn command(&self, workers: usize) -> Result<Command> {
        if self.file.as_ref().is_some_and(WatchedFile::has_changed) {
            return Err(Error::failure(format!(
                "{} has changed during the match; play a copy that is not rebuilt",
                self.path.display()
            )));
        }
        if let Some((name, _)) = self.inputs.iter().find(|(_, file)| file.has_changed()) {
            return Err(Error::failure(format!(
                "its file {name} has changed since the start; use a copy that stays as it is"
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

    /// A hash of the program's file.
    pub(crate) fn fingerprint(&self) -> Result<String> {
        let gone = || Error::input(format!("there is no program {}", self.path.display()));
        Ok(self.file.as_ref().ok_or_else(gone)?.fingerprint()?)
    }

    /// A hash of each of its inputs.
    pub(crate) fn input_fingerprints(&self) -> Result<Fingerprints> {
        self.inputs.iter().map(|(name, file)| Ok((name.clone(), file.fingerprint()?))).collect()
    }

    /// Removes the environment's values from something that the engine said, so that it can be shown.
    pub(crate) fn redacted(&self, text: &str) -> String {
        secrets::redacted(text, &self.environment)
    }

    /// The arguments, folder and environment as `KEY=VALUE` words. The values are not concealed.
    pub(super) fn words(&self) -> impl Iterator<Item = String> {
        (self.arguments.iter().map(|argument| format!("arg={argument}")))
            .chain(self.folder.iter().map(|folder| format!("dir={}", folder.display())))
            .chain(self.environment.iter().map(|(name, value)| format!("env.{name}={value}")))
    }
}
