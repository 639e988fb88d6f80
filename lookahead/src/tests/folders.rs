//! The files of a study.

use std::fs;

use crate::{Granularity, Maze, Study, check_folder};

fn maze() -> Maze {
    Maze { size: 5, mazes: 20, ..Maze::default() }
}

#[test]
fn a_second_run_replaces_the_first_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes.csv"), "mine").unwrap();
    maze().run().unwrap().write(&folder).unwrap();
    let second = Maze { seed: 2, ..maze() }.run().unwrap();
    assert_eq!(second.write(&folder).unwrap().len(), 4);

    let read = |name| fs::read_to_string(folder.path().join(name)).ok();
    assert_eq!(read("maze-errors.csv"), second.to_csv("errors"));
    assert_eq!(read("notes.csv").unwrap(), "mine");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 5);
}

#[test]
fn somebody_elses_file_is_never_replaced() {
    for name in ["maze.json", "maze-errors.csv", "maze-errors.svg"] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, "{}").unwrap();
        let written = maze().run().unwrap().write(&folder);
        for error in [check_folder::<Maze>(&folder).unwrap_err(), written.unwrap_err()] {
            assert!(error.is_bad_input() && error.to_string().contains(name), "{error}");
        }
        assert_eq!(fs::read_to_string(path).unwrap(), "{}");
    }
}

#[test]
fn a_plot_with_nothing_to_show_is_still_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let flawless = Maze { noise: 0.0, granularity: vec![Granularity::Infinite], ..maze() };
    flawless.run().unwrap().write(&folder).unwrap();
    let svg = fs::read_to_string(folder.path().join("maze-errors.svg")).unwrap();
    assert!(svg.contains("walk, pessimistic") && !svg.contains("NaN"));
}
