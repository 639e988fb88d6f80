//! The endgame as a graph, with the edges that the edition's own rules give.
//!
//! There is a node for each entry, and after those one for each [`KoBan`]: the same board without
//! the move that Ko forbids. A move that could be undone leads to such a node, so Ko is exact.

use leiserchess_board::kernel::{Played, Portable, Ruleset, State};
use leiserchess_board::{Color, Move, Rules, with_edition};

use super::index::{BLOCK, KoBan, Placement};
use super::material::Material;
use super::progress::{OnProgress, map_in_parallel};
use super::retrograde::{Frontier, UNRESOLVED, WIN_IN_ONE, resolve};
use super::symmetry::Symmetry;

/// A table's contents.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Contents {
    /// The value of each board when Ko forbids no undoing.
    pub(super) entries: Vec<u8>,
    /// The values that a Ko ban changes, sorted. A ban changes a value only if it takes away the
    /// one best move, so a board has at most one.
    pub(super) exceptions: Vec<(KoBan, u8)>,
}

/// The progress to report when the nodes are known, and when the edges are.
const MILESTONES: [f64; 2] = [0.15, 0.5];

pub(super) fn solve(rules: Rules, material: Material, progress: OnProgress) -> Contents {
    let [nodes_done, edges_done] = MILESTONES;
    let mut graph = Graph { ko: rules.ko, entries: Vec::new(), bans: Vec::new() };
    progress(0.0);
    let blocks = 0..material.blocks();
    let find_nodes = |block| with_edition!(rules.edition, R => graph.find_nodes::<R>(block));
    for (entries, bans) in map_in_parallel(blocks.clone(), 0.0..nodes_done, progress, find_nodes) {
        graph.entries.extend(entries);
        graph.bans.extend(bans);
    }
    let list_edges = |block| with_edition!(rules.edition, R => graph.list_edges::<R>(block));
    let frontiers = map_in_parallel(blocks, nodes_done..edges_done, progress, list_edges);

    let Graph { entries: mut values, bans, .. } = graph;
    values.resize(material.entries() + bans.len(), UNRESOLVED);
    resolve(&mut values, frontiers, &mut |share| progress(edges_done + (1.0 - edges_done) * share));
    let under_bans = bans.into_iter().zip(values.split_off(material.entries()));
    let exceptions = under_bans.filter(|(ban, value)| *value != values[ban.index as usize]);
    Contents { exceptions: exceptions.collect(), entries: values }
}

struct Graph {
    ko: bool,
    entries: Vec<u8>,
    /// Sorted. A board that is won in one ply has none, as Ko never forbids a zap.
    bans: Vec<KoBan>,
}

impl Graph {
    /// Finds a block's boards that are won in one ply, and the Ko bans of the others.
    fn find_nodes<R: Ruleset>(&self, block: usize) -> (Vec<u8>, Vec<KoBan>) {
        let (mut entries, mut bans) = (vec![UNRESOLVED; BLOCK], Vec::new());
        let mut moves = Vec::new();
        for (index, placement) in Placement::in_block(block) {
            let state = placement.state(Color::White, self.ko);
            if R::winning_move(Portable, &state).is_some() {
                entries[index % BLOCK] = WIN_IN_ONE;
            } else if state.planes.own.grown().meets(state.planes.enemy) {
                list_moves::<R>(&state, &mut moves);
                // A move can be the undoing of a swap exactly when it could be undone itself.
                let undoing = moves
                    .iter()
                    .filter(|&&legal| R::undoing_move(&successor::<R>(&state, legal)).is_some());
                bans.extend(undoing.filter_map(|&mv| KoBan::new(index, Symmetry::IDENTITY, mv)));
            }
        }
        bans.sort_unstable();
        (entries, bans)
    }

    /// Lists the edges from a block's unresolved boards, and from their Ko bans.
    fn list_edges<R: Ruleset>(&self, block: usize) -> Frontier {
        let mut frontier = Frontier::default();
        let (mut moves, mut edges) = (Vec::new(), Vec::new());
        let first_ban = self.bans.partition_point(|ban| (ban.index as usize) < block * BLOCK);
        let mut bans =
            self.bans[first_ban..].iter().zip(self.entries.len() + first_ban..).peekable();
        for (index, placement) in Placement::in_block(block) {
            if self.entries[index] == WIN_IN_ONE {
                continue;
            }
            let state = placement.state(Color::White, self.ko);
            list_moves::<R>(&state, &mut moves);
            edges.clear();
            edges.extend(moves.iter().filter_map(|&legal| {
                Some((legal, self.unresolved_node::<R>(&successor::<R>(&state, legal))?))
            }));
            frontier.add(index, edges.iter().map(|&(_, target)| target));
            while let Some((&ban, node)) = bans.next_if(|(ban, _)| ban.index as usize == index) {
                let allowed = |mv| KoBan::new(index, Symmetry::IDENTITY, mv) != Some(ban);
                frontier.add(node, edges.iter().filter(|edge| allowed(edge.0)).map(|edge| edge.1));
            }
        }
        frontier.shrink_to_fit();
        frontier
    }

    /// The node of `state`, unless it is won in one ply.
    #[inline(always)]
    fn unresolved_node<R: Ruleset>(&self, state: &State) -> Option<usize> {
        let (index, symmetry) = Placement::of(&state.planes).locate();
        if self.entries[index] == WIN_IN_ONE {
            return None;
        }
        // There is no ban on an undoing move that zaps or is illegal anyway.
        let ban = R::undoing_move(state).and_then(|undoing| KoBan::new(index, symmetry, undoing));
        let listed = ban.and_then(|ban| self.bans.binary_search(&ban).ok());
        Some(listed.map_or(index, |number| self.entries.len() + number))
    }
}

fn list_moves<R: Ruleset>(state: &State, moves: &mut Vec<Move>) {
    moves.clear();
    R::legal_moves(state, |legal, _| moves.push(legal));
}

/// Plays a move on a board that isn't won in one ply, so both Kings survive.
#[inline(always)]
fn successor<R: Ruleset>(state: &State, legal: Move) -> State {
    match R::play(state, legal) {
        Played::GoesOn { next, .. } => next,
        Played::KingZapped { .. } => unreachable!("one mirror can't turn a beam on its own King"),
    }
}
