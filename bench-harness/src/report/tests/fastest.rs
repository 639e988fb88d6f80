//! The table of which tables to use.

use super::*;
use crate::report::tables::choice::fastest as table;

const THREE: &[&str] = &["GK/GB", "WK/GB", "WK/WB"];

#[test]
fn the_default_stays_unless_it_is_detectably_beaten() {
    let design = Design { workers: &[1, 2, 4, 8], tables: THREE, ..Design::on_positions(8) };
    let report = design.report(|at| match (at.workers, at.tables) {
        (1, _) | (_, "WK/GB") => 0.0,
        (2, _) => 0.5,
        // The lower mean is the luck of one position.
        (4, "WK/WB") => -f64::from(at.position == 0),
        (4, _) | (_, "GK/GB") => 0.8_f64.ln(),
        _ => 0.5_f64.ln(),
    });
    let table = table(&report.analysis).unwrap();
    assert_eq!(table.header[2..], ["2 workers", "4 workers", "8 workers"]);
    let expected = ["WK/GB", "GK/GB -20.0% [-20.0%, -20.0%]", "WK/WB -50.0% [-50.0%, -50.0%]"];
    assert_eq!(table.rows.len(), 1);
    assert_eq!(table.rows[0][2..], expected);
}

#[test]
fn a_second_table_is_changed_only_for_a_detected_gain() {
    let tables = &["WK/GB", "WK/CB", "CK/CB"];
    let design = Design { workers: &[2, 4], tables, ..Design::on_positions(8) };
    let report = design.report(|at| match (at.workers, at.tables) {
        (_, "WK/GB") => 2.0,
        (_, "WK/CB") => 0.0,
        (2, _) => -f64::from(at.position == 0),
        _ => -0.1,
    });
    let row = &table(&report.analysis).unwrap().rows[0];
    assert_eq!([&row[2][..5], &row[3][..5]], ["WK/CB", "CK/CB"]);
}

#[test]
fn a_default_that_had_no_rival_is_not_advised() {
    let report = Design { tables: &["WK/GB"], ..Design::default() }.report(|_| 0.0);
    assert!(table(&report.analysis).unwrap().rows.is_empty());
}

#[test]
fn unlike_samples_of_one_cell_are_refused() {
    let text = |cells| Design { extra: (",scheduler", cells), ..Design::default() }.text(|_| 0.0);
    let report = report_of(&[("a", text(",steal")), ("b", text(",cilk"))]);
    let error = table(&report.analysis).err().unwrap().to_string();
    assert!(error.contains("share the cell for depth 9; an unknown machine; 2 workers"), "{error}");
}
