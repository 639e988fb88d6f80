//! Reports on synthetic samples, whose truth is known.

mod axes;
mod fastest;
mod predictions;
mod spread;

use std::fmt::Write;
use std::fs;

use leiserchess_support::random::Random;
use leiserchess_support::statistics::normal;

use super::*;

const NINE: [&str; 9] =
    ["GK/GB", "GK/WB", "GK/PB", "WK/GB", "WK/WB", "WK/PB", "PK/GB", "PK/WB", "PK/PB"];

struct Design {
    positions: Vec<String>,
    workers: &'static [u32],
    tables: &'static [&'static str],
    repeats: u32,
    /// Further columns, and their cells in every row.
    extra: (&'static str, &'static str),
}

#[derive(Clone, Copy)]
struct At {
    position: usize,
    workers: u32,
    tables: &'static str,
    repeat: u32,
}

impl Default for Design {
    fn default() -> Self {
        let positions = vec!["start".into()];
        Self { positions, workers: &[1, 2, 4], tables: &NINE, repeats: 6, extra: ("", "") }
    }
}

impl Design {
    fn on_positions(count: usize) -> Self {
        Self { positions: (0..count).map(|index| format!("p{index}")).collect(), ..Self::default() }
    }

    /// A search of `1000 * workers` nodes takes a second times `e` to the power of `log_time`.
    fn report(&self, log_time: impl FnMut(At) -> f64) -> Report {
        report_of(&[("runs.csv", self.text(log_time))])
    }

    fn text(&self, mut log_time: impl FnMut(At) -> f64) -> String {
        let (columns, cells) = self.extra;
        let mut text = format!("position,depth,workers,tables,repeat,nodes,seconds{columns}\n");
        for (position, name) in self.positions.iter().enumerate() {
            for repeat in 1..=self.repeats {
                for &workers in self.workers {
                    for &tables in self.tables {
                        let seconds = log_time(At { position, workers, tables, repeat }).exp();
                        let row = format!("{name},9,{workers},{tables},{repeat},{workers}000");
                        writeln!(text, "{row},{seconds}{cells}").unwrap();
                    }
                }
            }
        }
        text
    }
}

fn report_of(files: &[(&str, String)]) -> Report {
    let mut samples = Samples::default();
    for (name, text) in files {
        samples.add(name.into(), text, None, &Selection::default()).unwrap();
    }
    Report { analysis: Analysis::new(samples).unwrap() }
}

fn names_a_difference(report: &Report) -> bool {
    report.analysis.chapters.iter().flat_map(|c| &c.comparisons).any(|c| c.detected)
}

/// The summary on one line, with single spaces.
fn words(report: &Report) -> String {
    report.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_says(report: &Report, expected: &str) {
    assert!(words(report).contains(expected), "no `{expected}` in:\n{report}");
}

#[test]
fn without_a_real_difference_few_reports_name_one() {
    let mut random = Random::new(2014);
    let mut false_alarm = || {
        // Seeds differ a lot, and global killers are three times as noisy, but no mean differs.
        let seeds = [(); 7].map(|()| normal(&mut random));
        names_a_difference(&Design::default().report(|at| {
            let noise = if at.tables.starts_with("GK") { 0.3 } else { 0.1 };
            seeds[at.repeat as usize] + noise * normal(&mut random)
        }))
    };
    let alarms = (0..1000).filter(|_| false_alarm()).count();
    assert!((10..=50).contains(&alarms), "{alarms} in 1000");
}

#[test]
fn luck_on_each_position_is_not_taken_for_a_general_difference() {
    let mut random = Random::new(6172);
    let design = Design { workers: &[2], tables: &NINE[..3], ..Design::on_positions(10) };
    let mut false_alarm = || {
        let luck = [(); 10].map(|()| 0.2 * normal(&mut random));
        names_a_difference(&design.report(|at| {
            let luck = if at.tables == "GK/GB" { luck[at.position] } else { 0.0 };
            luck + 0.01 * normal(&mut random)
        }))
    };
    let alarms = (0..400).filter(|_| false_alarm()).count();
    assert!(alarms <= 20, "{alarms} in 400");
}

#[test]
fn equal_configurations_get_no_winner() {
    let report = Design::default().report(|at| f64::from(at.repeat));
    assert_says(&report, "There is no detectable difference between the configurations.");
    assert_says(&report, "on 1 position (start), and say nothing about other positions");
}

#[test]
fn one_repeat_gets_no_winner_however_large_the_gap() {
    let report =
        Design { repeats: 1, ..Design::default() }.report(|at| f64::from(at.tables == "GK/GB"));
    assert_says(&report, "no detectable difference");
    assert_says(&report, "run more repeats");
}

#[test]
fn a_killer_effect_is_found_through_pairing_and_not_blamed_on_history() {
    let mut random = Random::new(1);
    let report = Design::default().report(|at| {
        let penalty = if at.workers > 1 && at.tables.starts_with("GK") { 0.3 } else { 0.0 };
        f64::from(at.repeat) + penalty + 0.02 * normal(&mut random)
    });
    assert_says(&report, "slower than another: GK/GB, GK/WB and GK/PB.");
    assert_says(&report, "The killer table matters: WK takes 2");
    assert_says(&report, "The choice of history table shows no clear effect.");
    assert!(!words(&report).contains("is fastest"));
}

#[test]
fn a_winner_is_named_only_at_the_counts_where_it_wins() {
    let mut random = Random::new(2);
    let report = Design::default().report(|at| {
        0.01 * normal(&mut random) - if at.workers == 4 && at.tables == "WK/PB" { 0.5 } else { 0.0 }
    });
    assert_says(&report, "With 4 workers: WK/PB is fastest.");
    assert_says(&report, "With 2 workers: no detectable difference.");
}

#[test]
fn speed_up_overhead_and_rate_have_the_known_values() {
    // Speed-ups of 2, 4 and 8: a geometric mean of 4, and a margin of 4.3027 ln 2 / sqrt 3.
    let design = Design { workers: &[1, 2], tables: &NINE[..1], repeats: 3, ..Design::default() };
    let report = design.report(|at| f64::from((2 - at.workers) * at.repeat) * 2f64.ln());
    let ratios = "4.00 [0.71, 22.38] 2.00 [2.00, 2.00] 8.00 [1.43, 44.76]";
    assert_says(&report, &format!("2 GK/GB 3 1.00 s 2.00 k 2.00 k {ratios}"));
}

#[test]
fn unknown_tables_are_compared_but_are_no_part_of_the_baseline() {
    let design = Design { workers: &[1], tables: &["WK/WB", "NK/WB"], ..Design::default() };
    let report = design.report(|at| if at.tables == "NK/WB" { 2f64.ln() } else { 0.0 });
    assert_says(&report, "1 NK/WB 6 2.00 s 1.00 k 500 0.50 [0.50, 0.50]");
    assert_says(&report, "WK takes 50.0% less time than NK");
}

#[test]
fn an_outlier_is_listed_by_file_and_line() {
    let report = Design::default()
        .report(|at| if (at.repeat, at.workers, at.tables) == (1, 2, "GK/WB") { 1.0 } else { 0.0 });
    assert_says(&report, "1 outlier, kept in all figures");
    assert_says(&report, "2 GK/WB start runs.csv, line 12 2.72 1.00");
}

#[test]
fn pinned_workers_on_their_own_cores_get_the_caveat() {
    let caveat = |extra| words(&Design { extra, ..Design::default() }.report(|_| 0.0));
    let same = "With 2 and 4 workers pinned one to a core, PK is the same thing as WK";
    assert!(caveat((",pinned,oversubscribed", ",1,0")).contains(same));
    assert!(!caveat((",pinned,oversubscribed", ",0,0")).contains("same thing"));
    assert!(!caveat((",pinned,oversubscribed", ",1,1")).contains("same thing"));
}

fn written(report: &Report) -> Vec<(String, String)> {
    let folder = tempfile::tempdir().unwrap();
    report.write(folder.path()).unwrap();
    let file = |entry: fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())
    };
    folder.path().read_dir().unwrap().flatten().map(file).collect()
}

#[test]
fn simulated_figures_come_from_ticks_and_every_file_says_so() {
    let design = Design { extra: (",simulated_cores,ticks", ",2,5000000"), ..Design::default() };
    let report = design.report(|_| 3.0);
    assert_says(&report, "4* GK/GB 6 5.00 ms");
    assert_says(&report, "Verdict (simulated)");
    assert_says(&report, "With 2 workers each on a simulated core, PK is the same thing as WK");
    let files = written(&report);
    // The forest plot, four figures in three views, two heat maps, and the two pages.
    assert_eq!(files.len(), 17);
    for (name, text) in files {
        assert!(text.contains("(simulated)"), "{name}");
    }
}

#[test]
fn names_from_files_cannot_become_markup() {
    let positions = vec!["<script>[a](b)|*&\u{1b}".into()];
    let text =
        Design { positions, extra: (",phase", ",<script>/../"), ..Design::default() }.text(|_| 0.0);
    let mut samples = Samples::default();
    samples.add("runs.csv".into(), &text, None, Selection::default().by_phase()).unwrap();
    let report = Report { analysis: Analysis::new(samples).unwrap() };
    assert!(!report.to_string().contains('\u{1b}'));
    for (name, text) in written(&report) {
        assert!(text.contains("&lt;script&gt;") && !text.contains("<script"), "{name}");
        if name == MARKDOWN_FILE {
            assert!(text.contains(r"[a]\(b)\|\*&amp;"));
        }
    }
}

#[test]
fn drift_between_two_sweeps_is_not_taken_for_a_difference() {
    let mut random = Random::new(1);
    let mut sweep = |file, tables, slowdown: f64| {
        (
            file,
            Design { tables, ..Design::default() }.text(|_| slowdown + 0.01 * normal(&mut random)),
        )
    };
    let sources = [sweep("quiet.csv", &["GK/GB"], 0.0), sweep("busy.csv", &["WK/WB"], 0.5)];
    let report = report_of(&sources);
    assert!(!names_a_difference(&report));
    assert_says(&report, "Some rows were timed by different sweeps");
}

#[test]
fn twins_win_together_only_where_workers_keep_their_cores() {
    for (pinned, verdict) in
        [(",1", "WK/GB and PK/GB, the same thing here, are fastest"), (",0", "no clear winner")]
    {
        let mut random = Random::new(2);
        let design = Design { workers: &[4], extra: (",pinned", pinned), ..Design::default() };
        let is_fast = |at: At| ["WK/GB", "PK/GB"].contains(&at.tables);
        let report = design.report(|at| 0.01 * normal(&mut random) - f64::from(is_fast(at)));
        assert_says(&report, verdict);
    }
}

#[test]
fn a_report_replaces_an_earlier_one_but_nobody_elses_file() {
    let folder = tempfile::tempdir().unwrap();
    let report = Design::default().report(|at| f64::from(at.repeat));
    report.write(&folder).unwrap();
    Design::on_positions(2).report(|at| f64::from(at.workers)).write(&folder).unwrap();
    let notes = folder.path().join(MARKDOWN_FILE);
    fs::write(&notes, "my notes").unwrap();
    assert!(report.write(&folder).unwrap_err().to_string().contains("report.md"));
    assert_eq!(fs::read_to_string(notes).unwrap(), "my notes");
}
