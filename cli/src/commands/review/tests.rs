//! The review screen, driven by keys and clicks on a terminal in memory.

use std::time::Instant;

use insta::assert_snapshot;
use leiserchess_engine::board::pgn::Reader;
use leiserchess_engine::{Limits, Options, Profile};
use ratatui::crossterm::event::KeyCode;

use super::app::App;
use crate::commands::play::thinker::Thinker;
use crate::diagram::screen::testing::{buffer, click, click_on, text, type_in, wait};
use crate::diagram::screen::{Look, Screen};

/// In the first game White steps into Black's line of fire. The second has no moves.
const GAMES: &str = r#"[White "Zoë"] [FEN "ss7/8/4nw3/8/8/5SE2/8/2NN5 W"]
1. f2f3 e5e6 2. c0b0 {too near} a7b7 0-1
[Variant "2018"] *"#;

fn judged() -> App {
    let mut options = Options::default();
    (options.profile, options.hash_mb) = (Profile::Classic, 1);
    let thinker = Thinker::new(options).unwrap_or_else(|_| panic!("no engine"));
    let records = (1..).zip(Reader::new(GAMES).map(Result::unwrap)).collect();
    let mut app = App::new(records, thinker, Limits::depth(2));
    wait(&mut app, Instant::now(), |app| app.study().opinions.iter().all(Option::is_some));
    app
}

#[test]
fn a_blunder_is_found_and_the_better_move_shown() {
    let mut app = judged();
    app.press(KeyCode::End);
    assert!(text(&app, Look::Plain).contains("0-1, Black wins"));
    type_in(&mut app, "p");
    assert_snapshot!("blunder", text(&app, Look::Plain));
    type_in(&mut app, "b");
    assert_snapshot!("better_move", text(&app, Look::Colour));
}

#[test]
fn keys_and_clicks_move_through_the_games() {
    let mut app = judged();
    app.press(KeyCode::Left);
    assert_eq!(app.current(), None);
    click_on(&mut app, "e5e6");
    assert_eq!(app.current(), Some(1));
    click(&mut app, 79, 15);
    app.scroll(true);
    assert_eq!(app.current(), Some(3));
    type_in(&mut app, "gnb ");
    assert!(text(&app, Look::Plain).contains("Game 2, 2018 rules"));
    type_in(&mut app, "g");
    for (width, height) in [(0, 0), (80, 23), (96, 32), (200, 60)] {
        let cells = buffer(&app, Look::Colour, width, height).content;
        assert_eq!(cells.iter().any(|cell| cell.symbol() == "ë"), width > 0);
    }
    type_in(&mut app, "q");
    assert!(app.is_done());
}
