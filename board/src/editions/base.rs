//! The moves of the base game, for editions to build on: a turn, the null move, or a step that
//! swaps with whatever is in the way.

use crate::bitboard::{Bitboard, neighbours};
use crate::mechanics::{MoveParts, PieceTo, State, Turns, ZapMap};
use crate::{IllegalMove, Move, Square, Turn};

/// The most legal moves in a position: eleven for each piece, and the null move.
pub(super) const fn max_moves(pawns: usize) -> usize {
    (pawns + 1) * 11 + 1
}

/// Visits the legal moves of the pieces on `movers`.
#[inline(always)]
pub(super) fn legal_moves(state: &State, movers: Bitboard, mut visit: impl FnMut(Move, PieceTo)) {
    // A swap is undone by making the same move again.
    let undo = state.last_swap().filter(|&swap| zaps_nothing(state, swap));
    for from in movers {
        let stays = state.planes.piece_to_in_place(from);
        for turn in Turn::ALL {
            visit(Move::rotate(from, turn), stays.turned(turn as usize));
        }
        let mut targets = step_targets(state, from);
        if let Some(undo) = undo.filter(|undo| undo.from() == from) {
            targets &= !Bitboard::of(undo.to());
        }
        for to in targets {
            visit(Move::step(from, to), stays.moved(to));
        }
    }
}

/// Accepts just the moves that [`legal_moves`] visits for all of the mover's pieces.
#[inline(always)]
pub(super) fn check(state: &State, candidate: Move) -> Result<(), IllegalMove> {
    let (from, to) = (candidate.from(), candidate.to());
    check_owner(state, from)?;
    let reach = if candidate.is_step() { step_targets(state, from) } else { turn_reach(candidate) };
    if !reach.contains(to) {
        return Err(check_form(candidate).err().unwrap_or_else(|| why_no_step(state, from, to)));
    }
    if state.last_swap() == Some(candidate) && zaps_nothing(state, candidate) {
        return Err(IllegalMove::KoUndo);
    }
    Ok(())
}

/// Refuses double moves, which the base game lacks.
#[inline(always)]
pub(super) fn check_form(candidate: Move) -> Result<(), IllegalMove> {
    candidate.swap_square().map_or(Ok(()), |_| Err(IllegalMove::NoDoubleMoves))
}

/// Refuses a move from a square that holds no piece of the mover's.
#[inline(always)]
pub(super) fn check_owner(state: &State, from: Square) -> Result<(), IllegalMove> {
    let planes = &state.planes;
    match (planes.own.contains(from), planes.enemy.contains(from)) {
        (true, _) => Ok(()),
        (_, true) => Err(IllegalMove::OpponentsPiece(from, !planes.mover)),
        _ => Err(IllegalMove::NoPiece(from)),
    }
}

/// Whether a piece on `movers` can make the move, ignoring Ko. That is enough for a move that zaps,
/// as Ko never forbids one.
#[inline(always)]
pub(super) fn is_within_reach(state: &State, movers: Bitboard, candidate: Move) -> bool {
    let from = candidate.from();
    let reach = if candidate.is_step() { step_reach(state, from) } else { turn_reach(candidate) };
    movers.contains(from) & reach.contains(candidate.to())
}

/// The first `wanted` move among a piece's turns and steps, in the order of [`legal_moves`].
#[inline(always)]
pub(super) fn find_move(
    from: Square,
    mut turns: Turns,
    mut steps: Bitboard,
    wanted: &mut impl FnMut(Move) -> bool,
) -> Option<Move> {
    // One loop for both, so that `wanted` is inlined once.
    loop {
        let candidate = match turns.next() {
            Some(turn) => Move::rotate(from, turn),
            None => Move::step(from, steps.next()?),
        };
        if wanted(candidate) {
            return Some(candidate);
        }
    }
}

/// The first `wanted` move among the map's candidates for the pieces on `movers`.
#[inline(always)]
pub(super) fn find_mapped(
    map: &ZapMap,
    movers: Bitboard,
    mut wanted: impl FnMut(Move) -> bool,
) -> Option<Move> {
    for from in map.movers() & movers {
        let (turns, steps) = (map.turns_that_may_zap(from), map.steps_that_may_zap(from));
        if let Some(found) = find_move(from, turns, steps, &mut wanted) {
            return Some(found);
        }
    }
    None
}

/// The mover's null move.
#[inline(always)]
pub(super) fn null_move(state: &State) -> Move {
    Move::step(state.planes.own_king(), state.planes.own_king())
}

/// The squares on which a move other than a plain step may end: its origin for a turn, and none for
/// a double move.
#[inline(always)]
fn turn_reach(candidate: Move) -> Bitboard {
    Bitboard::of(candidate.from()) & Bitboard::all_if(!candidate.steps_twice())
}

/// The squares that the piece on `from` can step to, ignoring Ko. For a King they include its own
/// square, which stands for the null move.
#[inline(always)]
pub(super) fn step_reach(state: &State, from: Square) -> Bitboard {
    neighbours(from) | (Bitboard::of(from) & state.planes.kings)
}

/// [`step_reach`] without the steps that Ko forbids because they leave the board unchanged. Those
/// are legal while the beam is on a victim, as they then zap it.
#[inline(always)]
fn step_targets(state: &State, from: Square) -> Bitboard {
    let reach = step_reach(state, from);
    let must_change = state.ko && state.own_beam.victim.is_empty();
    if must_change { reach & !state.planes.own_pieces_like(from) } else { reach }
}

#[inline(always)]
fn zaps_nothing(state: &State, legal: Move) -> bool {
    state.aim(MoveParts::single(legal)).beam.victim.is_empty()
}

#[cold]
fn why_no_step(state: &State, from: Square, to: Square) -> IllegalMove {
    if from == to && !state.planes.kings.contains(from) {
        IllegalMove::PawnNullMove(from)
    } else if from == to || neighbours(from).contains(to) {
        IllegalMove::KoUnchanged
    } else {
        IllegalMove::TooFar(from, to)
    }
}
