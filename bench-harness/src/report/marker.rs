//! Makes the table that a page's marker asks for.

use std::path::{Path, PathBuf};

use super::analysis::{Analysis, Chapter};
use super::document::Table;
use super::selection::Selection;
use super::source::Samples;
use super::{fastest, predicted, predictions, spread, tables};
use crate::error::{Error, Result};
use crate::words::{listed, quoted};

type Tabulate = fn(&Analysis) -> Result<Table>;

const TABLES: [(&str, Tabulate); 11] = [
    ("effects", |all| Ok(merged(all, tables::effects))),
    ("margins", |all| Ok(merged(all, tables::margins))),
    ("configurations", |all| Ok(merged(all, tables::configurations))),
    ("scaling", |all| Ok(merged(all, tables::scaling))),
    ("spread", |all| Ok(merged(all, spread::table))),
    ("counters", |all| Ok(merged(all, tables::shares))),
    ("events", |all| Ok(merged(all, tables::events))),
    ("fastest", fastest::table),
    ("predictions", |all| Ok(predictions::table(all))),
    ("predicted-effects", |all| Ok(predicted::table(all, predicted::effects))),
    ("predicted-scaling", |all| Ok(predicted::table(all, predicted::scaling))),
];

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

/// One table for all sections. With several, a first column names each row's; with one, the workers
/// are marked if they are simulated.
fn merged(analysis: &Analysis, tabulate: fn(&Chapter) -> Table) -> Table {
    let [chapter] = &analysis.chapters[..] else {
        let parts = analysis.chapters.iter().map(|it| (it.title.clone(), tabulate(it)));
        return Table::stacked("Conditions", &Vec::from_iter(parts));
    };
    let (mut table, setup) = (tabulate(chapter), &chapter.section.conditions.setup);
    if setup.simulated_cores.is_some() {
        table.header[0] = "Simulated workers".into();
        table.rows.iter_mut().for_each(|row| row[0] += &setup.machine_after(" on "));
    }
    table
}
