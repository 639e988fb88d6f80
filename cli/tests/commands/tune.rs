use std::fs;

use crate::{json, program};

fn refusal(args: &[&str]) -> String {
    let output = program(args).assert().code(2).stdout("").get_output().clone();
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn tune_names_weights_that_a_search_can_use() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("new folder");
    let mut args = vec!["tune", "--out", out.to_str().unwrap(), "--rules", "2018"];
    args.extend(["--rounds", "2", "--games", "3", "--nodes", "100", "--epochs", "1"]);
    let output = program(&args).assert().success().get_output().clone();
    let [file, notes] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert_eq!(file.trim_end(), out.join("round-02.network.weights").to_str().unwrap());
    assert!(notes.contains("Round 2: fitted"), "{notes}");
    program(&args).assert().success().stdout(file.clone()).stderr("");

    let evaluation = format!("evaluation={}", file.trim_end());
    let search = ["search", "--rules", "2018", "--workers", "1", "--depth", "3"];
    let tuned = json(&[&search[..], &["--set", &evaluation]].concat());
    assert_ne!(tuned["nodes"], json(&search)["nodes"]);
}

#[test]
fn tune_refuses_bad_arguments() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out");
    let tune = ["tune", "--out", out.to_str().unwrap()];
    for flag in [
        "--rounds",
        "--games",
        "--nodes",
        "--window",
        "--epochs",
        "--workers",
        "--rules",
        "--model",
    ] {
        for value in ["0", "-1", "many"] {
            assert!(refusal(&[&tune[..], &[flag, value]].concat()).contains(flag));
        }
    }
    assert!(!out.exists());
    fs::write(&out, "a file").unwrap();
    assert!(refusal(&tune).contains("cannot write in"));
}
