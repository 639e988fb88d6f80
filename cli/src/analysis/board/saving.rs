//! Saving the board's games. Only those that have changed are written, each in its own place.

use std::path::{Path, PathBuf};

use leiserchess_support::shell;

use super::{AnalysisBoard, GameTree, Reply, in_words};
use crate::failure::Failure;
use crate::game::save_file::SaveFile;

#[derive(Default)]
pub(super) struct Destination {
    path: Option<PathBuf>,
    /// Whether it is still the file that the games come from.
    pub(super) is_source: bool,
    /// Whether every change is saved at once.
    is_automatic: bool,
    /// The error of the last save, if it failed.
    error: Option<String>,
}

impl Destination {
    /// The file that the board's games come from.
    pub(super) fn source(path: &Path) -> Self {
        Self { path: Some(path.to_owned()), is_source: true, ..Self::default() }
    }
}

impl AnalysisBoard {
    pub(crate) fn file(&self) -> Option<&Path> {
        self.destination.path.as_deref()
    }

    pub(crate) fn save_error(&self) -> Option<&str> {
        self.destination.error.as_deref()
    }

    pub(crate) fn unsaved(&self) -> impl Iterator<Item = &GameTree> {
        self.games.iter().filter(|game| game.is_unsaved())
    }

    /// Gives up the changes, as the user has declined to save them.
    pub(crate) fn abandon_changes(&mut self) {
        self.games.iter_mut().for_each(GameTree::mark_saved);
    }

    /// Saves every change to `path` from now on.
    pub(crate) fn keep_saving(&mut self, path: &Path) -> Result<(), Failure> {
        self.destination.is_automatic = true;
        self.open_file(path).map(drop)
    }

    pub(super) fn autosave(&mut self) {
        if self.destination.is_automatic && self.unsaved().next().is_some() {
            let _ = self.save("");
        }
    }

    /// Saves to the file called `name` or, if that is empty, to the same file as before.
    pub(super) fn save(&mut self, name: &str) -> Reply {
        let path = (!name.is_empty()).then(|| shell::path(name)).or(self.destination.path.clone());
        let path = path.ok_or("There is no file yet. Type save and its name.")?;
        self.destination.error = self.write(&path).err();
        match self.save_error() {
            Some(error) => Err(format!("{error}.")),
            None => Ok(format!("Saved in {}.", path.display())),
        }
    }

    /// Writes the games that have changed, and the open one if the file lacks it.
    fn write(&mut self, path: &Path) -> Result<(), String> {
        let mut file = self.open_file(path).map_err(in_words)?;
        for (index, game) in self.games.iter_mut().enumerate() {
            if game.is_unsaved() || (index == self.open && game.in_file.is_none()) {
                file.saved.clone_from(&game.in_file);
                file.save_even_unplayed(&game.moves().record())?;
                game.in_file = file.saved.take();
                game.mark_saved();
            }
        }
        Ok(())
    }

    /// Makes `path` the board's file. In another file than before, no game has a place yet.
    fn open_file(&mut self, path: &Path) -> Result<SaveFile, Failure> {
        let file = SaveFile::open(path, self.game.start().rules())?;
        if !self.file().is_some_and(|old| file.is(old)) {
            self.games.iter_mut().for_each(|game| game.in_file = None);
            self.destination.is_source = false;
        }
        self.destination.path = Some(path.to_owned());
        Ok(file)
    }
}
