//! The analysis screen, driven by keys and clicks on a terminal in memory.

use std::fs;
use std::time::{Duration, Instant};

use clap::Parser;
use insta::assert_snapshot;
use leiserchess_engine::{Engine, Limits, Options};
use ratatui::crossterm::event::KeyCode;
use tempfile::NamedTempFile;

use super::state::{AnalysisScreen, Mode};
use crate::analysis::session::AnalysisSession;
use crate::commands::{analyse, play};
use crate::format::spaced;
use crate::game::pgn_file::{Games, PgnFile};
use crate::game::position::squares_named;
use crate::screens::play::PlayScreen;
use crate::screens::review::ReviewScreen;
use crate::screens::screen::{Screen, View};
use crate::screens::testing::{buffer, click, click_on, symbols, text, type_in, wait};
use crate::screens::theme::Theme;
use crate::screens::with_board::WithBoard;

const GAME: &str = "[White \"Ann\"] [Black \"Bo\"]\n1. e0d0 $6 {Too slow.} {[%clk 0:04:57]} \
    (1. d3d4 a4U (1... b5U 2. e3L (2. h3R)) 2. h3R) (1. h3R) 1... a4a3 2. h3R b5U 3. g2g3 *";
/// White wins with `b0a0`.
const WON: &str = "ss7/8/8/8/8/8/8/1NN6 W";

fn parse<T: clap::Args>(args: &[&str]) -> T {
    #[derive(Parser)]
    struct Line<T: clap::Args> {
        #[command(flatten)]
        args: T,
    }
    let small = ["leiserchess", "--workers=1", "--hash=1", "--profile=classic", "--depth=3"];
    Line::<T>::parse_from(small.iter().chain(args)).args
}

fn start(args: &[&str]) -> AnalysisScreen {
    AnalysisScreen::new(parse::<analyse::Args>(args).board().unwrap().0)
}

fn open(pgn: &str) -> (AnalysisScreen, NamedTempFile) {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, pgn).unwrap();
    (start(&[file.path().to_str().unwrap()]), file)
}

fn think(screen: &mut AnalysisScreen) {
    wait(screen, Instant::now(), |screen| screen.board.engine.depth == 3);
}

fn click_square(screen: &mut impl View, square: &str) {
    let square = squares_named(square)[0];
    click(screen, 5 + 6 * u16::from(square.file()), 15 - 2 * u16::from(square.rank()));
}

fn path(screen: &AnalysisScreen) -> String {
    spaced(screen.board.game().moves())
}

fn movetext(screen: &AnalysisScreen) -> String {
    let record = screen.board.tree().moves().record().to_string();
    record.split_once("\n\n").unwrap().1.trim_end().replace('\n', " ")
}

#[track_caller]
fn assert_shows(screen: &impl View, expected: &str) {
    let shown = text(screen, Theme::Plain);
    assert!(shown.contains(expected), "no `{expected}` in\n{shown}");
}

#[test]
fn the_screens() {
    let mut screen = start(&[]);
    think(&mut screen);
    assert_snapshot!("first", text(&screen, Theme::Colour));
    let (mut screen, _file) = open(GAME);
    type_in(&mut screen, ">");
    think(&mut screen);
    assert_snapshot!("variations", text(&screen, Theme::Plain));
    type_in(&mut screen, "?");
    assert_snapshot!("help", text(&screen, Theme::Plain));
    type_in(&mut screen, " edit\n");
    assert_snapshot!("editor", text(&screen, Theme::Plain));
}

#[test]
fn keys_clicks_and_the_wheel_walk_the_tree() {
    let (mut screen, _file) = open(GAME);
    for (keys, expected) in [(">>", "e0d0 a4a3"), ("]", "d3d4"), (".]", "d3d4 b5U"), (",[[", "h3R")]
    {
        type_in(&mut screen, keys);
        assert_eq!(path(&screen), expected);
    }
    click_on(&mut screen, "2.e3L");
    screen.scroll(false);
    assert_eq!(path(&screen), "d3d4 b5U");
    screen.press(KeyCode::Home);
    type_in(&mut screen, "e0d0\n");
    screen.press(KeyCode::End);
    assert_eq!(path(&screen), "e0d0 a4a3 h3R b5U g2g3");
    assert_eq!(screen.board.unsaved().count(), 0);
}

#[test]
fn variations_are_made_promoted_deleted_and_brought_back() {
    let mut screen = start(&["--moves=e0d0 a4a3"]);
    click_on(&mut screen, "[<]");
    ["b5", "b4", "b4"].into_iter().for_each(|square| click_square(&mut screen, square));
    [KeyCode::Up, KeyCode::Enter, KeyCode::Up, KeyCode::Enter, KeyCode::Enter]
        .into_iter()
        .for_each(|key| screen.press(key));
    assert_eq!(movetext(&screen), "1. e0d0 a4a3 (1... b5b4 2. h0h1) *");
    click_on(&mut screen, "[promote]");
    assert_eq!(movetext(&screen), "1. e0d0 b5b4 (1... a4a3) 2. h0h1 *");
    type_in(&mut screen, "<del\n");
    assert_eq!(movetext(&screen), "1. e0d0 a4a3 *");
    type_in(&mut screen, "undo\nundo\nredo\n");
    assert_eq!(movetext(&screen), "1. e0d0 b5b4 (1... a4a3) 2. h0h1 *");
}

#[test]
fn the_engines_lines_can_be_played_and_turned_off() {
    let mut screen = start(&["--fen", WON]);
    wait(&mut screen, Instant::now(), |screen| !screen.board.engine.lines().is_empty());
    assert_shows(&screen, "White 100%");
    click_on(&mut screen, "White wins in 1 b0");
    assert_shows(&screen, "zapped Black's King on a7. 1-0, White wins");
    type_in(&mut screen, "<engine\n");
    screen.tick(Instant::now()).unwrap();
    type_in(&mut screen, " ");
    assert_shows(&screen, "The engine is off");
    assert_eq!(path(&screen), "");
}

#[test]
fn a_comment_is_edited_and_saved_only_if_wanted() {
    let (mut screen, file) = open(GAME);
    type_in(&mut screen, ">comment\n Or {not}?\nq");
    assert_shows(&screen, "Save your changes");
    screen.press(KeyCode::Esc);
    assert!(!screen.is_done() && fs::read_to_string(&file).unwrap() == GAME);
    type_in(&mut screen, "qy");
    let saved = fs::read_to_string(&file).unwrap();
    assert!(saved.contains("1. e0d0 $6 {[%clk 0:04:57]} {Too slow. Or (not)?}"), "{saved}");
    assert!(screen.is_done() && screen.board.unsaved().next().is_none());

    let (mut screen, file) = open(GAME);
    type_in(&mut screen, "com Oops\nqn");
    assert!(screen.is_done() && screen.board.unsaved().next().is_none());
    assert_eq!(fs::read_to_string(&file).unwrap(), GAME);
}

#[test]
fn a_fen_is_typed_or_pasted_and_the_old_game_stays() {
    let mut screen = start(&["--moves=e0d0"]);
    type_in(&mut screen, "fen ss7/8/8/8/8/8/8/1NN6\n");
    assert_shows(&screen, "the side to move is missing");
    type_in(&mut screen, " W\n");
    assert_shows(&screen, &format!("FEN {WON}"));
    type_in(&mut screen, "NN6ss/8/8/8/8/8/8/8 B\n");
    assert_eq!(screen.board.game().fen(), "NN6ss/8/8/8/8/8/8/8 B");
    type_in(&mut screen, "game 1\n");
    assert_eq!(path(&screen), "e0d0");
}

#[test]
fn the_editor_takes_clicks_keys_and_words() {
    let mut screen = start(&[]);
    click_on(&mut screen, "[edit]");
    click_square(&mut screen, "b2");
    assert_shows(&screen, "no more than 6 Pawns");
    click_on(&mut screen, "[clear]");
    ["b2", "b2", "a7"].into_iter().for_each(|square| click_square(&mut screen, square));
    assert_shows(&screen, "A King stays on the board");
    click_on(&mut screen, "[White King]");
    click_square(&mut screen, "c0");
    [KeyCode::BackTab, KeyCode::Up, KeyCode::Up, KeyCode::Enter]
        .into_iter()
        .for_each(|key| screen.press(key));
    type_in(&mut screen, "h7 sw\na7L\n");
    click_on(&mut screen, "[White to move]");
    click_on(&mut screen, "[done]");
    let fen = "ee6sw/8/8/8/8/1NE6/2se5/2NN5 B";
    assert_eq!(screen.board.game().fen(), fen);
    type_in(&mut screen, "edit\nreset\ncancel\n");
    assert_eq!(screen.board.game().fen(), fen);
}

#[test]
fn a_game_from_here_comes_back_as_a_variation() {
    let mut screen = start(&["--moves=e0d0 a4a3", "--set=ownbook=false"]);
    type_in(&mut screen, "<play\n9\n");
    assert_shows(&screen, "from 1 to 8, whole or");
    screen.press(KeyCode::Backspace);
    type_in(&mut screen, "1.5\n");
    assert_shows(&screen, "White: level 1.5");
    type_in(&mut screen, "b5U\n");
    let has_replied =
        |s: &AnalysisScreen| matches!(&s.mode, Mode::Game(game) if game.session.plies().len() == 3);
    wait(&mut screen, Instant::now() + Duration::from_secs(60), has_replied);
    screen.press(KeyCode::Tab);
    assert!(movetext(&screen).starts_with("1. e0d0 a4a3 (1... b5U 2. "), "{}", movetext(&screen));
    assert_eq!(screen.board.game().moves().len(), 3);
}

#[test]
fn one_key_leads_here_from_a_game_which_waits() {
    let (session, board, _) =
        parse::<play::Args>(&["--human=both", "--clock=1m"]).session().unwrap();
    let now = Instant::now();
    let mut both = WithBoard::new(PlayScreen::new(session, now), board);
    type_in(&mut both, "e0d0\na4a3\n<");
    both.tick(now).unwrap();
    both.press(KeyCode::Tab);
    type_in(&mut both, "b5U\n");
    both.tick(now + Duration::from_secs(100)).unwrap();
    click_on(&mut both, "[quit]");
    both.tick(now + Duration::from_secs(100)).unwrap();
    assert!(!both.is_done() && !both.screen.session.is_over());
    assert_eq!(spaced(both.screen.session.game().moves()), "e0d0 a4a3");
    click_on(&mut both, "[analyse]");
    assert_shows(&both, "(1...b5U)");

    both.press(KeyCode::Tab);
    type_in(&mut both, "h3R\n");
    both.press(KeyCode::Tab);
    assert_eq!(path(&both.analysis), "e0d0 a4a3 h3R");
    assert_eq!(both.analysis.board.unsaved().count(), 1);
}

#[test]
fn one_key_leads_here_from_a_review() {
    let games = format!("1. d3d4 *\n\n{GAME}");
    let file = PgnFile::of("games.pgn".as_ref(), games.clone(), Default::default(), false).unwrap();
    let records = Games::list(file, None, |_| Vec::new()).unwrap().0.into();
    let engine = Engine::new(Options::default()).unwrap();
    let review =
        ReviewScreen::new(AnalysisSession::new(records, engine, Limits::depth(1)).unwrap());
    let mut both = WithBoard::new(review, open(&games).0.into_board());
    type_in(&mut both, "g  a");
    assert_eq!(path(&both.analysis), "e0d0 a4a3");
    type_in(&mut both, "q");
    assert_shows(&both, "1. Black played a4a3.");
}

#[test]
fn any_tree_can_be_drawn_in_any_window() {
    let variations = "(h3R {é} a4U ".to_owned() + &"(b5U ".repeat(2000) + &")".repeat(2001);
    let pgn = format!("e0d0 {variations} a4U {{{}}} *", "長い ".repeat(200));
    let (mut screen, _file) = open(&pgn);
    for keys in ["", ">]>[", "<<>>", "lines\n", " comment\n", "\nedit\n"] {
        type_in(&mut screen, keys);
        for (width, height) in [(0, 0), (79, 24), (80, 23), (96, 32), (300, 90)] {
            let shown = symbols(&buffer(&screen, Theme::Colour, width, height).content);
            assert_eq!(shown.contains("FEN ") || shown.contains("Any key"), width >= 80);
        }
    }
}
