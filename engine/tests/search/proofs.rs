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
            assert_eq!(
                claim(strong, &late.position().unwrap().without_counts().into(), 6),
                Some(3)
            );
            assert_eq!(claim(strong, &late, 6), None, "{edition}");
            assert_eq!(claim(&mut engine("hash=1 detect_draws=0"), &late, 4), Some(3));
        }
    }
}

#[test]
fn a_tables_win_that_runs_into_a_third_repetition_is_not_claimed() {
    let game = crate::game("5SS2/8/8/8/8/7ss/8/8 W", "f7R h2R f7L h2L f7U h2g3");
    for settings in ["profile=strong endgames=true", "profile=strong", "profile=classic"] {
        assert_ne!(claim(&mut engine(settings), &game, 8), Some(5), "{settings}");
    }
}

#[test]
fn a_fens_move_counts_cut_a_win_short() {
    for (edition, counts, expected) in [
        (Edition::Y2013, "179 120", Some(21)),
        (Edition::Y2013, "180 120", None),
        (Edition::Y2013, "198 120", None),
        (Edition::Y2013, "200 120", None),
        (Edition::Y2016, "0 390", Some(21)),
        (Edition::Y2016, "0 391", None),
    ] {
        let game =
            Game::from_fen(edition.into(), &format!("{} - - {counts}", edition.endgame_fen()));
        assert_eq!(
            claim(&mut engine("profile=strong endgames=true"), &game.unwrap(), 8),
            expected,
            "{counts}"
        );
    }
}

#[test]
fn a_volley_that_meets_a_pawns_square_twice_is_seen() {
    let fen = "1nw4NW1/1SEsw1SW3/8/3seSEsw2/4ww3/1SW6/3NENW3/1SS3se2 W";
    let mut game = Game::from_fen(Edition::Y2016.into(), fen).unwrap();
    game.play_text("b0L").unwrap();
    let trap = [game.moves()[0]];
    let (limits, control) = (Limits::depth(1), Default::default());
    let start = Game::from(*game.start());
    let report = engine("profile=strong").search_among(&start, &trap, &limits, &control, |_| {});
    assert_eq!(report.unwrap().score.centipawns(), -31_999);
}
