//! Simulated samples beside real ones.

use leiserchess_support::table::Table;

use super::*;
use crate::report::tables::predictions;

/// The same samples, with their seconds as the ticks of two cores.
fn simulated(text: &str) -> String {
    let with_ticks = |(index, row): (usize, &str)| match row.split(',').nth(6) {
        Some(seconds) if index > 0 => {
            format!("{row},2,{:.0}\n", seconds.parse::<f64>().unwrap() * 1e9)
        }
        _ => format!("{row},simulated_cores,ticks\n"),
    };
    text.lines().enumerate().map(with_ticks).collect()
}

/// The workers and what is measured, and then the means.
fn means(table: Table) -> Vec<String> {
    let cells = |row: &[String]| {
        Vec::from_iter(row[1..].iter().map(|cell| cell.split(" [").next().unwrap())).join(" | ")
    };
    table.rows.iter().map(|row| cells(row)).collect()
}

#[test]
fn a_prediction_is_met_only_within_its_tolerance() {
    let tables = &["WK/WB", "GK/GB", "WK/GB", "LGK/LGB"];
    let design = Design { workers: &[1, 2], tables, repeats: 1, ..Design::on_positions(8) };
    // The node rates of the four, and the speed-up of the first.
    let text = |rates: [f64; 4], speed_up: f64| {
        design.text(|at| {
            let rate = rates[tables.iter().position(|&it| it == at.tables).unwrap()];
            if at.workers == 1 { 0.0 } else { -(rate * speed_up).ln() }
        })
    };
    let simulated = simulated(&text([1.0, 0.93, 1.0, 0.64], 1.8));
    let report = report_of(&[("a", text([1.0, 0.9, 1.0, 0.6], 1.6)), ("b", simulated)]);
    let rows = predictions::check(&report.analysis).rows;
    let verdicts = Vec::from_iter(rows.iter().map(|row| [&*row[5], &*row[7]]));
    let expected =
        [["+3.0 points", "no"], ["+0.0 points", "yes"], ["+4.0 points", "yes"], ["+12.5%", "no"]];
    assert_eq!(verdicts, expected);
}

#[test]
fn each_real_figure_has_the_prediction_of_its_own_pinning_even_from_a_copy() {
    let tables = &["GK/GB", "WK/GB", "PK/GB"];
    let text = |extra, [g, w, p]: [f64; 3]| {
        let design =
            Design { workers: &[1, 2], tables, repeats: 1, extra, ..Design::on_positions(8) };
        design.text(|at| match (at.workers, at.tables) {
            (1, _) => 0.0,
            (_, "GK/GB") => g.ln(),
            (_, "WK/GB") => w.ln(),
            _ => p.ln(),
        })
    };
    let with_copies = |row: &str| match row.contains("PK/GB") {
        true => format!("{row}WK/GB,1\n"),
        false if row.starts_with("position") => format!("{row},pinned\n"),
        false => format!("{row},1\n"),
    };
    let model: String = text((",copy_of", ","), [0.5, 0.4, 0.4]).lines().map(with_copies).collect();
    let report = report_of(&[
        ("pinned", text((",pinned", ",1"), [1.0, 0.5, 0.8])),
        ("unpinned", text((",pinned", ",0"), [2.0, 2.0, 2.0])),
        ("model", simulated(&model)),
    ]);
    let effects = [
        "2 | WK against GK | -50.0% | -20.0% | +100.0% | +25.0%",
        "2 | PK against GK | -20.0% | -20.0% | +25.0% | +25.0%",
        "2 | PK against WK | +60.0% | +0.0% | -37.5% | +0.0%",
    ];
    assert_eq!(means(predictions::effects(&report.analysis)), effects);
    let scaling = [
        "2 | GK/GB | 1.00 | 2.00 | 2.00 | 4.00",
        "2 | WK/GB | 2.00 | 2.50 | 4.00 | 5.00",
        "2 | PK/GB | 1.25 | 2.50 | 2.50 | 5.00",
    ];
    assert_eq!(means(predictions::scaling(&report.analysis)), scaling);
}

#[test]
fn speed_ups_from_unlike_baselines_are_not_set_side_by_side() {
    let text = |workers| Design { workers, ..Design::default() }.text(|_| 0.0);
    let rows = |workers| {
        let report = report_of(&[("real", text(&[1, 4])), ("model", simulated(&text(workers)))]);
        predictions::scaling(&report.analysis).rows.len()
    };
    assert_eq!([rows(&[1, 4]), rows(&[2, 4])], [9, 0]);
}
