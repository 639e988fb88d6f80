//! The endgame as a graph, with the edges that the edition's own rules give.
//!
//! There is a node for each entry, and after those one for each [`Ban`]: the same board, less the
//! move that Ko forbids. A move that could be undone leads to such a node, so Ko is exact.

use std::marker::PhantomData;

use leiserchess_board::kernel::{Played, Portable, Ruleset, State};
use leiserchess_board::{Color, Move};

use super::Material;
use super::index::{BLOCK, Ban, Placement};
use super::progress::{Progress, map_in_parallel};
use super::retrograde::{Frontier, UNSETTLED, WON_AT_ONCE, settle};
use super::symmetry::Symmetry;

/// A table's contents.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Solution {
    /// The value of each board when Ko forbids no undoing.
    pub(super) entries: Vec<u8>,
    /// The values that differ from those, in order. A ban changes a value only if it takes away
    /// the one best move, so a board has at most one.
    pub(super) exceptions: Vec<(Ban, u8)>,
}

/// The share of the time that has gone when the nodes are known, and when the edges are.
const MILESTONES: [f64; 2] = [0.15, 0.5];

pub(super) fn solve<R: Ruleset>(material: Material, ko: bool, progress: Progress) -> Solution {
    let [surveyed, linked] = MILESTONES;
    let mut graph = Graph::<R> { ko, entries: Vec::new(), bans: Vec::new(), rules: PhantomData };
    progress(0.0);
    let blocks = 0..material.blocks();
    for (entries, bans) in
        map_in_parallel(blocks.clone(), 0.0..surveyed, progress, |block| graph.survey(block))
    {
        graph.entries.extend(entries);
        graph.bans.extend(bans);
    }
    let frontiers = map_in_parallel(blocks, surveyed..linked, progress, |block| graph.link(block));

    let Graph { entries: mut values, bans, .. } = graph;
    values.resize(material.entries() + bans.len(), UNSETTLED);
    settle(&mut values, frontiers, &mut |share| progress(linked + (1.0 - linked) * share));
    let under_bans = bans.into_iter().zip(values.split_off(material.entries()));
    let exceptions = under_bans.filter(|(ban, value)| *value != values[ban.index as usize]);
    Solution { exceptions: exceptions.collect(), entries: values }
}

struct Graph<R> {
    ko: bool,
    entries: Vec<u8>,
    /// In order. Boards that are won at once have none, as Ko never forbids a zap.
    bans: Vec<Ban>,
    rules: PhantomData<R>,
}

impl<R: Ruleset> Graph<R> {
    fn state(&self, placement: Placement) -> State {
        State::of_pieces(placement.pieces(Color::White), Color::White, self.ko)
    }

    /// Finds a block's boards that are won at once, and the bans of the others.
    fn survey(&self, block: usize) -> (Vec<u8>, Vec<Ban>) {
        let (mut entries, mut bans) = (vec![UNSETTLED; BLOCK], Vec::new());
        let mut moves = Vec::new();
        for (index, placement) in Placement::in_block(block) {
            let state = self.state(placement);
            if R::winning_move(Portable, &state).is_some() {
                entries[index % BLOCK] = WON_AT_ONCE;
            } else if state.planes.own.grown().meets(state.planes.enemy) {
                list_moves::<R>(&state, &mut moves);
                // A move can undo another just if it can be undone itself.
                let undoing = moves
                    .iter()
                    .filter(|&&legal| R::undoing_move(&successor::<R>(&state, legal)).is_some());
                bans.extend(undoing.filter_map(|&made| Ban::new(index, Symmetry::IDENTITY, made)));
            }
        }
        bans.sort_unstable();
        (entries, bans)
    }

    /// Lists the edges from a block's open boards, and from their bans.
    fn link(&self, block: usize) -> Frontier {
        let mut frontier = Frontier::default();
        let (mut moves, mut edges) = (Vec::new(), Vec::new());
        let first_ban = self.bans.partition_point(|ban| (ban.index as usize) < block * BLOCK);
        let mut bans =
            self.bans[first_ban..].iter().zip(self.entries.len() + first_ban..).peekable();
        for (index, placement) in Placement::in_block(block) {
            if self.entries[index] == WON_AT_ONCE {
                continue;
            }
            let state = self.state(placement);
            list_moves::<R>(&state, &mut moves);
            edges.clear();
            edges.extend(moves.iter().filter_map(|&legal| {
                Some((legal, self.open_node(&successor::<R>(&state, legal))?))
            }));
            frontier.add(index, edges.iter().map(|&(_, target)| target));
            while let Some((&ban, node)) = bans.next_if(|(ban, _)| ban.index as usize == index) {
                let allowed = |made| Ban::new(index, Symmetry::IDENTITY, made) != Some(ban);
                frontier.add(node, edges.iter().filter(|edge| allowed(edge.0)).map(|edge| edge.1));
            }
        }
        frontier.shrink_to_fit();
        frontier
    }

    /// The node of `state`, unless it is won at once.
    #[inline(always)]
    fn open_node(&self, state: &State) -> Option<usize> {
        let (index, symmetry) = Placement::of(&state.planes).locate();
        if self.entries[index] == WON_AT_ONCE {
            return None;
        }
        // An undoing move that zaps, or that is illegal anyway, isn't listed.
        let ban = R::undoing_move(state).and_then(|undoing| Ban::new(index, symmetry, undoing));
        let listed = ban.and_then(|ban| self.bans.binary_search(&ban).ok());
        Some(listed.map_or(index, |number| self.entries.len() + number))
    }
}

fn list_moves<R: Ruleset>(state: &State, moves: &mut Vec<Move>) {
    moves.clear();
    R::legal_moves(state, |legal, _| moves.push(legal));
}

/// Plays a move on a board that isn't won at once.
#[inline(always)]
fn successor<R: Ruleset>(state: &State, legal: Move) -> State {
    match R::play(state, legal) {
        Played::GoesOn { next, .. } => next,
        Played::KingZapped { .. } => unreachable!("one mirror can't turn a beam on its own King"),
    }
}
