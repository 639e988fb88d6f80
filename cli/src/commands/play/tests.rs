//! The play screen, driven by keys and clicks on a terminal in memory.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use clap::Parser;
use insta::assert_snapshot;
use leiserchess_engine::board::Square;
use ratatui::crossterm::event::KeyCode;

use super::Args;
use super::app::App;
use super::session::Session;
use crate::diagram::ply::squares_named;
use crate::diagram::screen::testing::{buffer, click, click_on, text, type_in, wait};
use crate::diagram::screen::{Look, Screen};
use crate::output::spaced;

/// Under the 2016 rules, `h0g0` zaps three Pawns, and `e4` is pinned.
const VOLLEY: &str = "4ss3/6nw1/6NE1/4NW1ne1/8/8/8/7NN W";

fn session(args: &[&str]) -> Session {
    #[derive(Parser)]
    struct Line {
        #[command(flatten)]
        args: Args,
    }
    let line = Line::parse_from(["play", "--workers=1", "--hash=1"].iter().chain(args));
    line.args.session().unwrap_or_else(|_| panic!("refused: {args:?}"))
}

fn click_square(app: &mut App, square: &str) {
    let square = squares_named(square)[0];
    let (file, rank) = (u16::from(square.file()), u16::from(square.rank()));
    let (column, row) = if app.is_flipped { (7 - file, rank) } else { (file, 7 - rank) };
    click(app, 5 + 6 * column, 1 + 2 * row);
}

fn pass_time(app: &mut App, seconds: u64) {
    assert!(app.tick(app.now + Duration::from_secs(seconds)).is_ok());
}

fn moves(app: &App) -> String {
    spaced(app.session.game().moves())
}

#[track_caller]
fn assert_shows(app: &App, expected: &str) {
    let shown = text(app, Look::Plain);
    assert!(shown.contains(expected), "no `{expected}` in\n{shown}");
}

#[test]
fn the_first_screen() {
    let mut session = session(&[]);
    let app = App::new(&mut session, Instant::now());
    assert_snapshot!("first_colour", text(&app, Look::Colour));
    assert_snapshot!("first_plain", text(&app, Look::Plain));
}

#[test]
fn a_volley_is_previewed_shown_and_told() {
    let mut session = session(&["--rules=2016", "--human=both", "--fen", VOLLEY]);
    let mut app = App::new(&mut session, Instant::now());
    click_square(&mut app, "e4");
    assert_shows(&app, "the Pawn on e4 is pinned");
    click_square(&mut app, "h0");
    click_square(&mut app, "g0");
    assert_snapshot!("volley_previewed", text(&app, Look::Plain));
    click_square(&mut app, "g0");
    assert_shows(&app, "*");
    pass_time(&mut app, 2);
    assert_snapshot!("volley_told", text(&app, Look::Plain));
}

#[test]
fn each_edition_has_its_rules_screen() {
    for year in ["2013", "2016", "2018"] {
        let mut session = session(&["--rules", year]);
        let mut app = App::new(&mut session, Instant::now());
        type_in(&mut app, "?");
        assert_snapshot!(format!("rules_{year}"), text(&app, Look::Plain));
        let low: String =
            buffer(&app, Look::Plain, 80, 23).content.iter().map(|cell| cell.symbol()).collect();
        assert!(low.contains("without a zap"), "the last rule is cut off");
        type_in(&mut app, "d");
        assert_shows(&app, "> _");
    }
}

/// Walks the cursor to a square, and chooses it.
fn steer(app: &mut App, to: Square) {
    while app.cursor != Some(to) {
        let from = app.cursor.unwrap_or(to);
        app.press(match (from.file().cmp(&to.file()), from.rank() < to.rank()) {
            (std::cmp::Ordering::Less, _) => KeyCode::Right,
            (std::cmp::Ordering::Greater, _) => KeyCode::Left,
            (_, true) => KeyCode::Up,
            (_, false) => KeyCode::Down,
        });
    }
    app.press(KeyCode::Enter);
}

#[test]
fn every_legal_move_can_be_entered_in_every_way() {
    let mut lengths = BTreeSet::new();
    for (year, opening) in [("2013", ""), ("2016", ""), ("2018", "e2d3 c5d4")] {
        let mut session = session(&["--human=both", "--rules", year, "--moves", opening]);
        let legal = session.game().position().unwrap().legal_moves();
        let mut app = App::new(&mut session, Instant::now());
        for made in legal {
            let name = made.to_string();
            let (squares, turn) = name.split_at(name.len() / 2 * 2);
            let button = [("L", "[L left]"), ("U", "[U half turn]"), ("R", "[R right]")];
            let button = button.into_iter().find(|(letter, _)| *letter == turn);
            let check = |app: &mut App| {
                assert_eq!(app.entry.whole(), Some(made), "{year}");
                app.press(KeyCode::Esc);
            };
            type_in(&mut app, &name);
            check(&mut app);
            squares_named(squares).into_iter().for_each(|square| steer(&mut app, square));
            type_in(&mut app, turn);
            check(&mut app);
            (0..squares.len()).step_by(2).for_each(|at| click_square(&mut app, &squares[at..]));
            button.into_iter().for_each(|(_, label)| click_on(&mut app, label));
            check(&mut app);
            lengths.insert(name.len());
        }
    }
    assert_eq!(lengths, BTreeSet::from([3, 4, 5, 6]));
}

#[test]
fn a_choice_can_be_changed_and_a_refusal_is_explained() {
    let mut session = session(&["--human=both"]);
    let mut app = App::new(&mut session, Instant::now());
    for (square, entered) in
        [("d3", "d3"), ("c3", "d3c3"), ("c2", "d3c2"), ("h3", "h3"), ("h3", "")]
    {
        click_square(&mut app, square);
        assert_eq!(app.entry.text(), entered);
    }
    click_square(&mut app, "a4");
    assert_shows(&app, "the piece on a4 is Black's");
    type_in(&mut app, "d3d5\n");
    assert_shows(&app, "d3d5 is illegal: a piece steps only");
    click_on(&mut app, "[flip]");
    click_square(&mut app, "d3");
    type_in(&mut app, "lr");
    click_on(&mut app, "[Enter play]");
    assert_eq!(moves(&app), "d3R");
}

#[test]
fn the_null_move_has_a_button_when_it_is_legal() {
    let mut session = session(&["--human=both", "--fen", "ss7/8/8/7nw/8/8/8/7NN W"]);
    let mut app = App::new(&mut session, Instant::now());
    click_square(&mut app, "h0");
    click_on(&mut app, "[stay]");
    type_in(&mut app, "\na7");
    assert_eq!(moves(&app), "h0h0");
    assert!(!text(&app, Look::Plain).contains("[stay]"));
}

#[test]
fn zapping_ones_own_king_needs_a_yes() {
    let mut session = session(&["--fen", "ss7/8/8/8/8/8/4SE2SW/4NE2WW W"]);
    let mut app = App::new(&mut session, Instant::now());
    type_in(&mut app, "h0r\n\n\n");
    assert_shows(&app, "h0R zaps your own King");
    type_in(&mut app, "n");
    assert_eq!(moves(&app), "");
    type_in(&mut app, "h0r\ny");
    assert_shows(&app, "0-1, Black wins: White's King was zapped.");
}

#[test]
fn the_engine_replies_hints_and_is_undone() {
    let mut session = session(&["--depth=2", "--set=ownbook=false"]);
    let mut app = App::new(&mut session, Instant::now());
    type_in(&mut app, "e0d0\n");
    pass_time(&mut app, 0);
    assert!(app.job.is_none(), "the engine waits for the shot to be seen");
    let later = app.now + Duration::from_secs(2);
    wait(&mut app, later, |app| app.session.plies().len() == 2);
    assert_shows(&app, "Engine: depth 2, ");
    type_in(&mut app, "undo\nhint\n");
    assert_eq!(moves(&app), "");
    wait(&mut app, later, |app| app.entry.whole().is_some());
    type_in(&mut app, "\n");
    assert_eq!(app.session.plies().len(), 1);
}

#[test]
fn the_screen_answers_while_the_engine_thinks_without_end() {
    let mut session = session(&["--depth=100", "--moves=e0d0", "--set=ownbook=false"]);
    let mut app = App::new(&mut session, Instant::now());
    wait(&mut app, Instant::now(), |app| app.thought.is_some());
    click_square(&mut app, "d3");
    assert_shows(&app, "It is the engine's turn");
    type_in(&mut app, "undo\nhint\n");
    wait(&mut app, Instant::now(), |app| app.entry.whole().is_some());
    assert_eq!(moves(&app), "");
}

#[test]
fn clocks_run_gain_their_increment_and_fall() {
    let mut session = session(&["--human=both", "--clock=1m+5s"]);
    let mut app = App::new(&mut session, Instant::now());
    [0, 20].into_iter().for_each(|seconds| pass_time(&mut app, seconds));
    type_in(&mut app, "e0d0\n");
    assert_eq!(app.session.record().comment(0), Some("[%clk 0:00:45.0]"));
    [0, 59].into_iter().for_each(|seconds| pass_time(&mut app, seconds));
    assert_shows(&app, "0:45");
    assert_shows(&app, "0:01");
    pass_time(&mut app, 1);
    assert_shows(&app, "1-0, White wins on time.");
    type_in(&mut app, "new\n");
    assert_shows(&app, "1:00");
}

#[test]
fn resigning_and_quitting_ask_first() {
    let mut session = session(&["--human=both", "--moves=e0d0"]);
    let mut app = App::new(&mut session, Instant::now());
    type_in(&mut app, "resign\n\n");
    assert!(!app.session.is_over());
    click_on(&mut app, "[Y yes]");
    assert_shows(&app, "1-0, White wins: Black resigned.");
    type_in(&mut app, "undo\nquit");
    assert!(!app.is_done() && moves(&app) == "e0d0");
    type_in(&mut app, "\n");
    assert!(app.is_done());
}

#[test]
fn any_window_can_be_drawn_in() {
    let mut session = session(&["--rules=2016", "--fen", VOLLEY]);
    let mut app = App::new(&mut session, Instant::now());
    for keys in ["h0g0", "?"] {
        type_in(&mut app, keys);
        for width in [0, 1, 79, 80, 95, 96, 111, 112, 300] {
            for height in [0, 1, 22, 23, 24, 31, 32, 39, 40, 90] {
                for look in [Look::Colour, Look::Plain] {
                    let cells = buffer(&app, look, width, height).content;
                    let shown: String = cells.iter().map(|cell| cell.symbol()).collect();
                    assert_eq!(shown.contains("Leiserchess"), width >= 80 && height >= 23);
                    let is_plain = |cell: &ratatui::buffer::Cell| {
                        cell.symbol().is_ascii() && (cell.fg, cell.bg) == Default::default()
                    };
                    assert!(look == Look::Colour || cells.iter().all(is_plain));
                }
            }
        }
    }
}
