use std::fs;

use leiserchess_engine::board::kernel::Portable;
use leiserchess_engine::board::{Game, Position};
use leiserchess_engine::learned::{evaluate, views};
use proptest::proptest;

use super::fit::Fitter;
use super::folder::Games;
use super::game::SelfPlayGame;
use super::samples::{Sample, chance_of, logistic};
use super::*;
use crate::fuzz::{assert_one_line, config};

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
    assert_eq!(Weights::from_bytes(&fs::read(file).unwrap()).unwrap().lanes(), LINEAR_LANES);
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

    let held = Folder::open(folder.path(), EDITION, 5).unwrap();
    assert_refused(&run, "another run is using this folder");
    drop(held);
    fs::write(folder.path().join("round-01.network.weights"), "LEISEVAL").unwrap();
    assert_refused(&run, "round-01.network.weights: it is damaged");
}

const ORIGIN: &str = "leiserchess-games 1 rules=2016 seed=5 round=1 ";
const HOW: &str = "nodes=100 player=classic";
const LINES: [&str; 3] = ["h0U? b4a4?-3 h4g4:12", "h4h5? a3b2:-250", "h0g0:0"];

fn games_file() -> String {
    format!("{ORIGIN}{HOW}\n{}\n", LINES.join("\n"))
}

#[test]
fn a_games_file_cut_at_any_byte_loses_and_doubles_nothing() {
    let (place, whole) = (tempfile::tempdir().unwrap(), games_file());
    let folder = Folder::open(place.path(), EDITION, 5).unwrap();
    let path = place.path().join("round-01.games");
    for (cut, zeros) in (0..=whole.len()).flat_map(|cut| [(cut, 0), (cut, 9)]) {
        fs::write(&path, [&whole.as_bytes()[..cut], &vec![0; zeros]].concat()).unwrap();
        let games = folder.games(1).unwrap();
        let kept = games.len();
        assert_eq!(kept, whole[..cut].matches('\n').count().saturating_sub(1));
        assert_eq!(games.torn_warning().is_some(), cut > 0 && !whole[..cut].ends_with('\n'));
        let mut append = games.extend(HOW).unwrap();
        LINES[kept..].iter().for_each(|line| append(&SelfPlayGame::parse(line).unwrap()).unwrap());
        assert_eq!(fs::read_to_string(&path).unwrap(), whole, "cut at {cut}");
    }
}

#[test]
fn a_games_file_that_an_editor_saved_keeps_its_bytes() {
    let place = tempfile::tempdir().unwrap();
    let path = place.path().join("round-01.games");
    let saved = format!("\u{feff}{}", games_file().replace('\n', "\r\n"));
    fs::write(&path, &saved).unwrap();
    let games = Folder::open(place.path(), EDITION, 5).unwrap().games(1).unwrap();
    assert_eq!(games.len(), LINES.len());
    drop(games.extend(HOW).unwrap());
    assert_eq!(fs::read_to_string(&path).unwrap(), saved);
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn fuzz_tuner_games(seed: u64) {
        let bytes = leiserchess_support::fuzz::mutate(games_file().as_bytes(), seed);
        let read = Games::parse("games".into(), ORIGIN.to_owned(), bytes).and_then(|games| {
            games.each(|index, game| {
                assert_eq!(SelfPlayGame::parse(&game.to_string()).as_ref(), Ok(game));
                let mut samples = Samples::default();
                samples.add(EDITION.into(), index, game)?;
                assert!(samples.fitted.iter().all(|it| (0.0..=1.0).contains(&it.target)));
                Ok(())
            })
        });
        read.err().iter().for_each(assert_one_line);
    }
}

#[test]
fn a_target_looks_ahead_to_the_result_but_not_past_a_random_move() {
    let mut game = Game::new(EDITION.into());
    let line = "h0U? b4a4? h4g4? e5e4? h0U:7 a4R:1 g4U:-1 e4L:252 f4U:-258 e4d4:258 g4L?-253 \
                a4b4:248 g4g5:-248 b4b5:248 g5g6:0 b5c5:0 g6h7:0";
    let stored = SelfPlayGame::parse(line).unwrap();
    assert_eq!(stored.to_string(), line);
    let mut samples = Samples::default();
    samples.add(EDITION.into(), 0, &stored).unwrap();
    let mut targets = Vec::new();
    for ply in &stored.0 {
        let sample = samples.fitted.iter().find(|it| Some(&it.position) == game.position());
        targets.push(sample.map(|it| it.target));
        game.play(ply.mv).unwrap();
    }
    assert_eq!(targets[..4], [None; 4], "the opening has no scores");
    assert_eq!(targets[16], None, "the last move zaps");
    assert_eq!(targets[10], Some(chance_of(-253)));
    let (winner, loser) = (targets[14].unwrap(), targets[15].unwrap());
    assert!(loser < 0.4 && 0.55 < winner && winner < 1.0 - loser, "{winner} {loser}");
}

/// Positions of random games, with a `target` of the mover's lead in Pawns.
fn samples(count: usize, random: &mut Random, target: fn(i32) -> f32) -> Vec<Sample> {
    let mut game = Game::new(EDITION.into());
    let mut next = || loop {
        let Some(&position) = game.position() else {
            game = Game::new(EDITION.into());
            continue;
        };
        game.play(random.take(&mut position.legal_moves()).unwrap()).unwrap();
        return position;
    };
    let sample = |position: Position| {
        let planes = position.state().planes;
        Sample { position, target: target(planes.own.len() as i32 - planes.enemy.len() as i32) }
    };
    (0..count).map(|_| sample(next())).collect()
}

fn assert_learns<const LANES: usize>() {
    let mut random = Random::stream(1, 1, Reduction::Modulo);
    let [mut fitted, held_out] =
        [20_000, 1000].map(|count| samples(count, &mut random, |lead| chance_of(100 * lead)));
    let mut fitter = Fitter::<LANES>::new(EDITION, None, random);
    let before = loss(&Arc::new(fitter.rounded()), &held_out).unwrap();
    let weights = Arc::new(fitter.fit_on(Portable, &mut fitted, 5));
    let after = loss(&weights, &held_out).unwrap();
    assert!(after < before / 4.0, "{LANES} lanes: from {before} to {after}");

    // The search's integers say what the fit's floating point said.
    for Sample { position, .. } in &held_out {
        let (logit, _) = fitter.predict(&views(Portable, EDITION, position.state()));
        let rounded = chance_of(evaluate(&weights, position).centipawns());
        assert!((rounded - logistic(logit)).abs() < 0.01, "{position:?}");
    }
}

#[test]
fn both_models_learn_what_holds_in_games_that_they_never_saw() {
    assert_learns::<LINEAR_LANES>();
    assert_learns::<NETWORK_LANES>();
}

#[test]
fn a_fit_is_the_same_on_every_instruction_set() {
    let samples =
        samples(3000, &mut Random::stream(2, 2, Reduction::Modulo), |lead| chance_of(50 * lead));
    let fitter =
        || Fitter::<NETWORK_LANES>::new(EDITION, None, Random::stream(3, 3, Reduction::Modulo));
    assert_eq!(
        fitter().fit(&mut samples.clone(), 2),
        fitter().fit_on(Portable, &mut samples.clone(), 2)
    );
}

#[test]
fn the_logistic_function_is_the_usual_one() {
    for logit in (-400..=400).map(|tenths| tenths as f32 / 10.0) {
        assert!((logistic(logit) - 1.0 / (1.0 + (-logit).exp())).abs() < 1e-5, "{logit}");
    }
}
