//! The samples of one folder, with its manifest.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::store::manifest::Manifest;
use crate::store::runs::Runs;
use crate::store::{MANIFEST_FILE, RUNS_FILE};
use crate::words::listed_briefly;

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
        Ok(Self { path, manifest, runs })
    }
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
    let hint = match inside.any(|entry| entry.path().join(RUNS_FILE).exists()) {
        true => format!("; for the sweeps inside it, name {}", path.join("*").display()),
        false => String::new(),
    };
    Err(Error::in_file(path, format!("not the folder of a sweep: it has no {RUNS_FILE}{hint}")))
}
