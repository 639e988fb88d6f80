//! What sets the 2016 and 2018 editions apart, by example.

use leiserchess_board::Edition::{self, Y2013, Y2016, Y2018};
use leiserchess_board::{Color, Game, IllegalMove, Move, Outcome, perft};

use crate::{KINGS, game_in};

/// White's beam runs up the h-file into the backs of three Pawns, with Black's King behind them.
const QUEUE: &str = "7ww/8/7nw/8/7NE/7ne/8/7NN W";
/// Black's beam turns at White's Pawn on a3. White's Pawn on b2 is outside it.
const PIN: &str = "ss7/8/8/8/NE7/1SE6/8/7NN W";
/// White's Pawn on d3 has its own on c3 and the enemy's on d4 and e4 for neighbours.
const MELEE: &str = "ss7/8/8/3nwse3/2SWSE4/8/8/7NN W";

fn parsed(text: &str) -> Move {
    text.parse().unwrap()
}

#[test]
fn perft_counts_each_start_position() {
    for (edition, counts) in [(Y2016, [65, 4_227, 281_474]), (Y2018, [61, 3_757, 239_197])] {
        let start = *Game::new(edition.into()).start();
        assert_eq!([1, 2, 3].map(|depth| perft(&start, depth)), counts);
    }
}

#[test]
fn only_the_2016_laser_fires_again() {
    for (edition, record, outcome) in [
        (Y2013, "h0h1xh2", None),
        (Y2016, "h0h1xh2xh3xh5xh7", Some(Outcome::Won(Color::White))),
        (Y2018, "h0h1xh2", None),
    ] {
        let mut game = game_in(edition, QUEUE, "");
        let victims = game.play(parsed(record)).unwrap();
        assert_eq!(parsed(record).with_victims(&victims), record);
        assert_eq!(game.outcome(), outcome);
    }
}

#[test]
fn a_pinned_pawn_can_be_swapped_with() {
    let pinned = |game: Game| format!("{:?}", game.position().unwrap().pinned());
    assert_eq!(pinned(game_in(Y2016, PIN, "")), "[a3]");
    assert_eq!(pinned(game_in(Y2013, PIN, "")), "[]");
    assert_eq!(game_in(Y2016, PIN, "b2a3").fen(), "ss7/8/8/8/SE7/1NE6/8/7NN B");
}

#[test]
fn a_double_move_leaves_the_enemy_on_its_origin() {
    assert_eq!(game_in(Y2018, MELEE, "D3D4C5").fen(), "ss7/8/2SE5/4se3/2SWnw4/8/8/7NN B");
    assert_eq!(game_in(Y2018, MELEE, "d3e4r").fen(), "ss7/8/8/3nwSW3/2SWse4/8/8/7NN B");
}

#[test]
fn an_illegal_move_is_refused_by_its_rule() {
    for (edition, fen, list, rule) in [
        (Y2013, MELEE, "d3d4c5", "no double moves"),
        (Y2016, MELEE, "d3d4R", "no double moves"),
        (Y2016, PIN, "a3R", "Pawn on a3 is pinned"),
        (Y2016, PIN, "a3b2", "Pawn on a3 is pinned"),
        (Y2016, KINGS, "h0h0", "leaves the board as it was"),
        (Y2018, QUEUE, "h0h0", "no null move"),
        (Y2018, MELEE, "d3c3", "own piece blocks c3"),
        (Y2018, MELEE, "d3d4", "after the swap onto d4 the piece must also turn"),
        (Y2018, MELEE, "d3c3b3", "swap with an enemy piece, and there is none on c3"),
        (Y2018, MELEE, "d3d2L", "swap with an enemy piece, and there is none on d2"),
        (Y2018, MELEE, "d3d4e4", "e4 is taken"),
        (Y2018, MELEE, "d3d4d3", "d3 is taken"),
        (Y2018, MELEE, "d3d5", "d5 is not next to d3"),
        (Y2018, MELEE, "d3d4d6", "must be next to the one before"),
        (Y2018, MELEE, "d4d3R", "d4 is Black's"),
        (Y2018, MELEE, "d3d4e3 d3e3d4", "undoes the opponent's last move"),
    ] {
        let message = game_in(edition, fen, "").play_text(list).unwrap_err().to_string();
        assert!(message.contains(rule), "{edition} {list}: {message}");
    }
}

#[test]
fn a_fens_last_double_move_brings_ko_with_it() {
    let (swapped, undo) = (game_in(Y2018, MELEE, "d3d4e3").fen(), parsed("d3e3d4"));
    let answer = |last| game_in(Y2018, &format!("{swapped} {last}"), "").play(undo);
    assert_eq!(answer("d3d4e3"), Err(IllegalMove::KoUndo));
    for last in ["", "d3d4e3xb1", "d3e3", "d3e3R", "d3e4e3"] {
        assert_eq!(answer(last), Ok(Vec::new()), "{last}");
    }
}

#[test]
fn a_fen_of_another_edition_is_refused_as_such() {
    for (edition, fen, cause) in [
        (Y2013, Y2018.start_fen(), "fit the 2013 edition: White has 7 Pawns, and the limit is 6"),
        (Y2013, Y2016.start_fen(), "try the 2016 or 2018 rules"),
        (Y2016, "ss7/8/8/8/sesesesesesesese/8/8/7NN W", "Black has 8 Pawns, and the limit is 7"),
        (Y2016, &format!("{KINGS} c5b6a7"), "(c5b6a7) doesn't fit the 2016 edition"),
        (Y2018, &format!("{KINGS} a7a7"), "(a7a7) doesn't fit the 2018 edition"),
    ] {
        let message = Game::from_fen(edition.into(), fen).unwrap_err().to_string();
        assert!(message.contains(cause), "{edition} {fen}: {message}");
    }
}

#[test]
fn every_edition_starts_with_its_pawns_and_reads_back_its_name() {
    for &edition in Edition::ALL {
        let letters = edition.start_fen().chars().filter(char::is_ascii_lowercase).count();
        assert_eq!(letters / 2, edition.pawns() + 1);
        assert_eq!(edition.to_string().parse(), Ok(edition));
    }
}
