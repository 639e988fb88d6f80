//! The samples of one folder, with its manifest.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use leiserchess_engine::Scheduler;
use leiserchess_support::{shell, suggest};

use crate::error::{Error, Result};
use crate::store::manifest::{Grid, Manifest};
use crate::store::runs::Runs;
use crate::store::sample::Point;
use crate::store::{MANIFEST_FILE, RUNS_FILE};
use crate::words::{listed, listed_briefly, quoted};

pub(super) struct Source {
    /// The path of the samples.
    pub(super) path: PathBuf,
    pub(super) manifest: Option<Manifest>,
    pub(super) runs: Runs,
}

impl Source {
    /// Loads each file once, however often and by whatever paths it is named.
    pub(super) fn load_all(paths: &[&Path]) -> Result<Vec<Self>> {
        let mut seen = HashSet::new();
        let mut sources = Vec::new();
        for path in paths {
            let path = samples_path(path)?;
            if seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
                sources.push(Self::load(path)?);
            }
        }
        if sources.is_empty() {
            return Err(Error::input("a report needs at least one folder"));
        }
        if sources.iter().all(|source| source.runs.rows.is_empty()) {
            let paths = listed_briefly(sources.iter().map(|source| source.path.display()));
            return Err(Error::input(format!("there are no samples in {paths}")));
        }
        Ok(sources)
    }

    fn load(path: PathBuf) -> Result<Self> {
        let runs = Runs::read(&path)?;
        let manifest = path.with_file_name(MANIFEST_FILE);
        let manifest = manifest.exists().then(|| Manifest::read(&manifest)).transpose()?;
        let grid = manifest.as_ref().map(|manifest| &manifest.settings);
        for row in &runs.rows {
            let point = &row.sample.point;
            if let Some(why) =
                unknown_scheduler(point, grid).or_else(|| unknown_tables(point, grid))
            {
                return Err(Error::at_line(&path, row.line, why));
            }
        }
        Ok(Self { path, manifest, runs })
    }
}

/// A name that only the manifest knows is from a later release. Any other is a typo.
fn unknown_scheduler(point: &Point, grid: Option<&Grid>) -> Option<String> {
    let name = point.scheduler.as_ref()?;
    if name.parse::<Scheduler>().is_ok() || grid.is_some_and(|grid| grid.scheduler.contains(name)) {
        return None;
    }
    let known = Vec::from_iter(Scheduler::ALL.iter().map(Scheduler::to_string));
    let advice = match suggest::typo_of(name, known.iter().map(String::as_str)) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("there are {}", listed(&known)),
    };
    Some(format!("there is no scheduler {}; {advice}", quoted(name)))
}

fn unknown_tables(point: &Point, grid: Option<&Grid>) -> Option<String> {
    let tables = &point.tables;
    let is_known =
        tables.is_known() || grid.is_some_and(|g| g.tables.contains(&tables.to_string()));
    (!is_known).then(|| format!("there is no table configuration `{tables}`"))
}

fn samples_path(path: &Path) -> Result<PathBuf> {
    if !path.is_dir() {
        return Ok(path.to_owned());
    }
    let samples = path.join(RUNS_FILE);
    if samples.exists() {
        return Ok(samples);
    }
    let mut inside = path.read_dir().into_iter().flatten().flatten();
    let hint = if path.join(format!("{RUNS_FILE}.gz")).exists() {
        format!("; unpack {RUNS_FILE}.gz first")
    } else if inside.any(|entry| entry.path().join(RUNS_FILE).exists()) {
        format!("; for the sweeps inside it, name {}*", shell::argument(&path.join("")))
    } else {
        String::new()
    };
    Err(Error::in_file(path, format!("not the folder of a sweep: it has no {RUNS_FILE}{hint}")))
}
