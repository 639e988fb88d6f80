//! Whole tuning runs.

use std::fs;
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::Path;

use leiserchess_engine::board::Edition;
use leiserchess_engine::nnue::Weights;
use leiserchess_engine::nnue::fit::Model;
use leiserchess_engine::tuning::{Progress, Tuning};
use leiserchess_support::lock;

const EDITION: Edition = Edition::Y2016;

fn small_run(out: &Path, workers: usize) -> Tuning {
    let number = |value| NonZeroU32::new(value).unwrap();
    Tuning {
        out: out.to_owned(),
        edition: EDITION,
        model: Model::Network,
        seed: 5,
        rounds: number(2),
        games: number(5),
        nodes: NonZeroU64::new(100).unwrap(),
        window: number(2),
        epochs: number(1),
        workers: NonZeroUsize::new(workers).unwrap(),
    }
}

fn contents(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let read = |entry: fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())
    };
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().flatten().map(read).collect();
    files.sort();
    files
}

#[test]
fn the_files_are_the_same_for_any_workers_and_after_any_interruption() {
    let [alone, team] = [1, 3].map(|workers| {
        let folder = tempfile::tempdir().unwrap();
        small_run(folder.path(), workers).run(|_| {}).unwrap();
        folder
    });
    let expected = contents(alone.path());
    assert_eq!(expected.len(), 7);
    assert!(contents(team.path()) == expected);

    let games = team.path().join("round-02.games");
    let whole = fs::read(&games).unwrap();
    for kept in [0, 10, 60, whole.len() / 2, whole.len() - 1, whole.len()] {
        fs::write(&games, &whole[..kept]).unwrap();
        fs::remove_file(team.path().join("round-02.network.weights")).unwrap();
        small_run(team.path(), 2).run(|_| {}).unwrap();
        assert!(contents(team.path()) == expected, "after {kept} bytes");
    }

    let other = tempfile::tempdir().unwrap();
    let weights = Tuning { seed: 6, ..small_run(other.path(), 1) }.run(|_| {}).unwrap();
    assert!(expected.iter().all(|(_, bytes)| *bytes != fs::read(&weights).unwrap()));
}

#[test]
fn the_other_model_is_fitted_to_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let network = small_run(folder.path(), 1);
    network.run(|_| {}).unwrap();
    let linear = Tuning { model: Model::Linear, games: NonZeroU32::MAX, ..network };
    let mut news = Vec::new();
    let file = linear.run(|progress| news.push(progress)).unwrap();
    let [Progress::Fitted { .. }, Progress::Warning(kept), Progress::Fitted { .. }] = &news[..]
    else {
        panic!("{news:?}")
    };
    assert!(kept.contains("its 5 games at nodes=100 are kept, in place of 4294967295"), "{kept}");
    assert_eq!(
        Weights::from_bytes(&fs::read(file).unwrap()).unwrap().lanes(),
        Model::Linear.lanes()
    );
}

#[test]
fn a_folder_that_does_not_fit_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let run = small_run(folder.path(), 1);
    run.run(|_| {}).unwrap();
    fs::remove_file(folder.path().join("round-02.network.weights")).unwrap();
    let assert_refused = |run: &Tuning, words: &str| {
        let before = contents(folder.path());
        let error = run.run(|_| {}).unwrap_err();
        assert!(error.is_bad_input() && error.to_string().contains(words), "{error}");
        assert!(contents(folder.path()) == before);
    };
    assert_refused(&Tuning { seed: 55, ..run.clone() }, "`seed=5`, and this run has `seed=55`");
    assert_refused(&Tuning { edition: Edition::Y2013, ..run.clone() }, "`rules=2016`");
    assert_refused(&Tuning { nodes: NonZeroU64::MIN, ..run.clone() }, "`nodes=100`");

    let games = folder.path().join("round-01.games");
    let sound = fs::read_to_string(&games).unwrap();
    for (text, words) in [
        (format!("{sound}h0U? a7R:x\n"), "line 7: `a7R:x` is no move with a score"),
        (format!("{sound}\nh0U? h0U:3\n"), "line 8: h0U is illegal"),
        (sound.replacen("games 1", "games 2", 1), "can't read it"),
        (String::new(), "round-01.games: its games are missing"),
    ] {
        fs::write(&games, text).unwrap();
        assert_refused(&run, words);
    }
    fs::write(&games, sound).unwrap();

    let held = lock::try_folder(folder.path(), "tune.lock").unwrap();
    assert_refused(&run, "another run is using this folder");
    drop(held);
    fs::write(folder.path().join("round-01.network.weights"), "LEISEVAL").unwrap();
    assert_refused(&run, "round-01.network.weights: it is damaged");
}
