//! `leiserchess tune`

use crate::harness::*;

#[test]
fn tune_names_weights_that_a_search_can_use() {
    let folder = Folder::new();
    let out = folder.path("new folder");
    let size = "--rounds 2 --games 3 --nodes 100 --epochs 1";
    let tune = || program(&format!("tune --out '{}' --rules 2018 {size}", out.display()));
    let [file, notes] = tune().exits(0);
    assert_eq!(file.trim_end(), out.join("round-02.network.weights").to_str().unwrap());
    assert!(notes.contains("Round 2: fitted"), "{notes}");
    assert_eq!(tune().text(), file);

    let search = "search --rules 2018 --workers 1 --depth 3";
    let tuned = program(&format!("{search} --set 'evaluation={}'", file.trim_end())).json();
    assert_ne!(tuned["nodes"], program(search).json()["nodes"]);
}

#[test]
fn tune_refuses_bad_arguments() {
    let folder = Folder::new();
    for flag in "--rounds --games --nodes --window --epochs --workers --rules --model".split(' ') {
        for value in ["0", "-1", "many"] {
            folder.program(&format!("tune --out out {flag} {value}")).refuses(flag);
        }
    }
    assert!(!folder.path("out").exists());
    folder.write("out", "a file");
    folder.program("tune --out out").refuses("cannot write in");
}
