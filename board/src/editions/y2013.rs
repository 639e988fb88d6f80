//! The 2013 edition: any two neighbours swap, and a shot removes at most one piece.

use super::base;
use crate::bitboard::Bitboard;
use crate::mechanics::{Cpu, Lethal, PieceTo, Ruleset, State, WinOrThreat, ZapMap};
use crate::{IllegalMove, Move};

/// The rules of Fall 2013.
pub struct Y2013;

impl Ruleset for Y2013 {
    const START: &str = "ss2nw4/2nw5/1nw6/nw2nwne3/3SWSE2SE/6SE1/5SE2/4SE2NN W";
    const PAWNS: usize = 6;
    const MAX_MOVES: usize = base::max_moves(Self::PAWNS);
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
    fn legal_moves(state: &State, visit: impl FnMut(Move, PieceTo)) {
        base::legal_moves(state, state.planes.own, visit);
    }

    fn check_form(candidate: Move) -> Result<(), IllegalMove> {
        base::check_form(candidate)
    }

    #[inline(always)]
    fn check(state: &State, candidate: Move) -> Result<(), IllegalMove> {
        base::check(state, candidate)
    }

    #[inline(always)]
    fn wins(state: &State, candidate: Move) -> bool {
        base::is_within_reach(state, state.planes.own, candidate)
            && Self::aim(state, candidate).aims_at_enemy_king()
    }

    #[inline(always)]
    fn winning_move(cpu: impl Cpu, state: &State) -> Option<Move> {
        let [to_king, _] = cpu.trace_back(&state.planes, [king(state), Bitboard::EMPTY]);
        find_win(state, to_king)
    }

    #[inline(always)]
    fn zap_candidates(cpu: impl Cpu, state: &State, visit: impl FnMut(Move)) {
        let [to_pawns, _] = cpu.trace_back(&state.planes, [pawns(state), Bitboard::EMPTY]);
        visit_zaps(state, to_pawns, visit);
    }

    #[inline(always)]
    fn win_or_zap_candidates(
        cpu: impl Cpu,
        state: &State,
        visit: impl FnMut(Move),
    ) -> Option<Move> {
        let [to_king, to_pawns] = cpu.trace_back(&state.planes, [king(state), pawns(state)]);
        let win = find_win(state, to_king);
        if win.is_none() {
            visit_zaps(state, to_pawns, visit);
        }
        win
    }

    #[inline(always)]
    fn win_or_threat(cpu: impl Cpu, state: &State) -> WinOrThreat {
        let passed = &state.passed();
        let [to_enemy, to_own] = cpu.trace_back(&state.planes, [king(state), king(passed)]);
        match find_win(state, to_enemy) {
            Some(win) => WinOrThreat::Win(win),
            None => WinOrThreat::Threat(find_win(passed, to_own)),
        }
    }
}

/// The enemy King.
#[inline(always)]
fn king(state: &State) -> Bitboard {
    state.planes.enemy & state.planes.kings
}

/// The enemy Pawns.
#[inline(always)]
fn pawns(state: &State) -> Bitboard {
    state.planes.enemy & !state.planes.kings
}

#[inline(always)]
fn find_win(state: &State, to_king: Lethal) -> Option<Move> {
    if state.own_beam.victim.meets(king(state)) {
        return Some(base::null_move(state));
    }
    base::find_mapped(
        &ZapMap::traced(state, king(state), to_king),
        state.planes.own,
        #[inline(always)]
        |candidate| Y2013::aim(state, candidate).aims_at_enemy_king(),
    )
}

#[inline(always)]
fn visit_zaps(state: &State, to_pawns: Lethal, mut visit: impl FnMut(Move)) {
    if state.own_beam.victim.meets(pawns(state)) {
        // The beam is on a victim already, so most moves zap it.
        return Y2013::legal_moves(state, |legal, _| visit(legal));
    }
    let map = &ZapMap::traced(state, pawns(state), to_pawns);
    base::find_mapped(map, state.planes.own, |candidate| {
        visit(candidate);
        false
    });
}
