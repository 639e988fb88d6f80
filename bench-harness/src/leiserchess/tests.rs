//! The built-in positions, equivalent tables, and the values that older manifests imply.

use std::collections::BTreeMap;

use leiserchess_engine::board::Edition;
use leiserchess_engine::{Pinning, Scheduler, TableConfig};

use super::engine::Leiserchess;
use super::positions;
use crate::store::implied;
use crate::subject::{Measurement, Request, Subject};

const FEN: &str = "ss2nw4/2nw5/1nw6/nw2nwne3/3SWSE2SE/6SE1/5SE2/4SE2NN W";

#[test]
fn the_suite_can_be_taken_whole_by_phase_or_by_name() {
    let count = |selection| Leiserchess::default().positions(selection).map(|all| all.len()).ok();
    let selections = ["suite", "start", "Endgame, opening-2", "opening-9", "", "absent.tsv"];
    assert_eq!(selections.map(count), [Some(13), Some(1), Some(5), None, None, None]);
}

#[test]
fn the_corpus_can_be_taken_whole_or_in_part_in_each_edition() {
    let count = |selection, rules: &str| {
        let positions =
            positions::open_positions(selection, rules.parse::<Edition>().unwrap().into(), true);
        positions
            .map(|file| file.distinct_positions().unwrap().len())
            .map_err(|error| error.to_string())
    };
    assert_eq!([count("corpus", "2013"), count("Corpus:7", "2016")], [Ok(2000), Ok(7)]);
    assert!(count("corpus:501", "2018").unwrap_err().contains("has 500 positions"));
    assert!(count("corpus:0", "2013").unwrap_err().contains("from 1 to 2000"));
}

#[test]
fn equivalent_tables_are_exactly_the_same_search() {
    let (control, is_stopped) = Default::default();
    let mut subject = Leiserchess::default();
    let mut all = TableConfig::all();
    all.extend(
        ["LGK/PB", "LGK/WB", "NK/GB", "NK/PB"].map(|name| name.parse::<TableConfig>().unwrap()),
    );
    let grid = [(1, 3), (3, 7), (4, 13)]
        .into_iter()
        .flat_map(|it| [(it, Pinning::On), (it, Pinning::Off)]);
    for (((workers, classes), pin), profile) in grid.zip(["classic", "strong"].into_iter().cycle())
    {
        subject
            .configure(&[("profile".into(), profile.into()), ("hash".into(), "1".into())])
            .unwrap();
        let mut searches = BTreeMap::new();
        for &tables in &all {
            let request = Request {
                chooses_tables: false,
                position: FEN,
                previous: &[],
                depth: 5,
                workers,
                tables,
                scheduler: Scheduler::Steal,
                pin,
                seed: 1,
                simulate: Some(3),
                control: &control,
                is_stopped: &is_stopped,
            };
            let Measurement { nodes, ticks, counters, .. } = subject.measure(&request).unwrap();
            let search = (nodes, ticks, counters);
            let first =
                searches.entry(subject.equivalent_tables(&request)).or_insert(search.clone());
            assert_eq!(*first, search, "{tables} with {workers} workers");
        }
        assert_eq!(searches.len(), classes, "with {workers} workers");
    }
}

#[test]
fn every_option_has_a_value_for_manifests_that_lack_it() {
    let implied = BTreeMap::from_iter(implied::OPTIONS.iter().copied());
    for (name, default) in Leiserchess::default().option_values() {
        assert!(
            implied.contains_key(&*name),
            "add (\"{name}\", \"{default}\") to implied::OPTIONS"
        );
    }
}
