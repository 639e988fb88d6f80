//! Who can be compared with whom.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::results::Results;
use crate::stats::Tally;

/// Players who are linked by games. They are numbered from 0 within the group.
#[derive(Debug)]
pub(super) struct Group {
    /// For each, the index of its name in the results.
    pub(super) players: Vec<usize>,
    /// Each two who have met, and the first one's results.
    pub(super) pairings: Vec<([usize; 2], Tally)>,
}

/// The groups, the largest first.
pub(super) fn split(results: &Results) -> Vec<Group> {
    let links = results.tallies.keys().flat_map(|&[a, b]| [[a, b], [b, a]]);
    let opponents = Graph::new(results.names.len(), links);
    let mut groups = Vec::new();
    // Each player's group, and number within it.
    let mut places = vec![None; results.names.len()];
    for (&[first, second], &tally) in &results.tallies {
        if places[first].is_none() {
            let players = Vec::from_iter(opponents.reach(first));
            players.iter().enumerate().for_each(|(i, &it)| places[it] = Some((groups.len(), i)));
            groups.push(Group { players, pairings: Vec::new() });
        }
        let [(group, first), (_, second)] =
            [first, second].map(|player| places[player].expect("its group has been found"));
        groups[group].pairings.push(([first, second], tally));
    }
    groups.sort_by_key(|group| Reverse(group.players.len()));
    groups
}

impl Group {
    /// Each player's strongly connected component, in the graph of who has scored against whom.
    /// All the games between two components went one way, so they set no limit to the gap.
    pub(super) fn components(&self) -> Vec<usize> {
        let sides =
            self.pairings.iter().flat_map(|&([a, b], it)| [([a, b], it), ([b, a], it.reversed())]);
        let scored = sides.filter(|(_, tally)| tally.points() > 0.0).map(|(pair, _)| pair);
        let size = self.players.len();
        let forwards = Graph::new(size, scored.clone());
        let backwards = Graph::new(size, scored.map(|[a, b]| [b, a]));
        let mut components = vec![None; size];
        for player in 0..size {
            if components[player].is_none() {
                for &member in forwards.reach(player).intersection(&backwards.reach(player)) {
                    components[member] = Some(player);
                }
            }
        }
        components.into_iter().flatten().collect()
    }

    /// Each player's results against all the others.
    pub(super) fn totals(&self) -> Vec<Tally> {
        let mut totals = vec![Tally::default(); self.players.len()];
        for &([first, second], tally) in &self.pairings {
            totals[first] += tally;
            totals[second] += tally.reversed();
        }
        totals
    }
}

/// Each node's successors.
struct Graph(Vec<Vec<usize>>);

impl Graph {
    fn new(nodes: usize, edges: impl Iterator<Item = [usize; 2]>) -> Self {
        let mut successors = vec![Vec::new(); nodes];
        edges.for_each(|[from, to]| successors[from].push(to));
        Self(successors)
    }

    /// `start`, and every node that a path leads to from there.
    fn reach(&self, start: usize) -> BTreeSet<usize> {
        let (mut found, mut pending) = (BTreeSet::from([start]), vec![start]);
        while let Some(node) = pending.pop() {
            pending.extend(self.0[node].iter().filter(|&&next| found.insert(next)));
        }
        found
    }
}
