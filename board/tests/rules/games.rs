//! How games end, and how many there are.

use leiserchess_board::{Color, Game, IllegalMove, MAX_GAME_PLIES, Outcome, perft, perft_divide};

use crate::{KINGS, START, game};

#[test]
fn zapping_the_enemy_king_wins_and_zapping_ones_own_loses() {
    let won = game("ss7/8/8/8/8/8/8/1NN6 W", "b0a0");
    assert_eq!(won.outcome(), Some(Outcome::Won(Color::White)));
    assert_eq!((won.fen().as_str(), won.position()), ("8/8/8/8/8/8/8/NN7 B", None));

    let lost = game("ss7/8/8/8/8/4SESW2/4EENW2/8 W", "e1e1");
    assert_eq!(lost.outcome(), Some(Outcome::Won(Color::Black)));
    assert_eq!(lost.outcome().unwrap().result(), "0-1");
}

#[test]
fn the_third_occurrence_draws_and_play_may_go_on() {
    let mut repeated = game(KINGS, "h0g0 a7b7 g0h0 b7a7 h0g0 a7b7 g0h0");
    assert_eq!(repeated.outcome(), None);
    repeated.play_text("b7a7").unwrap();
    assert_eq!(repeated.outcome(), Some(Outcome::DrawnByRepetition));
    repeated.play_text("h0h1").unwrap();
    assert_eq!(repeated.outcome(), None);
}

/// Plays a move that zaps nothing and leads to a new board.
fn wander(game: &mut Game) {
    let fresh = game.position().unwrap().legal_moves().into_iter().find_map(|legal| {
        let mut next = game.clone();
        let quiet = next.play(legal).unwrap().is_empty();
        let seen = game.since_last_zap().iter().any(|earlier| earlier.board() == next.board());
        (quiet && !seen).then_some(next)
    });
    *game = fresh.unwrap();
}

#[test]
fn a_hundred_moves_a_side_since_the_last_zap_draw() {
    let mut long = game(START, "d3d4 a4U");
    assert_eq!(long.since_last_zap().len(), 1);
    for _ in 0..200 {
        assert_eq!(long.outcome(), None);
        wander(&mut long);
    }
    assert_eq!(long.outcome(), Some(Outcome::DrawnByMoveCount));
}

#[test]
fn a_game_stops_growing_at_its_limit() {
    let mut endless = game(KINGS, &"h0g0 a7b7 g0h0 b7a7 ".repeat(MAX_GAME_PLIES / 4));
    assert_eq!(endless.play("h0g0".parse().unwrap()), Err(IllegalMove::GameTooLong));
}

#[test]
fn perft_counts_the_start_position() {
    let start = *game(START, "").start();
    let counts: Vec<u64> = (0..=4).map(|depth| perft(&start, depth)).collect();
    assert_eq!(counts, [1, 60, 3_596, 218_126, 13_228_291]);

    let divided = perft_divide(&start, 3);
    assert_eq!(divided.len(), 60);
    assert_eq!(divided.iter().map(|(_, count)| count).sum::<u64>(), 218_126);
}
