//! Writing a sweep's folder: locking it, resuming in it and appending samples.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use leiserchess_support::file::{self, Action, FileError, replace};
use leiserchess_support::{lock, text};

use super::manifest::Manifest;
use super::runs::{Row, Runs};
use super::sample::{Sample, VERSION_COLUMN};
use super::{MANIFEST_FILE, RUNS_FILE};
use crate::error::{Error, Result};
use crate::words::quoted;

const LOCK_FILE: &str = ".lock";

/// The columns before the subject's counters.
const LEADING_COLUMNS: &str = "position,depth,workers,tables,repeat,nodes,seconds,score,bestmove,\
    scheduler,pin,pinned,oversubscribed,seed,simulated_cores,ticks";

/// A folder that no other sweep can write. The system releases it however this process ends.
pub(crate) struct Folder {
    path: PathBuf,
    _lock: File,
}

/// The open `runs.csv` of a [`Folder`].
pub(crate) struct RunsWriter {
    _folder: Folder,
    path: PathBuf,
    file: File,
    columns: Vec<String>,
    /// Whether another commit began the folder. The manifest keeps naming that one.
    pub(crate) changed_commit: bool,
}

impl Folder {
    pub(crate) fn lock(path: &Path) -> Result<Self> {
        let busy = "another sweep is writing this folder; wait for it, or choose another folder";
        let lock = lock::try_folder(path, LOCK_FILE)?.ok_or_else(|| Error::in_file(path, busy))?;
        Ok(Self { path: path.to_owned(), _lock: lock.file })
    }

    /// Starts the sweep that `manifest` describes, or resumes it and returns the rows so far.
    pub(crate) fn open(
        self,
        manifest: &Manifest,
        counters: &[String],
    ) -> Result<(RunsWriter, Vec<Row>)> {
        let mut columns = columns(counters)?;
        let changed_commit =
            self.check_or_write_manifest(manifest)?.build.commit != manifest.build.commit;
        let path = self.path.join(RUNS_FILE);
        let bytes = if path.exists() { file::read(&path, text::MAX_BYTES)? } else { Vec::new() };
        let rows = if csv_line(&columns).starts_with(&bytes) {
            replace(&path, &csv_line(&columns))?;
            Vec::new()
        } else {
            restore(&path, &bytes, &mut columns)?
        };
        let file = File::options().append(true).open(&path);
        let file = file.map_err(FileError::of(Action::Write, &path))?;
        Ok((RunsWriter { _folder: self, path, file, columns, changed_commit }, rows))
    }

    /// Returns the stored manifest if it agrees with `manifest`. A new folder gets `manifest`.
    fn check_or_write_manifest(&self, manifest: &Manifest) -> Result<Manifest> {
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
            replace(&path, manifest.to_json().as_bytes())?;
            return Ok(manifest.clone());
        };
        Err(Error::input(format!("{} {refusal}; choose another folder", self.path.display())))
    }
}

impl RunsWriter {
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

/// The header of a new file. Refuses a counter whose name would not read back as its own column.
fn columns(counters: &[String]) -> Result<Vec<String>> {
    let mut columns: Vec<String> = LEADING_COLUMNS.split(',').map(String::from).collect();
    for name in counters.iter().map(String::as_str).chain([VERSION_COLUMN]) {
        let is_plain = name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
        if name.is_empty() || !is_plain || columns.iter().any(|column| column == name) {
            let why = "must be lower-case letters, digits and `_`, and no other column's name";
            return Err(Error::input(format!("the counter {} {why}", quoted(name))));
        }
        columns.push(name.into());
    }
    Ok(columns)
}

/// Reads the earlier samples, and rewrites the file so that rows can be appended: a half-written
/// last line goes, and so do a spreadsheet's spellings. Columns that the user added join `columns`.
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
            back_up(path, bytes)?;
        }
        replace(path, &clean)?;
    } else if bytes.len() > clean.len() {
        if bytes[clean.len()..].contains(&b'\n') {
            back_up(path, bytes)?;
        }
        // Truncating needs no free space, which matters when a full disk tore the line.
        let file = File::options().write(true).open(path);
        file.and_then(|file| file.set_len(clean.len() as u64))
            .map_err(FileError::of(Action::Write, path))?;
    }
    Ok(runs.rows)
}

/// Backs up an edited file, because rewriting it drops its comments and titles.
fn back_up(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut names = (1..).map(|number| path.with_extension(format!("csv.{number}.bak")));
    Ok(replace(&names.find(|name| !name.exists()).expect("names never run out"), bytes)?)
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
