//! Seeded properties over composed positions and random games from them.

#[cfg(target_arch = "x86_64")]
use leiserchess_board::kernel::Avx2;
use leiserchess_board::kernel::{Cpu, MAX_MOVES, MAX_PAWNS, Played, Portable, Ruleset, Y2013};
use leiserchess_board::{Color, Edition, Game, Move, Position, Rules};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::obvious;

/// A FEN with both Kings and any allowed number of Pawns. Half are crowded into three ranks, where
/// swaps and long beams are common.
fn fens() -> impl Strategy<Value = String> {
    let squares = prop_oneof![Just(0..64), Just(16..40)]
        .prop_flat_map(|area| Just(area.collect::<Vec<usize>>()).prop_shuffle());
    let facings = || prop::collection::vec(0..4_usize, 1..=MAX_PAWNS as usize + 1);
    (squares, facings(), facings(), any::<bool>()).prop_map(
        |(squares, white, black, white_moves)| {
            let name = |(index, &facing): (usize, &usize)| match index {
                0 => ["NN", "EE", "SS", "WW"][facing].to_owned(),
                _ => ["NW", "NE", "SE", "SW"][facing].to_owned(),
            };
            let black = black.iter().enumerate().map(name).map(|piece| piece.to_lowercase());
            let mut cells = vec!["1".to_owned(); 64];
            for (square, piece) in
                squares.into_iter().zip(white.iter().enumerate().map(name).chain(black))
            {
                cells[square] = piece;
            }
            let ranks: Vec<String> = cells.chunks(8).map(<[String]>::concat).collect();
            format!("{} {}", ranks.join("/"), if white_moves { "W" } else { "B" })
        },
    )
}

/// Each game is a random game cut off at one more ply, while both Kings stand.
fn game_prefixes() -> impl Strategy<Value = Vec<Game>> {
    let choices = prop::collection::vec(any::<Index>(), 0..24);
    (fens(), choices, prop::bool::weighted(0.9)).prop_map(|(fen, choices, ko)| {
        let mut rules = Rules::default();
        rules.ko = ko;
        let mut games = vec![Game::from_fen(rules, &fen).unwrap()];
        for choice in choices {
            let mut game = games.last().unwrap().clone();
            game.play(*choice.get(&game.position().unwrap().legal_moves())).unwrap();
            if game.position().is_some() {
                games.push(game);
            }
        }
        games
    })
}

fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<String> {
    let mut names: Vec<String> = moves.into_iter().map(|each| each.to_string()).collect();
    names.sort();
    names
}

fn wins(position: &Position, made: Move) -> bool {
    matches!(Y2013::play(position.state(), made), Played::KingZapped { mover_wins: true, .. })
}

fn gaining(position: &Position, moves: Vec<Move>) -> Vec<Move> {
    let gains = |&each: &Move| {
        matches!(Y2013::play(position.state(), each), Played::GoesOn { gain: 1.., .. })
    };
    moves.into_iter().filter(gains).collect()
}

fn assert_no_zap_is_missed(cpu: impl Cpu, position: &Position) {
    let legal = position.legal_moves();
    let mut candidates = Vec::new();
    Y2013::zap_candidates(cpu, position.state(), |each| candidates.push(each));
    assert_eq!(gaining(position, candidates), gaining(position, legal.clone()), "{position:?}");
    match Y2013::winning_move(cpu, position.state()) {
        Some(found) => assert!(legal.contains(&found) && wins(position, found), "{position:?}"),
        None => assert!(!legal.iter().any(|&each| wins(position, each)), "{position:?}"),
    }
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(6172);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn legal_moves_match_the_obvious_rules(games in game_prefixes()) {
        let mut earlier = None;
        for game in games {
            let (position, now) = (game.position().unwrap(), obvious::pieces(&game.board()));
            let mover = game.board().mover();
            let expected = obvious::legal_moves(&now, mover, earlier.as_ref(), position.rules().ko);
            let accepted = obvious::every_move().filter(|&each| position.check(each).is_ok());
            let winning = obvious::every_move().filter(|&each| Y2013::wins(position.state(), each));
            prop_assert!(winning.eq(expected.iter().copied().filter(|&each| wins(position, each))));
            prop_assert!(expected.len() <= MAX_MOVES);
            prop_assert_eq!(accepted.collect::<Vec<_>>(), expected.clone());
            prop_assert_eq!(sorted(position.legal_moves()), sorted(expected));
            earlier = Some(now);
        }
    }

    #[test]
    fn shots_and_beams_match_the_obvious_rules(games in game_prefixes()) {
        let game = games.last().unwrap();
        let (board, now) = (game.board(), obvious::pieces(&game.board()));
        for color in [Color::White, Color::Black] {
            prop_assert_eq!((board.beam(color), board.target(color)), obvious::shoot(&now, color));
        }
        for legal in game.position().unwrap().legal_moves() {
            let (expected, victim) = obvious::play(&now, board.mover(), legal);
            let mut next = game.clone();
            prop_assert_eq!(next.play(legal).unwrap(), Vec::from_iter(victim));
            prop_assert_eq!(obvious::pieces(&next.board()), expected);
        }
    }

    #[test]
    fn fen_round_trips_and_incremental_state_matches_a_fresh_one(games in game_prefixes()) {
        for game in games {
            let kept = game.position().unwrap();
            let fresh = Position::from_fen(kept.rules(), &game.fen()).unwrap();
            prop_assert_eq!(fresh.board(), kept.board());
            prop_assert_eq!(fresh.key(), kept.key());
            prop_assert_eq!(fresh.state().own_beam, kept.state().own_beam);
            prop_assert_eq!(fresh.state().enemy_beam, kept.state().enemy_beam);
        }
    }

    #[test]
    fn a_landing_is_the_piece_that_the_move_leaves(games in game_prefixes()) {
        let position = games.last().unwrap().position().unwrap();
        let (now, mut seen) = (obvious::pieces(&position.board()), Vec::new());
        Y2013::legal_moves(position.state(), |legal, landing| {
            assert_eq!(landing, Y2013::landing(position.state(), legal));
            let turns = legal.turn().map_or(0, |turn| turn as usize);
            let (is_king, facing) = match now[&legal.from()] {
                leiserchess_board::Piece::King(_, way) => (true, way as usize),
                leiserchess_board::Piece::Pawn(_, way) => (false, way as usize),
            };
            seen.push((landing, (is_king, (facing + turns) % 4, legal.to())));
        });
        for (first, second) in seen.iter().flat_map(|a| seen.iter().map(move |b| (a, b))) {
            prop_assert_eq!(first.0 == second.0, first.1 == second.1);
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn tracing_backwards_misses_no_zap_on_any_cpu(games in game_prefixes()) {
        for position in games.iter().filter_map(Game::position) {
            assert_no_zap_is_missed(Portable, position);
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().into_iter().for_each(|avx2| assert_no_zap_is_missed(avx2, position));
        }
    }

    #[test]
    fn parsers_survive_arbitrary_bytes(bytes in prop::collection::vec(any::<u8>(), 0..80)) {
        assert_parsers_answer(&String::from_utf8_lossy(&bytes));
    }

    #[test]
    fn parsers_survive_damaged_input(
        text in prop_oneof![fens(), Just("1. e0d0 a4a3, 2. h3Rxf6".to_owned())],
        place in any::<Index>(),
        junk in "[/ 0-9a-hnsewNSEWx.#é\\n\\x00]{0,3}",
    ) {
        let (head, tail) = text.split_at(place.index(text.len()));
        assert_parsers_answer(&format!("{head}{junk}{}", &tail[1..]));
    }
}

/// Whatever is accepted is usable, and whatever is refused gets one printable line.
fn assert_parsers_answer(text: &str) {
    let fen = Game::from_fen(Rules::default(), text);
    if let Ok(game) = &fen {
        assert!(!game.position().unwrap().legal_moves().is_empty());
    }
    let refusals = [
        fen.err().map(|error| error.to_string()),
        text.parse::<Move>().err().map(|error| error.to_string()),
        text.parse::<Edition>().err().map(|error| error.to_string()),
        Game::new(Rules::default()).play_text(text).err().map(|error| error.to_string()),
    ];
    for message in refusals.into_iter().flatten() {
        assert!(!message.is_empty() && !message.contains(char::is_control), "{message:?}");
    }
}

#[test]
fn every_move_round_trips_through_text_and_bits() {
    for each in obvious::every_move() {
        assert_eq!(each.to_string().parse(), Ok(each));
        assert_eq!(Move::unpack(each.pack()), each);
    }
}

#[test]
fn any_bits_from_a_table_are_refused_or_playable() {
    let game = Game::new(Rules::default());
    let position = game.position().unwrap();
    let legal = position.legal_moves();
    for bits in 1..=u16::MAX {
        let unpacked = Move::unpack(bits.try_into().unwrap());
        assert_eq!(position.check(unpacked).is_ok(), legal.contains(&unpacked), "{bits:#x}");
    }
}
