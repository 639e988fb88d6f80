//! The 2018 edition: a piece swaps only with an enemy, and must then turn or step again.

use super::base;
use crate::bitboard::{Bitboard, neighbours};
use crate::mechanics::{Cpu, MoveParts, PieceTo, Ruleset, State, ZapMap};
use crate::{IllegalMove, Move, Square, Turn};

/// The rules of Fall 2018.
pub struct Y2018;

impl Ruleset for Y2018 {
    const START: &str = "ss7/3nwse3/2nwse4/1nwse3NW1/1se3NWSE1/4NWSE2/3NWSE3/7NN W";
    const PAWNS: usize = 7;
    /// With no enemy beside it, a piece has at most 11 moves. An enemy piece beside `k` of the
    /// mover's takes one step from each, and gives each 3 turns and at most `8 − k` steps after a
    /// swap. That adds `k × (10 − k)` moves, which is at most 25.
    const MAX_MOVES: usize = (Self::PAWNS + 1) * (11 + 25);
    const PLIES_TO_DRAW: Option<usize> = Some(800);
    const SUITE: &[(&str, &str)] = &[
        ("start", Self::START),
        ("opening-1", "8/1ssswnwse3/2nw5/1nesw3SW1/2ne2NWSE1/4NWSE2/2NE1SE1NN1/8 B"),
        ("opening-2", "8/ss1senw1SW2/3nw1se2/1nese5/ne4NW2/2NW1NWSE2/4SE2NN/8 W"),
        ("opening-3", "ss4se2/7SW/2nw3se1/1nese5/5NWSE1/ne3SWSE2/3NW3NN/8 B"),
        ("opening-4", "8/1ss1nwse3/2nwse2SW1/2ne3SW1/8/2ne1NWNW2/3NWSE1NN1/8 W"),
        ("middlegame-1", "8/8/1ss1se4/6SWSE/1ne6/3nw4/6SWNN/8 B"),
        ("middlegame-2", "8/1ssse1nwsw2/4SW3/1nenw5/8/3NE1SW2/1ne3SWNN1/8 W"),
        ("middlegame-3", "8/ss1se2SW2/2ne5/2se5/6SW1/8/1NE4NE1/2ne3WW1 B"),
        ("middlegame-4", "1ss6/8/2nwne1sw2/4nw3/2sw3SE1/ne3SE3/2NE2SWNN1/8 W"),
        ("endgame-1", "8/8/2ss1se3/2NWnw3SW/7SE/2nene4/5NW1NN/8 W"),
        ("endgame-2", "8/6SW1/4SWSE2/1ss6/1ne1SW1se2/1ne6/4NEWW2/8 B"),
        ("endgame-3", "8/8/1sssw5/1nw3SWSW1/1ne1NE4/6SE1/3NW2NN1/8 B"),
        ("endgame-4", "8/ss2nw4/3swse1SW1/2NE3SW1/8/ne7/3NW2NN1/8 W"),
    ];

    #[inline(always)]
    fn move_parts(legal: Move) -> MoveParts {
        MoveParts::of(legal)
    }

    #[inline(always)]
    fn undoing_move(state: &State) -> Option<Move> {
        undoing_move(state)
    }

    #[inline(always)]
    fn legal_moves(state: &State, mut visit: impl FnMut(Move, PieceTo)) {
        let planes = &state.planes;
        let undo = undoing_move(state).filter(|&undo| zaps_nothing(state, undo));
        for from in planes.own {
            let stays = planes.piece_to_in_place(from);
            for pivot in pivots(state, from) {
                for turn in Turn::ALL {
                    visit(pivot.turn(turn), stays.moved(pivot.at).turned(turn as usize));
                }
                for to in neighbours(pivot.at) & !planes.occupied() {
                    if Some(pivot.step(to)) != undo {
                        visit(pivot.step(to), stays.moved(to));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn check_form(candidate: Move) -> Result<(), IllegalMove> {
        let is_null = candidate.is_step() && candidate.from() == candidate.to();
        if is_null { Err(IllegalMove::NoNullMove) } else { Ok(()) }
    }

    #[inline(always)]
    fn check(state: &State, candidate: Move) -> Result<(), IllegalMove> {
        check_reach(state, candidate)?;
        if candidate.steps_twice()
            && undoing_move(state) == Some(candidate)
            && zaps_nothing(state, candidate)
        {
            return Err(IllegalMove::KoUndo);
        }
        Ok(())
    }

    #[inline(always)]
    fn wins(state: &State, candidate: Move) -> bool {
        check_reach(state, candidate).is_ok() && Self::aim(state, candidate).aims_at_enemy_king()
    }

    #[inline(always)]
    fn winning_move(cpu: impl Cpu, state: &State) -> Option<Move> {
        find_zap(
            cpu,
            state,
            state.planes.enemy & state.planes.kings,
            #[inline(always)]
            |candidate| Self::aim(state, candidate).aims_at_enemy_king(),
        )
    }

    #[inline(always)]
    fn zap_candidates(cpu: impl Cpu, state: &State, mut visit: impl FnMut(Move)) {
        find_zap(cpu, state, state.planes.enemy & !state.planes.kings, |candidate| {
            visit(candidate);
            false
        });
    }
}

/// A square from which a piece makes its turn or its step: its own, or one that it swapped onto.
#[derive(Clone, Copy)]
struct Pivot {
    from: Square,
    at: Square,
}

impl Pivot {
    #[inline(always)]
    fn turn(self, turn: Turn) -> Move {
        Move::with_turn(self.from, self.at, turn)
    }

    #[inline(always)]
    fn step(self, to: Square) -> Move {
        match self.at == self.from {
            true => Move::step(self.from, to),
            false => Move::with_two_steps(self.from, self.at, to),
        }
    }
}

#[inline(always)]
fn pivots(state: &State, from: Square) -> impl Iterator<Item = Pivot> {
    (Bitboard::of(from) | neighbours(from) & state.planes.enemy).map(move |at| Pivot { from, at })
}

/// Checks every rule but Ko. That is enough for a move that zaps, as Ko never forbids one.
#[inline(always)]
fn check_reach(state: &State, candidate: Move) -> Result<(), IllegalMove> {
    let (planes, from, to) = (&state.planes, candidate.from(), candidate.to());
    let next_to = |first, second| match neighbours(first).contains(second) {
        true => Ok(()),
        false => Err(IllegalMove::TooFar(first, second)),
    };
    base::check_owner(state, from)?;
    Y2018::check_form(candidate)?;
    let swap = candidate.swap_square();
    if let Some(other) = swap {
        next_to(from, other)?;
        if !planes.enemy.contains(other) {
            return Err(IllegalMove::NoEnemyToSwap(other));
        }
    }
    if candidate.turn().is_some() {
        return Ok(());
    }
    next_to(swap.unwrap_or(from), to)?;
    match planes.occupied().contains(to) {
        false => Ok(()),
        true if swap.is_some() => Err(IllegalMove::SecondStepBlocked(to)),
        true if planes.own.contains(to) => Err(IllegalMove::BlockedByOwnPiece(to)),
        true => Err(IllegalMove::SwapUnfinished(to)),
    }
}

/// The only move that can undo the opponent's swap and step: the displaced piece swaps with the
/// piece that displaced it, and steps back to its own square.
#[inline(always)]
fn undoing_move(state: &State) -> Option<Move> {
    let last = state.last_swap().filter(|last| last.steps_twice())?;
    Move::swap_and_step(last.from(), last.to(), last.swap_square()?)
}

#[inline(always)]
fn zaps_nothing(state: &State, legal: Move) -> bool {
    Y2018::aim(state, legal).beam.victim.is_empty()
}

/// The first `wanted` move among candidates that include every move that zaps one of `victims`.
#[inline(always)]
fn find_zap(
    cpu: impl Cpu,
    state: &State,
    victims: Bitboard,
    mut wanted: impl FnMut(Move) -> bool,
) -> Option<Move> {
    let planes = &state.planes;
    let map = match state.own_beam.victim.meets(victims) {
        true => ZapMap::of_moves_on(planes, !Bitboard::EMPTY),
        false => ZapMap::new(cpu, state, victims),
    };
    // A swap matters only if one of the move's three squares can be on the beam.
    let near_beam = map.beam().grown();
    for from in map.movers() | planes.own & (planes.enemy & near_beam).grown() {
        for pivot in pivots(state, from) {
            let (mut turns, mut steps) = match pivot.at == from {
                true => (map.turns_that_may_zap(from), map.steps_that_may_zap(from)),
                false => map.follow_ups_that_may_zap(from, pivot.at),
            };
            steps &= !planes.occupied();
            while let Some(candidate) = turns
                .next()
                .map(|turn| pivot.turn(turn))
                .or_else(|| Some(pivot.step(steps.next()?)))
            {
                if wanted(candidate) {
                    return Some(candidate);
                }
            }
        }
    }
    None
}
