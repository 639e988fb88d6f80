//! Simulated samples beside real ones.

use super::*;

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
    let with_ticks = |(index, row): (usize, &str)| match row.rsplit_once(',') {
        Some((_, seconds)) if index > 0 => {
            format!("{row},2,{:.0}\n", seconds.parse::<f64>().unwrap() * 1e9)
        }
        _ => format!("{row},simulated_cores,ticks\n"),
    };
    let simulated = text([1.0, 0.93, 1.0, 0.64], 1.8).lines().enumerate().map(with_ticks).collect();
    let report = report_of(&[("a", text([1.0, 0.9, 1.0, 0.6], 1.6)), ("b", simulated)]);
    let rows = crate::report::predictions::table(&report.analysis).rows;
    let verdicts = Vec::from_iter(rows.iter().map(|row| [&*row[5], &*row[7]]));
    let expected =
        [["+3.0 points", "no"], ["+0.0 points", "yes"], ["+4.0 points", "yes"], ["+12.5%", "no"]];
    assert_eq!(verdicts, expected);
}
