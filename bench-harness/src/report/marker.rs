//! Makes the table that a page's marker asks for.

use std::path::{Path, PathBuf};

use leiserchess_support::table::Table;

use super::analysis::Analysis;
use super::selection::Selection;
use super::source::Samples;
use super::tables::by_name::{TABLES, Tabulate};
use crate::error::{Error, Result};
use crate::words::{listed, quoted};

pub(super) struct Marker {
    name: &'static str,
    tabulate: Tabulate,
    folders: Vec<PathBuf>,
    selection: Selection,
    by_folder: bool,
}

impl Marker {
    /// The folders among `words` are relative to `page`.
    pub(super) fn parse(page: &Path, words: &str) -> Result<Self> {
        let mut words = words.split_whitespace();
        let name = words.next().unwrap_or_default();
        let &(name, tabulate) = TABLES.iter().find(|(it, _)| *it == name).ok_or_else(|| {
            let known = listed(TABLES.map(|(name, _)| name));
            Error::input(format!("there is no table {}; there are {known}", quoted(name)))
        })?;
        let (mut selection, mut folders, mut by_folder) = (Selection::default(), Vec::new(), false);
        for word in words {
            match word {
                "by-phase" => _ = selection.by_phase(),
                "by-folder" => by_folder = true,
                _ if word.contains('=') => _ = selection.only(word)?,
                _ => folders.push(page.with_file_name(word)),
            }
        }
        Ok(Self { name, tabulate, folders, selection, by_folder })
    }

    pub(super) fn table(&self) -> Result<Table> {
        let folders = Vec::from_iter(self.folders.iter().map(PathBuf::as_path));
        if !self.by_folder || folders.is_empty() {
            return self.table_of(&folders);
        }
        let part = |folder: &Path| {
            let name = folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy();
            Ok((name.into_owned(), self.table_of(&[folder])?))
        };
        Ok(Table::stacked("Sweep", &folders.into_iter().map(part).collect::<Result<Vec<_>>>()?))
    }

    fn table_of(&self, folders: &[&Path]) -> Result<Table> {
        let table = (self.tabulate)(&Analysis::new(Samples::read(folders, &self.selection)?)?)?;
        if table.rows.is_empty() {
            let paths = listed(folders.iter().map(|folder| folder.display()));
            return Err(Error::input(format!("the samples in {paths} have no {}", self.name)));
        }
        Ok(table)
    }
}
