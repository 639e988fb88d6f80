use std::path::PathBuf;
use std::time::Duration;

use leiserchess_engine::board::{Color, Game};
use tempfile::TempDir;

use super::*;
use crate::Settings;
use crate::game::{GameEnd, Scoresheet, Termination};
use crate::search_info::SearchInfo;

struct Setup {
    folder: TempDir,
    plan: Plan,
}

impl Setup {
    /// The program is never started, so any file will do.
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("engine"), "").unwrap();
        let mut settings = Settings::new(folder.path().join("engine"));
        settings.add_engine(&["name=é \"1-0\" \\ ] {"]).unwrap();
        settings.add_engine(&["depth=2"]).unwrap();
        settings.set("opening-plies", "2").unwrap();
        Self { plan: Plan::new(&settings).unwrap(), folder }
    }

    fn path(&self) -> PathBuf {
        self.folder.path().join("games.pgn")
    }

    fn games(&self) -> [FinishedGame; 2] {
        let mut game = Game::new(self.plan.edition.into());
        game.play_text("e0d0 a4a3 h3R").unwrap();
        let time = Duration::from_micros(1_234_567);
        let info = SearchInfo { time, score: Some(-35), depth: Some(4), nodes: Some(99) };
        let sheet = Scoresheet { game, searches: vec![info] };
        let loss = GameEnd::loss(Color::Black, Termination::Crash, "crashes");
        let draw = GameEnd {
            result: GameResult::Drawn,
            termination: Termination::Adjudication,
            ..loss.clone()
        };
        [("2.2", loss), ("1.1", draw)].map(|(round, end)| FinishedGame {
            id: self.plan.schedule.parse(round).unwrap(),
            sheet: sheet.clone(),
            end,
        })
    }

    /// Opens a file with these contents, adds the games that it lacks, and returns the rest.
    fn complete(&self, contents: &[u8]) -> Result<Vec<FinishedGame>> {
        let (path, mut found) = (self.path(), Vec::new());
        fs::write(&path, contents).unwrap();
        let mut store = PgnFile::open(&path, &self.plan, |played| found.push(played.clone()))?;
        self.games()[found.len()..].iter().try_for_each(|played| store.append(played))?;
        Ok(found)
    }

    /// Without the dates, which change at midnight.
    fn contents(&self) -> String {
        let text = fs::read_to_string(self.path()).unwrap();
        text.split_inclusive('\n').filter(|line| !line.starts_with("[Date ")).collect()
    }

    fn whole_file(&self) -> String {
        self.complete(b"").unwrap();
        fs::read_to_string(self.path()).unwrap()
    }
}

#[test]
fn a_file_cut_at_any_byte_loses_and_doubles_nothing() {
    let setup = Setup::new();
    let (whole, expected) = (setup.whole_file(), setup.contents());
    let ends = [whole.rfind("\n\n[Event").unwrap(), whole.trim_end().len()];
    for cut in 0..=whole.len() {
        let zeros = vec![0; if cut % 2 == 1 { 9 } else { 0 }];
        let found = setup.complete(&[&whole.as_bytes()[..cut], &zeros].concat());
        let found = found.unwrap_or_else(|error| panic!("cut at {cut}: {error}"));
        assert_eq!(found, setup.games()[..ends.iter().filter(|&&end| end <= cut).count()]);
        assert_eq!(setup.contents(), expected, "cut at {cut}");
    }
}

#[test]
fn a_file_that_an_editor_saved_again_still_resumes() {
    let setup = Setup::new();
    let whole = setup.whole_file();
    for saved in
        [whole.replace('\n', "\r\n"), format!("\u{feff}{whole}"), format!("{whole}; a note")]
    {
        assert_eq!(setup.complete(saved.as_bytes()).unwrap(), setup.games());
        assert!(fs::read_to_string(setup.path()).unwrap().starts_with(&saved));
    }
}

#[test]
fn anything_else_is_refused_and_left_alone() {
    let setup = Setup::new();
    let whole = setup.whole_file();
    let torn = &whole[..whole.len() - 12];
    let cases = [
        ("my notes".to_owned(), "was not written by"),
        ("{\"json\": 1}".to_owned(), "was not written by"),
        ("\0\0\0".to_owned(), "was not written by"),
        ("[Event \"club\"]\n\n1. e0d0".to_owned(), "was not written by"),
        (format!("{whole}[Event \"club\"]\n\n1. e0d0 1-0\n"), "not a game of"),
        (format!("{whole}[Event \"club\"]\n\n1. e0d0"), "doesn't end with its result"),
        (format!("{whole}my notes"), "game 3, line"),
        (format!("{torn}\n\nmy notes"), "game 2, line"),
        (format!("{torn}\n{whole}"), "game 2, line"),
        (whole.replace("{book}", ""), "must be marked {book}"),
        (whole.repeat(2), "game 2.2 is there twice"),
        (whole.replace("h3R", "h3h7"), "game 1, line"),
        (whole.replace("Round \"1.1", "Round \"51.1"), "beyond the games asked for"),
        (whole.replace("Round \"1.1", "Round \"1.3"), "Round tag is missing or damaged"),
        (whole.replace("MatchFormat \"1", "MatchFormat \"2"), "line 1: the match is of format `2`"),
        (whole.replace("depth=2;", "depth=3;"), "has `depth=3` where this match has `depth=2`"),
    ];
    for (contents, cause) in cases {
        let message = setup.complete(contents.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(fs::read_to_string(setup.path()).unwrap(), contents);
    }
}

#[test]
fn one_match_at_a_time_has_the_file() {
    let setup = Setup::new();
    let path = setup.path();
    let open = || PgnFile::open(&path, &setup.plan, |_| {}).map_err(|error| error.to_string());
    let first = open();
    assert!(open().err().unwrap().contains("another match is writing"));
    drop(first);
    assert!(open().is_ok());
}
