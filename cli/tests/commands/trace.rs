//! `search --trace`

use crate::harness::*;

fn spans(folder: &Folder, name: &str) -> usize {
    let trace: Value = serde_json::from_str(&folder.read("trace.json")).unwrap();
    trace["traceEvents"].as_array().unwrap().iter().filter(|event| event["name"] == name).count()
}

#[test]
fn a_traced_search_gives_the_same_result_and_a_span_for_each_steal() {
    let (folder, line) = (Folder::new(), "search --depth 6 --simulate 4");
    folder.write("trace.json", "an older and longer file ".repeat(100_000));
    let (plain, mut traced) =
        (program(line).json(), folder.program(&format!("{line} --trace trace.json")).json());
    traced["seconds"] = plain["seconds"].clone();
    assert_eq!(traced, plain);
    assert_eq!(plain["counters"]["steals"], spans(&folder, "steal"));
    assert_eq!(spans(&folder, "depth 6"), 1);
}

#[test]
fn a_move_from_the_book_has_an_empty_trace() {
    let folder = Folder::new();
    folder.program("search --set ownbook=true --trace trace.json").text();
    assert_eq!([spans(&folder, "process_name"), spans(&folder, "search")], [1, 0]);
}

#[test]
fn a_file_that_cannot_be_written_is_refused_before_the_search() {
    for path in ["missing/trace.json", "."] {
        let run = format!("search --depth 100 --trace {path}");
        Folder::new().program(&run).refuses(&format!("cannot write {path}"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_loses_the_trace_and_not_the_result() {
    let [output, errors] = program("search --depth 3 --trace /dev/full").exits(1);
    assert_contains(&output, &["bestmove"]);
    assert_contains(&errors, &["cannot write /dev/full"]);
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupted_search_writes_its_trace() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    let folder = Folder::new();
    let mut child = folder.program("search --depth 100 --workers 2 --trace trace.json").spawn();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.find(|line| line.as_ref().unwrap().trim_start().starts_with("3 ")).unwrap().unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    assert_eq!(spans(&folder, "depth 3"), 1);
}
