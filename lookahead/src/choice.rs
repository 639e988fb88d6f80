//! The chance that a search chooses a wrong move.

use crate::tree::Player;

/// The chance that `player` moves wrongly, choosing uniformly among the moves that score best.
/// Each move is its score, and whether it is wrong.
pub(crate) fn chance_of_error(player: Player, moves: impl Iterator<Item = (f64, bool)>) -> f64 {
    let (mut best, mut tied, mut wrong) = (f64::NAN, 0, 0);
    for (score, is_wrong) in moves {
        if tied == 0 || player.prefers(score, best) {
            (best, tied, wrong) = (score, 0, 0);
        }
        if score == best {
            tied += 1;
            wrong += u32::from(is_wrong);
        }
    }
    f64::from(wrong) / f64::from(tied)
}

#[test]
fn a_tie_is_wrong_as_often_as_its_moves_are() {
    let moves = [(1.0, true), (3.0, true), (3.0, false), (2.0, true), (3.0, false), (3.0, false)];
    assert_eq!(chance_of_error(Player::Max, moves.into_iter()), 0.25);
    assert_eq!(chance_of_error(Player::Min, moves.into_iter()), 1.0);
}
