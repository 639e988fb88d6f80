//! Opens the sweeps that are published in `results/`.

use std::fs;
use std::path::{Path, PathBuf};

use leiserchess_bench_harness::Report;

fn study(part: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../results/locality").join(part)
}

/// They are stored sweeps of format 1, which every later release must open.
#[test]
fn every_published_folder_opens_whole() {
    for part in ["thesis", "suite-extras", "real-depth-10", "locks-real"] {
        let report = Report::load(&[study(part)]).unwrap().to_string();
        assert!(report.contains("Verdict") && !report.contains("incomplete"), "{part}: {report}");
    }
}

#[test]
fn a_sweep_is_reported_along_with_one_that_is_older_than_some_option() {
    let (old, newer) = (study("suite-serial"), tempfile::tempdir().unwrap());
    fs::copy(study("suite-extras").join("runs.csv"), newer.path().join("runs.csv")).unwrap();
    let manifest = fs::read_to_string(study("suite-extras").join("manifest.json")).unwrap();
    let report_with = |option: &str| {
        let manifest = manifest.replace("\"multipv\":", &format!("{option}\"multipv\":"));
        fs::write(newer.path().join("manifest.json"), manifest).unwrap();
        Report::load(&[old.clone(), newer.path().to_owned()]).unwrap().to_string()
    };
    assert_eq!(report_with(r#""endgames": "false","#), report_with(""));
    assert_ne!(report_with(r#""endgames": "true","#), report_with(""));
}
