//! A sweep's exclusive hold on its folder: creating it, resuming in it and adding samples.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::manifest::Manifest;
use super::runs::{Row, Runs};
use super::sample::{Sample, VERSION_COLUMN};
use super::{MANIFEST_FILE, RUNS_FILE};
use crate::error::{Error, Result};
use crate::input::text;

const LOCK_FILE: &str = ".lock";

/// The columns before the engine's counters.
const LEADING_COLUMNS: &str = "position,depth,workers,tables,repeat,nodes,seconds,score,bestmove,\
    scheduler,pin,pinned,oversubscribed,seed,simulated_cores,ticks";

/// A folder that no other sweep can write. The system releases it however this process ends.
pub(crate) struct Folder {
    path: PathBuf,
    _lock: File,
}

/// The open `runs.csv` of a [`Folder`].
pub(crate) struct Journal {
    _folder: Folder,
    path: PathBuf,
    file: File,
    columns: Vec<String>,
    /// Whether another commit began the folder, which its manifest goes on saying.
    pub(crate) changed_commit: bool,
}

impl Folder {
    pub(crate) fn lock(path: &Path) -> Result<Self> {
        let lock = fs::create_dir_all(path)
            .and_then(|()| File::create(path.join(LOCK_FILE)))
            .map_err(|cause| Error::unwritable(path, &cause))?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path: path.to_owned(), _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(Error::in_file(
                path,
                "another sweep is writing this folder; wait for it, or choose another folder",
            )),
            Err(TryLockError::Error(cause)) => {
                Err(Error::failure(format!("cannot lock {}: {cause}", path.display())))
            }
        }
    }

    /// Starts the sweep that `manifest` describes, or resumes it and returns the rows so far.
    pub(crate) fn open(
        self,
        manifest: &Manifest,
        counters: &[&str],
    ) -> Result<(Journal, Vec<Row>)> {
        let changed_commit = self.claim(manifest)?.build.commit != manifest.build.commit;
        let path = self.path.join(RUNS_FILE);
        let mut columns: Vec<String> = LEADING_COLUMNS
            .split(',')
            .chain(counters.iter().copied())
            .chain([VERSION_COLUMN])
            .map(String::from)
            .collect();
        let bytes = if path.exists() { text::read_bytes(&path)? } else { Vec::new() };
        let rows = if csv_line(&columns).starts_with(&bytes) {
            replace(&path, &csv_line(&columns))?;
            Vec::new()
        } else {
            restore(&path, &bytes, &mut columns)?
        };
        let file = File::options().append(true).open(&path);
        let file = file.map_err(|cause| Error::unwritable(&path, &cause))?;
        Ok((Journal { _folder: self, path, file, columns, changed_commit }, rows))
    }

    /// Returns the manifest that the folder was begun with, which may be this one.
    fn claim(&self, manifest: &Manifest) -> Result<Manifest> {
        let path = self.path.join(MANIFEST_FILE);
        let refusal = if path.exists() {
            let stored = Manifest::read(&path)?;
            match stored.conflict(manifest) {
                Some(conflict) => format!("holds a different sweep: {conflict}"),
                None => return Ok(stored),
            }
        } else if self.path.join(RUNS_FILE).exists() {
            format!("holds a {RUNS_FILE} but no {MANIFEST_FILE} to say how it was made")
        } else {
            return replace(&path, manifest.to_json().as_bytes()).map(|()| manifest.clone());
        };
        Err(Error::input(format!("{} {refusal}; choose another folder", self.path.display())))
    }
}

impl Journal {
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Returns once the sample is on disk. `details` are the cells that a [`Sample`] leaves out.
    pub(crate) fn append(&mut self, sample: &Sample, details: &[(&str, String)]) -> Result<()> {
        let detail = |column: &str| details.iter().find(|d| d.0 == column).map(|d| d.1.as_str());
        let line = row_line(&self.columns, sample, detail);
        self.file.write_all(&line).and_then(|()| self.file.sync_data()).map_err(|cause| {
            Error::failure(format!(
                "cannot write {}: {cause}; the samples so far are kept, and the same command resumes",
                self.path.display()
            ))
        })
    }
}

/// Reads earlier samples, and leaves the file in the form that rows are appended in: without a
/// torn line, and without a spreadsheet's spellings. Columns that others added join `columns`.
fn restore(path: &Path, bytes: &[u8], columns: &mut Vec<String>) -> Result<Vec<Row>> {
    let runs = Runs::parse(path, &text::decode(bytes))?;
    for column in &runs.columns {
        if !columns.contains(column) {
            columns.insert(columns.len() - 1, column.clone());
        }
    }
    let mut clean = csv_line(&*columns);
    for row in &runs.rows {
        let stored = |name: &str| row.cells.get(runs.columns.iter().position(|c| c == name)?);
        clean.extend(row_line(columns, &row.sample, stored));
    }
    if !bytes.starts_with(&clean) {
        if clean.strip_suffix(b"\n") != Some(bytes) {
            keep_copy(path, bytes)?;
        }
        replace(path, &clean)?;
    } else if bytes.len() > clean.len() {
        if bytes[clean.len()..].contains(&b'\n') {
            keep_copy(path, bytes)?;
        }
        // Truncating needs no free space, which matters when a full disk tore the line.
        let file = File::options().write(true).open(path);
        file.and_then(|file| file.set_len(clean.len() as u64))
            .map_err(|cause| Error::unwritable(path, &cause))?;
    }
    Ok(runs.rows)
}

/// Keeps a file that someone edited, as its comments and titles are about to go.
fn keep_copy(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut names = (1..).map(|number| path.with_extension(format!("csv.{number}.bak")));
    replace(&names.find(|name| !name.exists()).expect("names never run out"), bytes)
}

/// Writes a file so that an interruption leaves either the old contents or the new.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let temporary = path.with_added_extension("tmp");
    let write = || -> io::Result<()> {
        let mut file = File::create(&temporary)?;
        file.write_all(contents)?;
        file.sync_all()?;
        fs::rename(&temporary, path)
    };
    write().map_err(|cause| {
        // Failing to tidy up is not worth hiding the first error for.
        let _ = fs::remove_file(&temporary);
        Error::unwritable(path, &cause)
    })
}

fn row_line<'a>(
    columns: &[String],
    sample: &Sample,
    other: impl Fn(&str) -> Option<&'a str>,
) -> Vec<u8> {
    let cell = |name: &String| sample.cell(name).or_else(|| other(name).map(String::from));
    csv_line(columns.iter().map(|name| cell(name).unwrap_or_default()))
}

fn csv_line(cells: impl IntoIterator<Item: AsRef<[u8]>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells).expect("writing to memory cannot fail");
    writer.into_inner().expect("writing to memory cannot fail")
}
