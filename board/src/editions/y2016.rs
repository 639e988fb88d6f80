//! The 2016 edition: the laser fires until it misses, and a beam pins the enemy Pawns it touches.

use super::base;
use crate::bitboard::Bitboard;
use crate::mechanics::{Cpu, PieceTo, Ruleset, Shot, State, ZapMap};
use crate::{IllegalMove, Move};

/// The rules of Fall 2016.
pub struct Y2016;

impl Ruleset for Y2016 {
    const START: &str = "ss3nw3/3nw4/2nw1nw3/1nw3SE1SE/nw1nw3SE1/3SE1SE2/4SE3/3SE3NN W";
    const PAWNS: usize = 7;
    const MAX_MOVES: usize = base::max_moves(Self::PAWNS);
    const FIRES_UNTIL_IT_MISSES: bool = true;
    const PLIES_TO_DRAW: Option<usize> = Some(800);
    const SUITE: &[(&str, &str)] = &[
        ("start", Self::START),
        ("opening-1", "ss3nw3/3nw4/2se1NW1SE1/1nenw2nw2/4SE1SW1/5SE2/7WW/3NE4 B"),
        ("opening-2", "ss3ne3/2se3SW1/2nw5/1ne1nw1SE2/2nw1SE1SW1/1nw3SE2/4NWSE2/7NN W"),
        ("opening-3", "ss3se3/3nw3SE/2sw1nw3/1ne3SE2/2nw1SE1SW1/3SE4/4NW3/nw2NW3NN B"),
        ("opening-4", "ss3ne3/3se2SW1/4se3/1ne1nw4/2nw1SE1SW1/1nw1SE1SE2/2SE1NW2NN/8 W"),
        ("middlegame-1", "ss1seNW4/5nwSW1/1ne6/1nw3NW2/4neSWsw1/1ne2NW3/3NESW2NN/8 B"),
        ("middlegame-2", "2ss5/8/1nenw2seSW1/1se2SW3/8/1NE4SW1/8/4NE2WW W"),
        ("middlegame-3", "ss1se4SE/5se2/8/1ne2SW3/6SW1/ne3nw3/3nw2NE1/4NW2NN B"),
        ("middlegame-4", "8/ss2ne4/8/1ne2SWswsw1/8/1ne1NW1SW2/2NW5/nw4SW1NN W"),
        ("endgame-1", "2ss1se3/5SW2/8/2swsw4/4SE3/6SW1/2NE5/5NE1WW B"),
        ("endgame-2", "8/2se1SW1SS1/1ssne1nw3/8/8/8/8/1ne1NW1se1NE W"),
        ("endgame-3", "8/ss7/4sw2SW/nenw6/1ne6/3NE2SW1/4NW1NN1/8 B"),
        ("endgame-4", "ee3sw3/7sw/2nw5/8/7SE/1ne4SW1/6NN1/8 W"),
    ];

    #[inline(always)]
    fn pinned(state: &State) -> Bitboard {
        state.planes.own & !state.planes.kings & state.enemy_beam.squares
    }

    #[inline(always)]
    fn legal_moves(state: &State, visit: impl FnMut(Move, PieceTo)) {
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
        let (last, lit) = volley_as_it_stands(state);
        if last.aims_at_enemy_king() {
            return Some(base::null_move(state));
        }
        find_zap(
            cpu,
            state,
            state.planes.enemy & state.planes.kings,
            lit,
            #[inline(always)]
            |candidate| volley(state, candidate).aims_at_enemy_king(),
        )
    }

    #[inline(always)]
    fn zap_candidates(cpu: impl Cpu, state: &State, mut visit: impl FnMut(Move)) {
        let (last, lit) = volley_as_it_stands(state);
        find_zap(
            cpu,
            state,
            state.planes.enemy,
            lit | Bitboard::all_if(last.gain > 0),
            |candidate| {
                visit(candidate);
                false
            },
        );
    }

    /// Finds both in one pass over the zapping moves, since after any first victim the later shots
    /// may hit the King or gain Pawns.
    #[inline(always)]
    fn win_or_zap_candidates(
        cpu: impl Cpu,
        state: &State,
        mut visit: impl FnMut(Move),
    ) -> Option<Move> {
        let (last, lit) = volley_as_it_stands(state);
        if last.aims_at_enemy_king() {
            return Some(base::null_move(state));
        }
        find_zap(
            cpu,
            state,
            state.planes.enemy,
            lit | Bitboard::all_if(last.gain > 0),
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

/// Plays out a move's volley, and returns the last shot: the one that leaves the board or hits a
/// King.
#[inline(always)]
fn volley(state: &State, mv: Move) -> Shot {
    let mut shot = Y2016::aim(state, mv);
    while shot.beam.victim.meets(!shot.planes.kings) {
        shot.zap_pawn();
    }
    shot
}

/// The null move's last shot, and the squares that any of its shots touches. A move that changes
/// none of them has the same volley.
#[inline(always)]
fn volley_as_it_stands(state: &State) -> (Shot, Bitboard) {
    let mut shot = state.unmoved_shot(base::null_move(state));
    let mut lit = shot.beam.squares;
    while shot.beam.victim.meets(!shot.planes.kings) {
        shot.zap_pawn();
        lit |= shot.beam.squares;
    }
    (shot, lit)
}

/// The first `wanted` move among candidates that include every move that changes one of the
/// `squares` and whose volley zaps one of the `victims`.
///
/// Where the volley's own map doesn't hold, they are the moves whose first shot zaps anything, the
/// mover's own Pawns too. If that shot zaps the Pawn that moved, the second runs on through its
/// square. The map of one shot covers this, because the two headings that hit a Pawn's back are the
/// two in which it can send a beam. It misses only swaps with the King, where its trace ends, so
/// those are added here.
#[inline(always)]
fn find_zap(
    cpu: impl Cpu,
    state: &State,
    victims: Bitboard,
    squares: Bitboard,
    mut wanted: impl FnMut(Move) -> bool,
) -> Option<Move> {
    let planes = &state.planes;
    let (king, is_on_victim) = (planes.own & planes.kings, !state.own_beam.victim.is_empty());
    let (map, added) = match ZapMap::of_volley(cpu, state, victims, squares) {
        Some(map) => (map, Bitboard::EMPTY),
        None if is_on_victim => (ZapMap::of_moves_on(planes, squares), king),
        None => (ZapMap::new(cpu, state, planes.occupied() & !king), king),
    };
    for from in map.movers() & unpinned(state) {
        let is_pawn = !king.contains(from);
        // For the King itself, a step to the King's square is the null move.
        let to_king =
            base::step_reach(state, from) & added & Bitboard::all_if(is_pawn | is_on_victim);
        let (turns, steps) = (map.turns_that_may_zap(from), map.steps_that_may_zap(from) | to_king);
        if let Some(found) = base::find_move(from, turns, steps, &mut wanted) {
            return Some(found);
        }
    }
    None
}
