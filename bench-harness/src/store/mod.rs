//! The folder that a sweep writes and a report reads.

pub(crate) mod folder;
pub(crate) mod grid;
pub(crate) mod implied;
pub(crate) mod layout;
pub(crate) mod manifest;
mod resume;
pub(crate) mod runs;
pub(crate) mod sample;
pub(crate) mod tables;

pub(crate) const MANIFEST_FILE: &str = "manifest.json";
pub(crate) const RUNS_FILE: &str = "runs.csv";

/// Checks a stored version. It rises only when a field changes meaning, not when one is added.
fn check_version(found: u32, known: u32) -> Result<(), String> {
    if found == known {
        return Ok(());
    }
    Err(format!("format version {found} is not known to this program, which reads version {known}"))
}
