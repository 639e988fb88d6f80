//! The table of single runs.

use super::*;
use crate::report::tables::samples::spread as table;

#[test]
fn the_runs_of_all_tables_are_ranked_together() {
    let design = Design { workers: &[1, 4], tables: &["GK/GB", "WK/GB"], ..Design::default() };
    let report = design.report(|at| match (at.workers, at.tables) {
        (1, _) => 0.0,
        (_, "GK/GB") => -f64::from(13 - at.repeat).ln(),
        _ => -f64::from(at.repeat).ln(),
    });
    let rows = table(&report.analysis.chapters[0]).rows;
    let expected = [
        ["4", "Speed-up", "12", "1.00", "4.00", "6.00", "8.00", "12.00"],
        ["4", "Node overhead", "12", "4.00", "4.00", "4.00", "4.00", "4.00"],
    ];
    assert_eq!(rows, expected);
}

#[test]
fn one_worker_count_has_no_ratios() {
    let report = Design { workers: &[4], ..Design::default() }.report(|_| 0.0);
    assert!(table(&report.analysis.chapters[0]).rows.is_empty());
}
