//! The 2013 edition: any two neighbours swap, and a shot removes at most one piece.

use crate::kernel::{Bitboard, Cpu, Landing, Played, Ruleset, Shot, State, ZapMap, neighbours};
use crate::{IllegalMove, Move, Square, Turn};

/// The rules of Fall 2013.
pub struct Y2013;

impl Ruleset for Y2013 {
    const NAME: &str = "2013";
    const START: &str = "ss2nw4/2nw5/1nw6/nw2nwne3/3SWSE2SE/6SE1/5SE2/4SE2NN W";
    const QUIET_PLIES_TO_DRAW: usize = 200;
    const SUITE: &[(&str, &str)] = &[
        ("start", Self::START),
        ("opening-1", "3se4/1ssnw5/1nw6/3SE4/2SW2neSESW/1ne2nw3/8/3NE2NWNN B"),
        ("opening-2", "ss2nwnw3/8/1nw6/ne1NWnw4/4SEse1SW/6SE1/3SE1NW2/7NN B"),
        ("opening-3", "ss3nw3/2nw5/8/2nwSW4/ne3NW1seSW/5SW2/5SE2/3SE2NN1 B"),
        ("opening-4", "ss7/2nw5/1sw6/ne2nw1SW2/3SE4/4sw1SESW/3NE1NE2/7WW W"),
        ("middlegame-1", "8/1ssnw3SW1/2ne5/1ne1NW1se2/2NW3SE1/3se2NN1/8/8 W"),
        ("middlegame-2", "8/1ss3se1SW/8/3sw4/2neNESE2SW/3nw4/2se2NW1NN/8 B"),
        ("middlegame-3", "ss7/2nw3SW1/1ne6/8/1NE6/2swne2NESW/4NE3/4SE2NN B"),
        ("middlegame-4", "8/8/1ss1se4/1ne1sw1SESW1/3nw4/8/2NESE4/5NWNN1 W"),
        ("endgame-1", "8/8/8/8/2eenw1NE2/4NEWWse1/6SE1/8 B"),
        ("endgame-2", "1ss6/2sw3NW1/2ne1swsw2/8/6WW1/6SW1/1ne6/8 W"),
        ("endgame-3", "8/ssne3SW2/8/3SEsw3/8/1ne1SE4/4NE1WW1/8 W"),
        ("endgame-4", "8/eesw1sw4/6NWSW/8/3NW4/3ne4/2SW5/6WW1 B"),
    ];

    #[inline(always)]
    fn legal_moves(state: &State, mut visit: impl FnMut(Move, Landing)) {
        let undo = state.undoing_swap().filter(|&swap| breaks_ko(state, swap));
        for from in state.planes.own {
            let stays = state.planes.landing_in_place(from);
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

    #[inline(always)]
    fn check(state: &State, candidate: Move) -> Result<(), IllegalMove> {
        let (planes, from, to) = (&state.planes, candidate.from(), candidate.to());
        if !planes.own.contains(from) {
            return Err(match planes.enemy.contains(from) {
                true => IllegalMove::OpponentsPiece(from, !planes.mover),
                false => IllegalMove::NoPiece(from),
            });
        }
        let turns = candidate.quarter_turns() != 0;
        let reach = if turns { Bitboard::of(from) } else { step_targets(state, from) };
        if !reach.contains(to) {
            return Err(why_out_of_reach(state, candidate));
        }
        if state.undoing_swap() == Some(candidate) && breaks_ko(state, candidate) {
            return Err(IllegalMove::KoUndo);
        }
        Ok(())
    }

    #[inline(always)]
    fn landing(state: &State, legal: Move) -> Landing {
        state.planes.landing_in_place(legal.from()).turned(legal.quarter_turns()).moved(legal.to())
    }

    #[inline(always)]
    fn wins(state: &State, candidate: Move) -> bool {
        // Ko never forbids a zap, so the move need only be within the piece's reach.
        let (from, to) = (candidate.from(), candidate.to());
        let reach = if candidate.quarter_turns() == 0 {
            step_reach(state, from)
        } else {
            Bitboard::of(from)
        };
        (state.planes.own.contains(from) & reach.contains(to))
            && aims_at_enemy_king(state, candidate)
    }

    #[inline(always)]
    fn winning_move(cpu: impl Cpu, state: &State) -> Option<Move> {
        let planes = &state.planes;
        let king = planes.enemy & planes.kings;
        if state.own_beam.victim.meets(king) {
            return Some(Move::step(planes.own_king(), planes.own_king()));
        }
        find_candidate(
            &ZapMap::new(cpu, state, king),
            #[inline(always)]
            |candidate| aims_at_enemy_king(state, candidate),
        )
    }

    #[inline(always)]
    fn zap_candidates(cpu: impl Cpu, state: &State, mut visit: impl FnMut(Move)) {
        let pawns = state.planes.enemy & !state.planes.kings;
        if state.own_beam.victim.meets(pawns) {
            // The beam is on a victim already, so most moves zap it.
            return Self::legal_moves(state, |legal, _| visit(legal));
        }
        find_candidate(&ZapMap::new(cpu, state, pawns), |candidate| {
            visit(candidate);
            false
        });
    }

    #[inline(always)]
    fn may_gain(shot: &Shot) -> bool {
        shot.beam.victim.meets(shot.planes.enemy)
    }

    #[inline(always)]
    fn fire(state: &State, mut shot: Shot, mut on_zap: impl FnMut(Square)) -> Played {
        if let Some(victim) = shot.beam.victim.first() {
            on_zap(victim);
            if shot.planes.kings.contains(victim) {
                return shot.zap_king();
            }
            shot.zap_pawn();
        }
        shot.finish(state)
    }
}

/// The first of the map's candidates that is `wanted`.
#[inline(always)]
fn find_candidate(map: &ZapMap, mut wanted: impl FnMut(Move) -> bool) -> Option<Move> {
    for from in map.movers() {
        let (mut turns, mut steps) = (map.turns_that_may_zap(from), map.steps_that_may_zap(from));
        loop {
            let candidate = if turns != 0 {
                let turn = Turn::ALL[turns.trailing_zeros() as usize - 1];
                turns &= turns - 1;
                Move::rotate(from, turn)
            } else if let Some(to) = steps.next() {
                Move::step(from, to)
            } else {
                break;
            };
            if wanted(candidate) {
                return Some(candidate);
            }
        }
    }
    None
}

#[inline(always)]
fn aims_at_enemy_king(state: &State, made: Move) -> bool {
    let shot = state.aim(made);
    shot.beam.victim.meets(shot.planes.enemy & shot.planes.kings)
}

/// Where the piece on `from` could step but for Ko, its own square standing for the null move.
#[inline(always)]
fn step_reach(state: &State, from: Square) -> Bitboard {
    neighbours(from) | (Bitboard::of(from) & state.planes.kings)
}

/// The same without the steps that change nothing, unless the beam, which they leave alone, zaps.
#[inline(always)]
fn step_targets(state: &State, from: Square) -> Bitboard {
    let reach = step_reach(state, from);
    let must_change = state.ko && state.own_beam.victim.is_empty();
    if must_change { reach & !state.planes.own_pieces_like(from) } else { reach }
}

/// Whether a swap that undoes the last move fails to zap, which alone would excuse it.
#[inline(always)]
fn breaks_ko(state: &State, undo: Move) -> bool {
    state.aim(undo).beam.victim.is_empty()
}

#[cold]
fn why_out_of_reach(state: &State, candidate: Move) -> IllegalMove {
    let (from, to) = (candidate.from(), candidate.to());
    if from == to && !state.planes.kings.contains(from) {
        IllegalMove::PawnNullMove(from)
    } else if from == to || neighbours(from).contains(to) {
        IllegalMove::KoUnchanged
    } else {
        IllegalMove::TooFar(from, to)
    }
}
