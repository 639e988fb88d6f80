//! Setting options by name.

use leiserchess_engine::{Engine, OptionKind, Options};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{engine, options, search_start};

#[test]
fn every_option_takes_just_what_it_advertises() {
    for spec in Options::specs() {
        let (name, mut options) = (spec.name(), Options::default());
        let (good, bad) = match spec.kind() {
            OptionKind::Integer(range) => {
                let (low, high) = range.into_inner();
                (
                    [low, high].map(|n| n.to_string()).into(),
                    [low - 1, high + 1].map(|n| n.to_string()).into(),
                )
            }
            OptionKind::Choice(words) => (words, vec![]),
            _ => (vec![options.get(name).unwrap()], vec!["-1".to_owned()]),
        };
        for value in good {
            options.set(&name.to_uppercase(), &value).unwrap();
            assert_eq!(options.get(name), Some(value));
        }
        let before = options.clone();
        for value in bad.into_iter().chain([String::new(), "?".to_owned()]) {
            assert!(options.set(name, &value).is_err(), "{name} took `{value}`");
        }
        assert_eq!(options, before);
    }
}

#[test]
fn a_search_survives_the_extremes_of_every_number() {
    for spec in Options::specs().iter().filter(|spec| !["threads", "hash"].contains(&spec.name())) {
        let OptionKind::Integer(range) = spec.kind() else { continue };
        for value in [range.start(), range.end()] {
            assert_eq!(
                search_start(&format!("threads=2 hash=1 {}={value}", spec.name()), 3).depth,
                3
            );
        }
    }
}

#[test]
fn an_unknown_option_gets_the_nearest_name() {
    let message = Options::default().set("fut_dpeth", "1").unwrap_err().to_string();
    assert!(message.contains("the nearest is `fut_depth`"), "{message}");
}

#[test]
fn impossible_options_are_refused_by_name_and_change_nothing() {
    let mut too_many = Options::default();
    too_many.workers = 1025;
    for (refused, cause) in [
        (too_many, "from 1 to 1024"),
        (options("hash=16000000"), "hash of 16000000 MB"),
        (options("simulate=4 scheduler=rayon"), "rayon scheduler can't be simulated"),
        (options("threads=1024 scheduler=rayon"), "rayon scheduler takes at most"),
    ] {
        assert!(Engine::new(refused.clone()).unwrap_err().is_bad_input());
        let mut engine = engine("");
        let message = engine.configure(refused).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(engine.options(), &Options::default());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn pinning_is_automatic_only_for_several_workers_with_a_processor_local_table() {
    for (settings, pinned) in [
        ("threads=2 tables=WK/PB", true),
        ("threads=2 tables=WK/PB pin=off", false),
        ("threads=1 tables=PK/PB", false),
        ("threads=2 tables=WK/GB", false),
        ("threads=1 pin=on", true),
    ] {
        assert_eq!(
            (engine(settings).is_pinned(), engine(settings).warnings()),
            (pinned, vec![]),
            "{settings}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(6172),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn arbitrary_bytes_are_refused_in_one_line(
        name in prop::sample::select(Options::specs().iter().map(|spec| spec.name()).collect::<Vec<_>>()),
        bytes: Vec<u8>,
    ) {
        let (text, mut options) = (String::from_utf8_lossy(&bytes), Options::default());
        for error in [options.set(name, &text), options.set(&text, "1")].into_iter().filter_map(Result::err) {
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}
