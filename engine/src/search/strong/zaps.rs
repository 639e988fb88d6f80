//! A quiescence node's zaps, best first.

use arrayvec::ArrayVec;
use leiserchess_board::Move;
use leiserchess_board::kernel::{Cpu, MAX_MOVES, Played, Ruleset, State};

use super::Strong;
use super::history::CELLS_A_MOVE;
use crate::search::Searcher;
use crate::search::node::{Candidate, Node};
use crate::search::ordering::Merits;

/// The moves that may gain Pawns. When the beam is on a victim already, that is nearly all.
pub(super) struct Zaps {
    /// Each move's bits, below its merit once it has been ranked.
    moves: ArrayVec<u64, MAX_MOVES>,
}

impl Zaps {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { moves: ArrayVec::new() }
    }

    /// The best move left that does gain Pawns, with the position after it and its gain.
    #[inline(always)]
    pub(super) fn next<R: Ruleset>(&mut self, state: &State) -> Option<(Move, State, i8)> {
        loop {
            let (index, _) = self.moves.iter().enumerate().max_by_key(|&(_, &rank)| rank)?;
            let made = Self::unpack(self.moves.swap_remove(index));
            let shot = R::aim(state, made);
            if R::may_gain(&shot)
                && let Played::GoesOn { next, gain: gain @ 1.., .. } = R::fire(state, shot, |_| {})
            {
                return Some((made, next, gain));
            }
        }
    }

    #[inline(always)]
    fn unpack(rank: u64) -> Move {
        Move::unpack((rank as u16).try_into().expect("a move's bits are never zero"))
    }
}

impl<R: Ruleset, C: Cpu> Searcher<'_, R, C, Strong> {
    /// Fills `zaps` with the node's.
    #[inline(always)]
    pub(super) fn gather_zaps(&mut self, node: &Node, zaps: &mut Zaps) {
        R::likely_zaps(
            self.cpu,
            node.state,
            #[inline(always)]
            |made| zaps.moves.push(made.pack().get().into()),
        );
        if zaps.moves.len() > 1 {
            let experience = self.experience(node, zaps.moves.len() * CELLS_A_MOVE);
            for rank in &mut zaps.moves {
                let made = Zaps::unpack(*rank);
                let candidate = Candidate { made, landing: R::piece_to(node.state, made) };
                *rank |= u64::from(experience.of(candidate)) << u16::BITS;
            }
        }
    }
}
