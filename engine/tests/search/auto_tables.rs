//! `tables=auto`.

use crate::{engine, essence, options, search_start};

const TWO_CACHES: &str = "machine=x5650 simulate=12 threads=12 hash=1";

#[test]
fn the_choice_follows_the_advice() {
    for (settings, expected) in [
        ("", "WK/MB"),
        ("simulate=2 threads=2", "WK/MB"),
        ("simulate=0 threads=2", "WK/MB"),
        ("machine=xeon8375c simulate=64 threads=16", "WK/MB"),
        ("machine=xeon8375c simulate=64 threads=64", "WK/WB"),
        ("machine=epyc7r13 simulate=16 threads=16", "WK/MB"),
        ("machine=epyc7r13 simulate=64 threads=64", "WK/CB"),
        ("scheduler=cilk", "WK/MB"),
        ("scheduler=lazy-smp", "WK/WB"),
        ("scheduler=lazy-smp profile=strong", "WK/WB"),
        ("threads=1", "WK/GB"),
        ("level=3", "WK/GB"),
        ("profile=strong", "WK/GB"),
        ("scheduler=deterministic", "WK/GB"),
        ("machine=flat simulate=64 threads=64", "WK/GB"),
        ("tables=WK/GB", "WK/GB"),
        ("tables=GK/PB", "GK/PB"),
    ] {
        let options = options(&format!("tables=Auto {TWO_CACHES} {settings}"));
        assert_eq!(options.tables_in_use().to_string(), expected, "{settings}");
    }
}

#[test]
fn the_hash_grows_with_the_workers_unless_it_is_set() {
    let size = |settings| options(settings).config().hash_mb;
    let grown = ["hash=auto", "hash=Auto threads=12", "hash=auto threads=1024"].map(size);
    assert_eq!(grown, [16, 48, 512]);
    assert_eq!(["hash=16 threads=64", "hash=auto threads=64 level=3"].map(size), [16, 1]);
    assert_eq!(leiserchess_engine::Options::for_playing().get("hash").unwrap(), "auto");
}

#[test]
fn a_merged_history_changes_the_tree_and_moves_few_cache_lines() {
    let search = |tables| search_start(&format!("{TWO_CACHES} tables={tables}"), 6);
    let [global, merged, private] = ["WK/GB", "WK/MB", "WK/WB"].map(search);
    let transfers = [&global, &merged, &private].map(|it| it.counters.history_transfers);
    assert!(
        transfers[0] > 5 * transfers[1] && transfers[1] > 0 && transfers[2] == 0,
        "{transfers:?}"
    );
    assert_ne!(merged.nodes, private.nodes);
    let refusal = "MK/GB".parse::<leiserchess_engine::TableConfig>().unwrap_err();
    assert!(refusal.to_string().contains("can't be merged"));
}

#[test]
fn the_search_uses_the_choice_and_is_pinned_only_for_a_history_for_each_cache() {
    let search = |tables| essence(search_start(&format!("{TWO_CACHES} tables={tables}"), 5));
    assert_eq!(search("auto"), search("WK/MB"));
    assert_ne!(search("auto"), search("WK/GB"));
    let is_pinned = |more| engine(&format!("{TWO_CACHES} tables=auto {more}")).is_pinned();
    assert_eq!(["", "pin=on", "placement=spread"].map(is_pinned), [false, true, true]);
    assert!(is_pinned("machine=epyc7r13 simulate=17 threads=17"));
}

#[test]
fn the_field_is_taken_as_it_stands() {
    assert_eq!(options(TWO_CACHES).tables_in_use().to_string(), "WK/GB");
    let mut options = options(&format!("tables=auto {TWO_CACHES}"));
    options.tables = "GK/GB".parse().unwrap();
    assert_eq!(options.tables, options.tables_in_use().into());
    assert_eq!(options.get("tables").unwrap(), "GK/GB");
}
