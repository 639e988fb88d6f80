//! From folders of samples to tables, plots and a verdict.
//!
//! Samples are read as [`source`]s and sorted into [`section`]s of like conditions. [`scaling`] and
//! [`comparison`] do the arithmetic, [`compose`] lays the results out as a [`document`], and
//! [`render`] spells that for a terminal, as Markdown and as HTML.

mod caveats;
mod comparison;
mod compose;
mod coverage;
mod document;
mod figures;
mod format;
mod outliers;
mod paired;
mod plot;
mod render;
mod scaling;
mod section;
pub mod shared;
mod source;
mod tables;
#[cfg(test)]
mod tests;
mod verdict;

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use self::compose::{Findings, TITLE};
use self::document::Block;
use self::source::Source;
use crate::error::{Error, Result};

const MARKDOWN_FILE: &str = "report.md";
const HTML_FILE: &str = "report.html";

/// The analysis of one or more sweeps. It displays as a plain-text summary, for people to read.
pub struct Report {
    findings: Findings,
}

impl Report {
    /// Reads and merges the folders that sweeps wrote. A path may also name a CSV file of samples.
    ///
    /// # Errors
    /// If a file is missing, damaged or foreign, or if there are no samples at all.
    pub fn load(folders: &[impl AsRef<Path>]) -> Result<Self> {
        Ok(Self { findings: Findings::new(&Source::load_all(folders)?)? })
    }

    /// Writes `report.md`, its SVG plots and a self-contained `report.html`, whose path it returns.
    ///
    /// # Errors
    /// If the folder cannot be created or written, or has another document of one of those names.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<PathBuf> {
        let folder = folder.as_ref();
        let write = |name: &str, text: &str| {
            let path = folder.join(name);
            fs::write(&path, text).map_err(|cause| Error::unwritable(&path, &cause))
        };
        fs::create_dir_all(folder).map_err(|cause| Error::unwritable(folder, &cause))?;
        let document = self.findings.in_full()?;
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

/// An earlier report, known by its title, may be replaced, and so may one that a full disk left
/// empty. Somebody's own file may not.
fn refuse_foreign(path: &Path) -> Result<()> {
    match fs::read(path) {
        Ok(old) if !old.is_empty() && !String::from_utf8_lossy(&old).contains(TITLE) => {
            Err(Error::in_file(path, "not a report of a sweep; move it, or choose another folder"))
        }
        _ => Ok(()),
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(render::terminal(&self.findings.in_brief()).trim_end())
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report").finish_non_exhaustive()
    }
}
