//! From folders of samples to tables, plots and a verdict.
//!
//! Samples are read as [`source`]s and sorted into [`section`]s of like conditions. [`scaling`] and
//! [`comparison`] do the arithmetic, [`compose`] lays the results out as a [`document`], and
//! [`render`] writes that as plain text, as Markdown and as HTML.

mod caveats;
mod comparison;
mod compose;
mod document;
mod figures;
mod format;
mod outliers;
mod paired;
mod render;
mod scaling;
mod section;
mod source;
mod tables;
#[cfg(test)]
mod tests;
mod verdict;
mod warnings;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use leiserchess_support::file::{self, Action, FileError};
use leiserchess_support::text;

use self::compose::Analysis;
use self::document::{Block, TITLE};
use self::source::Source;
use crate::error::{Error, Result};

const MARKDOWN_FILE: &str = "report.md";
const HTML_FILE: &str = "report.html";

/// The analysis of one or more sweeps. It displays as a plain-text summary, for people to read.
pub struct Report {
    analysis: Analysis,
}

impl Report {
    /// Reads and merges the folders that sweeps wrote. A path may also name a CSV file of samples.
    ///
    /// # Errors
    /// If a file is missing, damaged or foreign, or if there are no samples at all.
    pub fn load(folders: &[impl AsRef<Path>]) -> Result<Self> {
        let sources = Source::load_all(&Vec::from_iter(folders.iter().map(AsRef::as_ref)))?;
        Ok(Self { analysis: Analysis::new(&sources)? })
    }

    /// Writes `report.md`, its SVG plots and a self-contained `report.html`, whose path it returns.
    ///
    /// # Errors
    /// If the folder cannot be created or written, or has another document of one of those names.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<PathBuf> {
        self.write_in(folder.as_ref())
    }

    fn write_in(&self, folder: &Path) -> Result<PathBuf> {
        let write = |name: &str, text: &str| {
            let path = folder.join(name);
            fs::write(&path, text).map_err(FileError::of(Action::Write, &path))
        };
        file::create_folder(folder)?;
        let document = self.analysis.in_full()?;
        [MARKDOWN_FILE, HTML_FILE]
            .iter()
            .try_for_each(|name| refuse_foreign(&folder.join(name)))?;
        for block in &document {
            if let Block::Figures(figures) = block {
                figures.iter().try_for_each(|figure| write(&figure.file, &figure.svg))?;
            }
        }
        write(MARKDOWN_FILE, &render::markdown(&document))?;
        write(HTML_FILE, &render::html(&document))?;
        Ok(folder.join(HTML_FILE))
    }
}

/// Refuses to overwrite a user's own file. An earlier report has the title in it, or is empty if
/// the disk was full.
fn refuse_foreign(path: &Path) -> Result<()> {
    let is_foreign = match file::read_regular(path, text::MAX_BYTES) {
        Ok(old) => !old.is_empty() && !String::from_utf8_lossy(&old).contains(TITLE),
        Err(error) => {
            matches!(error.cause.kind(), ErrorKind::FileTooLarge | ErrorKind::InvalidInput)
        }
    };
    if is_foreign {
        return Err(Error::in_file(
            path,
            "not a report of a sweep; move it, or choose another folder",
        ));
    }
    Ok(())
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(render::terminal(&self.analysis.in_brief()).trim_end())
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report").finish_non_exhaustive()
    }
}
