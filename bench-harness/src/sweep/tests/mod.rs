//! Sweeps with a mock in place of the engine: running, resuming and refusing.

mod merging;
mod precision;

use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use leiserchess_engine::Scheduler;
use tempfile::{TempDir, tempdir};

use super::*;
use crate::{Error, Measurement, Position, Report, Request};

/// A subject that searches nothing. Its clones share their count of calls.
#[derive(Clone, Default)]
struct Mock {
    calls: Arc<AtomicUsize>,
    fails_at: Option<usize>,
}

impl Subject for Mock {
    fn positions(&self, selection: &str) -> Result<Vec<Position>> {
        Ok(selection
            .split_terminator(',')
            .map(|name| Position::new(name, format!("{name}!")))
            .collect())
    }

    fn signature(&mut self, _: bool) -> Result<u64> {
        Ok(1)
    }

    fn measure(&mut self, request: &Request) -> Result<Measurement> {
        if Some(self.calls.fetch_add(1, Relaxed)) == self.fails_at {
            return Err(Error::failure("a worker panicked"));
        }
        let slowness = if request.scheduler == Scheduler::Rayon { 2 } else { 1 };
        Ok(Measurement {
            nodes: 1000 + request.seed % 1000,
            elapsed: Duration::from_millis(1500) * slowness / request.workers as u32,
            // It can simulate four cores, and forgets the ticks of any other number.
            ticks: (request.simulate == Some(4)).then(|| 1_000_000 / request.workers as u64),
            counters: vec![("splits".into(), 3)],
            warnings: vec!["cannot pin".into()],
            ..Measurement::default()
        })
    }

    fn check(&mut self, request: &Request) -> Result<()> {
        match (request.scheduler, request.simulate) {
            (Scheduler::Rayon, Some(_)) => Err(Error::input("rayon cannot be simulated")),
            _ => Ok(()),
        }
    }

    fn counter_names(&self) -> Vec<String> {
        vec!["splits".into()]
    }
}

/// A grid of eight samples, unless `changes` alter it.
fn settings(changes: &[(&str, &str)]) -> Settings {
    let mut settings = Settings::from_flags(["--tables", "WK/GB"]).unwrap();
    let base = [("workers", "1,2"), ("depth", "3,4"), ("repeats", "2"), ("warmup", "0")];
    for (name, value) in base.iter().chain(changes) {
        settings.set(name, value).unwrap();
    }
    settings
}

/// A sweep of the mock, with a manifest that tests can alter.
struct Trial {
    sweep: Sweep,
    manifest: Manifest,
    mock: Mock,
}

impl Trial {
    fn new(changes: &[(&str, &str)]) -> Self {
        Self::failing_at(None, changes)
    }

    fn failing_at(fails_at: Option<usize>, changes: &[(&str, &str)]) -> Self {
        let mock = Mock { fails_at, ..Mock::default() };
        let shared = mock.clone();
        let sweep = Sweep::of("mock", &settings(changes), move || shared.clone()).unwrap();
        let mut manifest = sweep.manifest().unwrap();
        (manifest.build.debug, manifest.build.commit) = (false, None);
        manifest.settings.options.insert("hash".into(), "16".into());
        Self { sweep, manifest, mock }
    }

    /// Returns how many searches were made, and what was announced.
    fn run(&self, folder: &Path) -> Result<(usize, Vec<Event>)> {
        let mut events = Vec::new();
        let opened = Folder::lock(folder)?.open(&self.manifest, &self.mock.counter_names())?;
        runner::run(&self.sweep.plan, &self.manifest, opened, &mut |event| events.push(event))?;
        Ok((self.mock.calls.swap(0, Relaxed), events))
    }

    fn finished(&self) -> TempDir {
        let folder = tempdir().unwrap();
        self.run(folder.path()).unwrap();
        folder
    }
}

fn runs(folder: &TempDir) -> String {
    fs::read_to_string(folder.path().join("runs.csv")).unwrap()
}

fn set_runs(folder: &TempDir, text: &str) {
    fs::write(folder.path().join("runs.csv"), text).unwrap();
}

fn summary(folders: &[&TempDir]) -> String {
    Report::load(folders).unwrap().to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn another_subject_writes_a_folder_that_reports_without_warnings() {
    let (folder, grid) = (tempdir().unwrap(), [("positions", "a,b"), ("simulate", "4")]);
    Sweep::of("mock", &settings(&grid), Mock::default).unwrap().run(&folder, drop).unwrap();
    let summary = summary(&[&folder]);
    for part in ["subject=mock", "2 positions (a and b)", "2.00 [2.00, 2.00] 1.00 [1.00, 1.00]"] {
        assert!(summary.contains(part) && !summary.contains("Warnings"), "{summary}");
    }
}

#[test]
fn what_a_subject_cannot_do_is_refused_by_name() {
    for (setting, expected) in [
        (("positions", "a,a"), "the name `a` is empty, repeated"),
        (("positions", "a, b"), "the name ` b`"),
        (("positions", ""), "the list is empty"),
        (("hash", "2"), "there is no option `hash`"),
        (("simulate", "3"), "must report ticks"),
    ] {
        let sweep = Sweep::of("mock", &settings(&[setting]), Mock::default);
        let error = sweep.and_then(|sweep| sweep.run(tempdir().unwrap(), drop)).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn a_refused_scheduler_or_counter_leaves_no_manifest() {
    let folder = tempdir().unwrap();
    for seed in ["1", "2", "3", "4"] {
        let trial = Trial::new(&[("scheduler", "steal,rayon"), ("simulate", "4"), ("seed", seed)]);
        assert!(trial.sweep.run(&folder, drop).unwrap_err().to_string().contains("rayon"));
    }
    let manifest = Trial::new(&[]).manifest;
    for name in ["nodes", "format_version", "Cut-offs", "=1", ""] {
        let opened = Folder::lock(folder.path()).unwrap().open(&manifest, &[name.into()]);
        assert!(opened.err().unwrap().to_string().contains(&format!("the counter `{name}`")));
    }
    assert!(!folder.path().join("manifest.json").exists());
}

#[test]
fn warm_ups_are_run_but_not_recorded_and_a_warning_comes_once() {
    let folder = tempdir().unwrap();
    let (searches, events) = Trial::new(&[("warmup", "3")]).run(folder.path()).unwrap();
    assert_eq!((searches, runs(&folder).lines().count()), (11, 9));
    assert_eq!(events[0], Event::Progress { done: 0, total: 8, time_left: None, precision: None });
    assert_eq!(events[1], Event::Warning("cannot pin".into()));
    assert_eq!(
        events[9..],
        [Event::Progress { done: 8, total: 8, time_left: Some(Duration::ZERO), precision: None }]
    );
    assert!(runs(&folder).lines().skip(1).all(|row| row.contains(",steal,on,0,")));
}

#[test]
fn a_file_cut_at_any_byte_resumes_to_the_same_file() {
    let trial = Trial::new(&[("depth", "3"), ("repeats", "1")]);
    let folder = trial.finished();
    let whole = runs(&folder);
    for length in 0..=whole.len() {
        set_runs(&folder, &whole[..length]);
        let (searches, _) = trial.run(folder.path()).unwrap();
        assert_eq!(runs(&folder), whole, "cut at {length}");
        let whole_lines = whole.bytes().take(length + 1).filter(|&byte| byte == b'\n').count();
        assert_eq!(searches, 3 - whole_lines.max(1), "cut at {length}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 3, "no copies are needed");
}

#[test]
fn a_failed_search_stops_the_sweep_and_keeps_what_was_taken() {
    let folder = tempdir().unwrap();
    let error = Trial::failing_at(Some(5), &[]).run(folder.path()).unwrap_err();
    assert!(!error.is_bad_input());
    assert!(summary(&[&folder]).contains("is incomplete, with 5 of 8 samples"));
    assert_eq!(Trial::new(&[]).run(folder.path()).unwrap().0, 3);
    assert_eq!(runs(&folder), runs(&Trial::new(&[]).finished()));
}

#[test]
fn a_file_from_a_spreadsheet_resumes_with_its_notes_and_a_copy() {
    let trial = Trial::new(&[]);
    let folder = trial.finished();
    let whole = runs(&folder);
    let resave = |line: &str| format!("{};note\r\n", line.replace(',', ";").replace('.', ","));
    let resaved: String = whole.lines().take(4).map(resave).collect();
    set_runs(&folder, &resaved);
    assert_eq!(trial.run(folder.path()).unwrap().0, 5);
    assert_eq!(runs(&folder).matches(",note,").count(), 4);
    assert_eq!(runs(&folder).replace(",,,,,1\n", ",,,,1\n").replace(",note,", ","), whole);
    assert_eq!(fs::read_to_string(folder.path().join("runs.csv.1.bak")).unwrap(), resaved);
}

#[test]
fn a_different_sweep_is_refused_by_name_and_changes_nothing() {
    let folder = Trial::new(&[]).finished();
    let before = runs(&folder);
    let [mut rebuilt, mut moved, mut resized, mut renamed] = [(); 4].map(|()| Trial::new(&[]));
    resized.manifest.settings.options.insert("hash".into(), "2".into());
    renamed.manifest.build.subject = None;
    rebuilt.manifest.build.signature = 2;
    moved.manifest.machine.cpu_model = "Other".into();
    let cases = [
        (Trial::new(&[("depth", "3")]), "`depth` was [3,4] and is now [3]"),
        (renamed, "the subject was mock and is now leiserchess"),
        (resized, "the option `hash` was 16 and is now 2"),
        (Trial::new(&[("positions", "suite")]), "`positions` differ"),
        (Trial::new(&[("shard", "1/2")]), "the shard was 1/1 and is now 1/2"),
        (rebuilt, "the search signature was 1 and is now 2"),
        (moved, "and is now Other"),
    ];
    for (trial, expected) in cases {
        let error = trial.run(folder.path()).unwrap_err();
        assert!(error.is_bad_input() && error.to_string().contains(expected), "{error}");
        assert_eq!(runs(&folder), before);
    }
}

#[test]
fn another_commit_of_the_same_search_resumes_with_a_warning() {
    let mut trial = Trial::new(&[]);
    let folder = trial.finished();
    set_runs(&folder, "");
    trial.manifest.build.commit = Some("abc".into());
    let (searches, events) = trial.run(folder.path()).unwrap();
    assert_eq!(searches, 8);
    assert!(matches!(&events[1], Event::Warning(text) if text.starts_with("another commit")));
}

#[test]
fn a_manifest_may_gain_fields_and_options_but_not_a_new_version() {
    let mut trial = Trial::new(&[]);
    let folder = trial.finished();
    let path = folder.path().join("manifest.json");
    let json = fs::read_to_string(&path).unwrap();
    fs::write(&path, json.replace("{\n", "{\"added\": \"1\",")).unwrap();
    trial.manifest.settings.options.insert("new_option".into(), "0".into());
    assert_eq!(trial.run(folder.path()).unwrap().0, 0);
    fs::write(&path, "{\"format_version\": 2}").unwrap();
    assert!(trial.run(folder.path()).unwrap_err().to_string().contains("format version 2"));
}

#[test]
fn foreign_samples_are_not_added_to() {
    let trial = Trial::new(&[]);
    let folder = trial.finished();
    set_runs(&folder, &runs(&folder).replacen("\nstart", "\nother", 1));
    assert!(summary(&[&folder]).contains("line 2: `other` is not in the manifest"));
    assert!(summary(&[&folder]).contains("Not every row has the same positions and seeds"));
    let refusal = || trial.run(folder.path()).unwrap_err().to_string();
    assert!(refusal().ends_with("runs.csv, line 2: not a sample of this sweep"));
    fs::remove_file(folder.path().join("manifest.json")).unwrap();
    assert!(refusal().contains("but no manifest.json"));
}

#[test]
fn a_folder_has_one_writer_at_a_time() {
    let folder = tempdir().unwrap();
    let first = Folder::lock(folder.path()).unwrap();
    let error = Trial::new(&[]).run(folder.path()).unwrap_err();
    assert!(error.to_string().contains("another sweep is writing this folder"));
    drop(first);
    assert_eq!(Trial::new(&[]).run(folder.path()).unwrap().0, 8);
}

#[test]
fn flags_override_a_preset_whatever_their_order() {
    let mut settings = Settings::default();
    settings.set("depth", "9").unwrap().set_option("split_depth", "2").unwrap();
    let grid = Sweep::new(settings.set("preset", "thesis").unwrap()).unwrap().plan.grid;
    assert_eq!((grid.depth, grid.pin, grid.repeats), (vec![9], vec![false], 6));
    assert_eq!(grid.workers, [1, 2, 4, 6, 8, 10, 12, 18, 24]);
    let split =
        ["depth", "siblings", "helpers", "pv"].map(|n| &grid.options[&format!("split_{n}")]);
    assert_eq!(split, ["2", "1", "1024", "0"]);
}

#[test]
fn a_finished_folder_is_left_as_it_is() {
    let trial = Trial::new(&[]);
    let folder = trial.finished();
    let resaved = runs(&folder).replace(',', ";");
    set_runs(&folder, &resaved);
    assert_eq!((trial.run(folder.path()).unwrap().0, runs(&folder)), (0, resaved));
}

#[test]
fn a_file_cut_at_any_byte_reports_a_whole_prefix_or_an_error() {
    let trial = Trial::new(&[("positions", "é;\""), ("depth", "3"), ("repeats", "1")]);
    let folder = trial.finished();
    let (path, whole) = (folder.path().join("runs.csv"), runs(&folder).into_bytes());
    let figures = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        let report = Report::load(&[&folder]).ok()?.to_string();
        report.split("\nWarnings").next().map(|figures| figures.trim_end().to_owned())
    };
    for length in 0..whole.len() {
        let lines = whole[..=length].iter().rposition(|&byte| byte == b'\n').unwrap_or(0);
        assert_eq!(figures(&whole[..length]), figures(&whole[..=lines]), "cut at {length}");
    }
    assert!(figures(&whole).is_some());

    let path = folder.path().join("manifest.json");
    let json = fs::read(&path).unwrap();
    for length in 0..json.trim_ascii_end().len() {
        fs::write(&path, &json[..length]).unwrap();
        for error in [Report::load(&[&folder]).unwrap_err(), trial.run(folder.path()).unwrap_err()]
        {
            crate::fuzz::assert_names(&error, path.to_str().unwrap());
        }
    }
    assert_eq!(runs(&folder).as_bytes(), whole);
}
