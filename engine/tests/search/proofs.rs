//! The strong profile's claims of a forced zap, where they depend on the game's past.

use leiserchess_engine::board::{Edition, Game};
use leiserchess_engine::endgame::{Cache, Material, Table, Verdict};
use leiserchess_engine::{Engine, Limits};

use crate::engine;

/// The plies to the zap that the search claims: negative for a loss.
fn claim(engine: &mut Engine, game: &Game, depth: u32) -> Option<i32> {
    let score = engine.search(game, &Limits::depth(depth)).unwrap().score;
    score.plies_to_zap().map(|plies| plies as i32 * score.centipawns().signum())
}

/// The distances are those of `leiserchess solve`. In each tree one board comes up both with a move
/// that Ko bans and without, and taking one's result for the other's gives a zap two plies too soon.
#[test]
fn a_result_is_not_reused_where_ko_differs() {
    for (fen, truth) in [
        ("8/SWww6/EE7/8/8/8/8/8 W", -12),
        ("EE7/8/SW1ee5/8/8/8/8/8 W", 15),
        ("EE7/1NE6/2ss5/8/8/8/8/8 W", 15),
    ] {
        let game = Game::from_fen(Edition::Y2018.into(), fen).unwrap();
        let at_depth = |depth| claim(&mut engine("profile=strong hash=1"), &game, depth);
        let claims = Vec::from_iter((6..=11).filter_map(at_depth));
        let is_true = |&claim: &i32| claim / truth >= 1;
        assert!(!claims.is_empty() && claims.iter().all(is_true), "{fen}: {claims:?}");
    }
}

/// A random game of two bare Kings, after whose `plies` the mover wins in just three more.
fn long_game(edition: Edition, plies: usize) -> Game {
    let table = Table::load_or_build(edition.into(), Material::Kings, &Cache::off(), |_| {});
    let mut random = leiserchess_support::random::Random::new(1);
    loop {
        let mut game = Game::from_fen(edition.into(), edition.endgame_fen()).unwrap();
        while game.moves().len() < plies {
            let moves = game.position().unwrap().legal_moves();
            let mut next = game.clone();
            next.play(moves[random.below(moves.len())]).unwrap();
            if next.position().is_some() {
                game = next;
            }
        }
        let is_won = table.probe(game.position().unwrap()) == Some(Verdict::Win(3));
        if is_won && game.outcome().is_none() {
            return game;
        }
    }
}

#[test]
fn no_win_is_claimed_that_the_move_count_draws_first() {
    for &edition in Edition::ALL {
        for endgames in [false, true] {
            let strong = &mut engine(&format!("profile=strong hash=1 endgames={endgames}"));
            assert_eq!(claim(strong, &long_game(edition, 197), 6), Some(3), "{edition}");
            let late = long_game(edition, 198);
            // The same position with no past fills the transposition table with the win.
            assert_eq!(claim(strong, &(*late.position().unwrap()).into(), 6), Some(3));
            assert_eq!(claim(strong, &late, 6), None, "{edition}");
            assert_eq!(claim(&mut engine("hash=1 detect_draws=0"), &late, 4), Some(3));
        }
    }
}
