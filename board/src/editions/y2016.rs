//! The 2016 edition: the laser fires until it misses, and a beam pins the enemy Pawns it touches.

use super::base;
use crate::kernel::{Bitboard, Cpu, Landing, Ruleset, Shot, State, Turns, ZapMap};
use crate::{IllegalMove, Move};

/// The rules of Fall 2016.
pub struct Y2016;

impl Ruleset for Y2016 {
    const START: &str = "ss3nw3/3nw4/2nw1nw3/1nw3SE1SE/nw1nw3SE1/3SE1SE2/4SE3/3SE3NN W";
    const PAWNS: usize = 7;
    const MAX_MOVES: usize = base::max_moves(Self::PAWNS);
    const FIRES_UNTIL_IT_MISSES: bool = true;
    const PLIES_TO_DRAW: Option<usize> = Some(800);
    const SUITE: &[(&str, &str)] = &[("start", Self::START)];

    #[inline(always)]
    fn pinned(state: &State) -> Bitboard {
        state.planes.own & !state.planes.kings & state.enemy_beam.squares
    }

    #[inline(always)]
    fn legal_moves(state: &State, visit: impl FnMut(Move, Landing)) {
        base::legal_moves(state, unpinned(state), visit);
    }

    fn check_form(candidate: Move) -> Result<(), IllegalMove> {
        base::check_form(candidate)
    }

    #[inline(always)]
    fn check(state: &State, candidate: Move) -> Result<(), IllegalMove> {
        if Self::pinned(state).contains(candidate.from()) {
            return Err(IllegalMove::Pinned(candidate.from()));
        }
        base::check(state, candidate)
    }

    #[inline(always)]
    fn wins(state: &State, candidate: Move) -> bool {
        base::is_within_reach(state, unpinned(state), candidate)
            && volley(state, candidate).aims_at_enemy_king()
    }

    #[inline(always)]
    fn winning_move(cpu: impl Cpu, state: &State) -> Option<Move> {
        Self::win_or_zap_candidates(cpu, state, |_| {})
    }

    #[inline(always)]
    fn zap_candidates(cpu: impl Cpu, state: &State, mut visit: impl FnMut(Move)) {
        find_zap(cpu, state, |candidate| {
            visit(candidate);
            false
        });
    }

    /// Any victim may hide the King or two Pawns, so one pass through the zaps answers both.
    #[inline(always)]
    fn win_or_zap_candidates(
        cpu: impl Cpu,
        state: &State,
        mut visit: impl FnMut(Move),
    ) -> Option<Move> {
        let null = base::null_move(state);
        if !state.own_beam.victim.is_empty() && volley(state, null).aims_at_enemy_king() {
            return Some(null);
        }
        find_zap(
            cpu,
            state,
            #[inline(always)]
            |candidate| {
                let last = volley(state, candidate);
                if last.gain > 0 {
                    visit(candidate);
                }
                last.aims_at_enemy_king()
            },
        )
    }

    #[inline(always)]
    fn may_gain(shot: &Shot) -> bool {
        !shot.beam.victim.is_empty()
    }
}

#[inline(always)]
fn unpinned(state: &State) -> Bitboard {
    state.planes.own & !Y2016::pinned(state)
}

/// A move's last shot: the one that leaves the board or meets a King.
#[inline(always)]
fn volley(state: &State, made: Move) -> Shot {
    let mut shot = Y2016::aim(state, made);
    while shot.beam.victim.meets(!shot.planes.kings) {
        shot.zap_pawn();
    }
    shot
}

/// The first `wanted` move, of at least those whose volley wins or gains Pawns.
///
/// The first shot of such a volley may zap any Pawn, the mover's own too. The map finds those
/// shots, but for two in which the victim is the Pawn that moved: it swaps with its King, or it
/// turns its back to the beam, which then runs on through its square.
#[inline(always)]
fn find_zap(cpu: impl Cpu, state: &State, mut wanted: impl FnMut(Move) -> bool) -> Option<Move> {
    let planes = &state.planes;
    let king = planes.own & planes.kings;
    let is_on_victim = !state.own_beam.victim.is_empty();
    let map = match is_on_victim {
        true => ZapMap::of_every_move(planes),
        false => ZapMap::new(cpu, state, planes.occupied() & !king),
    };
    for from in map.movers() & unpinned(state) {
        let is_pawn = !king.contains(from);
        let screens_a_victim = is_pawn & map.beam().contains(from) & map.is_lethal(from);
        let turns = if screens_a_victim { Turns::ALL } else { map.turns_that_may_zap(from) };
        // For the King itself, a step to the King's square is the null move.
        let to_king =
            base::step_reach(state, from) & king & Bitboard::all_if(is_pawn | is_on_victim);
        let steps = map.steps_that_may_zap(from) | to_king;
        if let Some(found) = base::find_move(from, turns, steps, &mut wanted) {
            return Some(found);
        }
    }
    None
}
