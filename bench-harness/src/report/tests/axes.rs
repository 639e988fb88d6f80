//! Varied axes, copies and counters, as the JSON gives them.

use serde_json::{Value, json};

use super::*;

/// A report on ten positions with two workers. `row` gives the cells of `columns` for each of `kinds`.
fn figures<T: Copy>(columns: &str, kinds: &[T], row: impl Fn(T, f64) -> String) -> (Value, Report) {
    let mut text = format!("position,depth,workers,repeat,{columns}\n");
    for (position, &kind) in (0..10).flat_map(|position| kinds.iter().map(move |it| (position, it)))
    {
        writeln!(text, "p{position},9,2,1,{}", row(kind, f64::from(position))).unwrap();
    }
    let report = report_of(&[("runs.csv", text)]);
    (report.to_json().parse().unwrap(), report)
}

/// Each effect's factor, level, baseline and other levels, with its ratio of times to two decimals.
fn effects(figures: &Value) -> Vec<String> {
    let line = |it: &Value| {
        let [factor, level, baseline] =
            ["factor", "level", "baseline"].map(|key| it[key].as_str().unwrap());
        format!(
            "{factor} {level}/{baseline} {} {:.2}",
            it["given"],
            it["time"]["ratio"].as_f64().unwrap()
        )
    };
    figures["effects"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn each_level_is_set_against_the_first_and_tables_are_compared_within_each() {
    let kinds = [4, 16, 64].map(|hash| ["GK/GB", "WK/GB"].map(|tables| (hash, tables))).concat();
    let (figures, report) =
        figures("hash,tables,nodes,seconds", &kinds, |(hash, tables), position| {
            let killers = if hash == 64 && tables == "WK/GB" { 0.25 } else { 1.0 };
            format!(
                "{hash},{tables},{},{}",
                100 * hash,
                (position + 1.0) * killers * f64::from(hash).sqrt()
            )
        });
    let expected = [
        "hash 16/4 {} 2.00",
        "hash 64/4 {} 2.00",
        r#"killers WK/GK {"hash":"4"} 1.00"#,
        r#"killers WK/GK {"hash":"16"} 1.00"#,
        r#"killers WK/GK {"hash":"64"} 0.25"#,
    ];
    assert_eq!(effects(&figures), expected);
    let split =
        ["nodes", "node_rate"].map(|key| figures["effects"][0][key]["ratio"].as_f64().unwrap());
    assert!((split[0] - 4.0).abs() < 1e-9 && (split[1] - 2.0).abs() < 1e-9, "{split:?}");
    assert_says(&report, "hash=4 takes 50.0% less time than hash=16");
    assert_says(&report, "WK is 4.00 times as fast as GK (4.00 to 4.00), with hash=64");
}

#[test]
fn tables_that_differ_in_both_are_an_effect_of_their_own() {
    let (figures, _) =
        figures("tables,nodes,seconds", &[("GK/GB", 2), ("WK/WB", 1)], |(tables, time), _| {
            format!("{tables},100,{time}")
        });
    assert_eq!(effects(&figures), ["tables WK/WB/GK/GB {} 0.50"]);
}

#[test]
fn nodes_of_unknown_programs_are_not_compared() {
    let (figures, report) =
        figures("engine,tables,nodes,seconds", &[("a", 1), ("b", 3)], |(name, time), _| {
            format!("{name},WK/GB,{time}00,{time}")
        });
    assert_eq!(effects(&figures), ["engine b/a {} 3.00"]);
    assert!(
        figures["effects"][0]["nodes"].is_null() && figures["effects"][0]["node_rate"].is_null()
    );
    assert!(written(&report).iter().all(|(name, _)| !name.contains("node")));
}

#[test]
fn copies_change_no_figure() {
    let report = |names: &[&str]| {
        let columns = "tables,copy_of,nodes,seconds,ticks,simulated_cores";
        let (figures, _) = figures(columns, names, |tables, position| {
            let original = tables.replace('P', "W");
            let ticks = 1000.0
                + (position + 1.0)
                    * f64::from(original.bytes().fold(1, |a, b| (a * 7 + u32::from(b)) % 97));
            format!("{tables},{},100,1,{ticks},2", if original == tables { "" } else { &original })
        });
        ["effects", "configurations"].map(|key| figures[key].clone())
    };
    let distinct = report(&["GK/GB", "GK/WB", "WK/GB", "WK/WB"]);
    assert_eq!((distinct[0].as_array().unwrap().len(), report(&NINE)), (2, distinct));
}

#[test]
fn counters_have_intervals_across_positions() {
    let (figures, report) =
        figures("tables,nodes,seconds,idle_ns,steals", &[()], |(), position| {
            format!("WK/GB,2000,1,{},4", 1e8 * position)
        });
    // Idle shares of 0%, 5% and so on to 45%, whose standard error is 4.787%.
    let counters = &figures["scaling"][0]["counters"];
    assert_eq!(counters["steals"], json!({ "mean": 2.0, "low": 2.0, "high": 2.0 }));
    assert!(
        (counters["idle_ns"]["high"].as_f64().unwrap() - (0.225 + 2.2622 * 0.04787)).abs() < 1e-4
    );
    let (_, page) = written(&report).into_iter().find(|(name, _)| name == MARKDOWN_FILE).unwrap();
    assert!(
        page.contains("| 2 | WK/GB | 22.5 [11.7, 33.3] |") && !page.contains("Wasted"),
        "{page}"
    );
}

#[test]
fn advice_leaves_the_default_only_for_a_detected_gain() {
    let kinds = ["GK/GB", "GK/WB", "WK/GB", "WK/WB"];
    let (_, report) = figures("tables,nodes,seconds", &kinds, |tables, position| {
        let history = if tables.ends_with("WB") { 0.8 } else { 1.0 };
        let killers = if tables.starts_with("GK") { 0.89 + position % 2.0 / 5.0 } else { 1.0 };
        format!("{tables},100,{}", history * killers)
    });
    let advice = report.advice().split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        advice.contains("WB takes 20.0% less time than GB")
            && advice.contains("not tell GK from WK")
    );
    assert!(advice.ends_with("--tables WK/WB"), "{advice}");
}
