//! The shots of a turn one by one, for drawing them.

use crate::mechanics::{Ruleset, State, walk_beam};
use crate::{Board, Move, Square};

/// One firing of the mover's laser.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LaserShot {
    /// The pieces as the laser fires: the move is made, and the victims of earlier shots are gone.
    /// The side to move is the one that fires.
    pub board: Board,
    /// The squares that the beam touches, as [`Board::beam`] gives them.
    pub path: Vec<Square>,
    /// The piece that it removes, which is on the last square of the path.
    pub victim: Option<Square>,
}

pub(crate) fn of_move<R: Ruleset>(state: &State, legal: Move) -> Vec<LaserShot> {
    let (mut shot, mut shots) = (R::aim(state, legal), Vec::new());
    loop {
        let (planes, victim) = (shot.planes, shot.beam.victim);
        let path = walk_beam(&planes, planes.own_king());
        shots.push(LaserShot { board: Board(planes), path, victim: victim.first() });
        if !(R::FIRES_UNTIL_IT_MISSES && victim.meets(!planes.kings)) {
            return shots;
        }
        shot.zap_pawn();
    }
}
