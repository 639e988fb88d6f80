//! From folders of samples to tables, plots and a verdict.
//!
//! Samples are read as [`source`]s and sorted into [`section`]s of like conditions. [`analysis`] does
//! the arithmetic, with [`scaling`] and [`comparison`]. [`tables`] and [`plots`] hold the views of
//! it, and say how to add one. [`compose`] lays those out as a [`document`], and [`render`] writes that
//! as plain text, as Markdown and as HTML.

mod analysis;
mod caveats;
mod comparison;
mod compose;
mod configuration;
mod counters;
mod disagreements;
mod document;
mod format;
mod json;
mod losses;
mod marker;
mod outliers;
mod page;
mod paired;
mod plots;
mod precision;
mod render;
mod scaling;
mod scheduling;
mod section;
mod selection;
mod setup;
mod source;
mod stopping;
mod tables;
#[cfg(test)]
mod tests;
mod verdict;
mod warnings;

use std::fmt;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use leiserchess_support::file;
use leiserchess_support::plot::Size;
use leiserchess_support::text;

use self::analysis::Analysis;
use self::document::{Block, TITLE};
pub use self::page::Page;
pub(crate) use self::paired::POSITIONS_TO_GENERALISE;
use self::plots::plot::Plot;
pub(crate) use self::precision::Tracker;
pub use self::selection::Selection;
use self::source::Samples;
pub(crate) use self::tables::predictions::{PREDICTED_SPEED_UP, PREDICTED_TABLES};
use self::tables::{choice, predictions};
use crate::error::{Error, Result};
use crate::words::{listed_briefly, quoted};

const MARKDOWN_FILE: &str = "report.md";
const HTML_FILE: &str = "report.html";

/// The analysis of one or more sweeps. It displays as a plain-text summary, for people to read.
pub struct Report {
    analysis: Analysis,
}

impl Report {
    /// Reads and merges the folders that sweeps wrote. A path may also name a CSV file of samples,
    /// or a folder of such folders.
    ///
    /// # Errors
    /// If a file is missing, damaged or foreign, or if there are no samples at all.
    pub fn load(folders: &[impl AsRef<Path>]) -> Result<Self> {
        Self::load_selection(folders, &Selection::default())
    }

    /// Like [`load`](Self::load), for some of the samples.
    ///
    /// # Errors
    /// Also if the samples lack a column that the selection needs.
    pub fn load_selection(folders: &[impl AsRef<Path>], selection: &Selection) -> Result<Self> {
        let samples = Samples::read(&Vec::from_iter(folders.iter().map(AsRef::as_ref)), selection)?;
        Ok(Self { analysis: Analysis::new(samples)? })
    }

    /// Every figure, as one JSON object.
    pub fn to_json(&self) -> String {
        json::json(&self.analysis).to_string()
    }

    /// Which tables to use and why, for people to read. It ends with the flags.
    pub fn advice(&self) -> String {
        render::terminal(&choice::advice(&self.analysis)).trim_end().to_owned()
    }

    /// A table of how well the simulated samples predict the real node rates and speed-ups, for
    /// people to read. [`Settings::model_check`](crate::Settings::model_check) gives the sweeps.
    pub fn predictions(&self) -> String {
        render::terminal(&[Block::Table(predictions::check(&self.analysis))]).trim_end().to_owned()
    }

    /// Writes `report.md`, its SVG plots and a self-contained `report.html`, whose path it returns.
    ///
    /// # Errors
    /// If the folder cannot be created or written, or has another document of one of those names.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<PathBuf> {
        let folder = folder.as_ref();
        file::create_folder(folder)?;
        let document = compose::in_full(&self.analysis)?;
        [MARKDOWN_FILE, HTML_FILE]
            .iter()
            .try_for_each(|name| refuse_foreign(&folder.join(name)))?;
        for block in &document {
            if let Block::Figures(figures) = block {
                figures.iter().try_for_each(|it| write(folder, &it.file, &it.svg).map(drop))?;
            }
        }
        write(folder, MARKDOWN_FILE, &render::markdown(&document))?;
        write(folder, HTML_FILE, &render::html(&document))
    }

    /// Writes one plot at the width of a paper's column, and its data as CSV, and returns the two
    /// paths. `name` is that of the plot's file in the full report, or an end of it that only one has.
    ///
    /// # Errors
    /// If the name fits no plot or several, or the folder cannot be written.
    pub fn write_figure(&self, name: &str, folder: &Path) -> Result<[PathBuf; 2]> {
        let plot = self.plot(name.trim_end_matches(".svg"))?;
        file::create_folder(folder)?;
        let picture =
            write(folder, &format!("{}-column.svg", plot.name), &plot.svg(Size::Column)?)?;
        Ok([picture, write(folder, &format!("{}-column.csv", plot.name), &plot.csv())?])
    }

    fn plot(&self, name: &str) -> Result<Plot> {
        let all = plots::forest::plot(&self.analysis)
            .into_iter()
            .chain(plots::section::plots(&self.analysis).flatten());
        let ending = format!("-{name}");
        let (mut fitting, others): (Vec<_>, Vec<_>) =
            all.partition(|plot| plot.name == name || plot.name.ends_with(&ending));
        let (why, choices) = match fitting.len() {
            1 => return Ok(fitting.remove(0)),
            0 => ("there is no figure", others),
            _ => ("several figures end in", fitting),
        };
        let choices = listed_briefly(choices.iter().map(|plot| &plot.name));
        Err(Error::input(format!("{why} {}; there are {choices}", quoted(name))))
    }
}

fn write(folder: &Path, name: &str, text: &str) -> Result<PathBuf> {
    let path = folder.join(name);
    file::write_output(&path, &|out| out.write_all(text.as_bytes()))?;
    Ok(path)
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
        return Err(Error::input("not a report of a sweep; move it, or choose another folder")
            .in_file(path));
    }
    Ok(())
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(render::terminal(&compose::in_brief(&self.analysis)).trim_end())
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report").finish_non_exhaustive()
    }
}
