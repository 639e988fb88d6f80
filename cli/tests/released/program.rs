//! Runs the commands in `data`, and compares their output with the release's.
//!
//! In a `.txt` file, `$ ` starts a command for `sh`, and the lines after it must all be in its
//! output. Runs of spaces count as one. Each file gets a fresh copy of `data/files` to work in.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use assert_cmd::Command;
use serde_json::Value;

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/data");

/// The output of a command that must succeed, with this build first on the `PATH`.
fn run(command: &str, folder: &Path) -> String {
    let build = Path::new(env!("CARGO_BIN_EXE_leiserchess")).parent().unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-ec", command]).current_dir(folder).timeout(Duration::from_secs(600));
    shell.env("PATH", format!("{}:{}", build.display(), env::var("PATH").unwrap()));
    let finished = shell.env("LEISERCHESS_CACHE", "off").env("DATA", DATA).assert().success();
    let output = String::from_utf8(finished.get_output().stdout.clone()).unwrap();
    assert!(!output.contains("info string error"), "$ {command}\n{output}");
    output
}

/// Adds two lines for each field of a JSON value, as in `.pv[]: string` and `.pv[] = "d3d4"`.
fn add_fields(path: &str, value: &Value, lines: &mut HashSet<String>) {
    let kind = match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(name, it)| add_fields(&format!("{path}.{name}"), it, lines));
            "object"
        }
        Value::Array(items) => {
            items.iter().for_each(|item| add_fields(&format!("{path}[]"), item, lines));
            "array"
        }
        Value::Number(number) if number.is_f64() => "float",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Bool(_) => "boolean",
        Value::Null => "null",
    };
    lines.extend([format!("{path}: {kind}"), format!("{path} = {value}")]);
}

fn check(file: &str) {
    let folder = tempfile::tempdir().unwrap();
    run(r#"cp -R "$DATA/files/." .; gunzip cache/*.gz"#, folder.path());
    let text = fs::read_to_string(Path::new(DATA).join(file)).unwrap().replace("\\\n", "");
    let (_, cases) = text.split_once("\n$ ").unwrap();
    for case in cases.split("\n$ ") {
        let mut expected = case.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let command = expected.next().unwrap();
        let output = run(command, folder.path());
        let squeezed = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ");
        let mut lines = HashSet::from_iter(output.lines().map(squeezed));
        if let Ok(object) = serde_json::from_str(&output) {
            add_fields("", &object, &mut lines);
        }
        let missing = Vec::from_iter(expected.filter(|&line| !lines.contains(line)));
        assert!(missing.is_empty(), "{file}: $ {command}\nlacks {missing:#?} in:\n{output}");
    }
}

#[test]
fn stored_files_open_whole() {
    check("stored.txt");
    check("stored-6ea885b.txt");
    check("stored-0.2.0.txt");
}

#[test]
fn every_command_and_flag_is_accepted() {
    check("flags.txt");
}

#[test]
fn the_protocol_has_every_command_and_option() {
    check("protocol.txt");
}

#[test]
fn json_has_every_field() {
    check("json.txt");
}

#[test]
#[ignore = "takes a minute of CPU time"]
fn the_stored_endgame_table_verifies() {
    check("verify.txt");
}

/// A row has the arguments of a search, and then the JSON fields that the header points to.
#[test]
fn simulated_searches_give_their_pinned_results() {
    let mut rows = include_str!("data/searches.tsv").lines();
    let pointers = Vec::from_iter(rows.next().unwrap().split('\t').skip(1));
    let renew = |row: &str| {
        let (arguments, _) = row.split_once('\t').unwrap();
        let output = run(&format!("leiserchess search --json {arguments}"), Path::new(DATA));
        let report: Value = serde_json::from_str(&output).unwrap();
        let cell = |pointer| report.pointer(pointer).map_or("-".to_owned(), Value::to_string);
        let cells = Vec::from_iter(pointers.iter().copied().map(cell));
        Some(format!("{arguments}\t{}\n", cells.join("\t"))).filter(|new| new.trim_end() != row)
    };
    let changed = String::from_iter(rows.filter_map(renew));
    assert!(
        changed.is_empty(),
        "These searches changed. If that is meant, replace their rows in {DATA}/searches.tsv with \
         these, and give the reason in the commit message:\n{changed}"
    );
}
