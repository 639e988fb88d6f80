//! Retrograde analysis of a game's graph, one distance at a time.
//!
//! An even round resolves the nodes whose moves all lead to wins for the opponent, and an odd round
//! those with a move to a loss. A round reads only what earlier rounds wrote, so the result doesn't
//! depend on the threads. What is never resolved is drawn.

use super::progress::{OnProgress, map_in_parallel};

pub(super) const UNRESOLVED: u8 = 0;
pub(super) const WIN_IN_ONE: u8 = 1;

/// Some of the unresolved nodes, each with the moves that aren't yet known to lose.
#[derive(Default)]
pub(super) struct Frontier {
    /// For each node in turn: its number, the number of its successors, and those.
    words: Vec<u32>,
}

impl Frontier {
    #[inline]
    pub(super) fn add(&mut self, node: usize, targets: impl Iterator<Item = usize>) {
        let head = self.words.len();
        self.words.extend([node as u32, 0]);
        self.words.extend(targets.map(|target| target as u32));
        self.words[head + 1] = (self.words.len() - head - 2) as u32;
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.words.shrink_to_fit();
    }

    /// One round: removes and returns the nodes at distance `plies`, and drops the moves that the
    /// last round showed to lose.
    fn advance(&mut self, values: &[u8], plies: u8) -> Vec<u32> {
        let (words, mut resolved) = (self.words.as_mut_slice(), Vec::new());
        let (mut read, mut written) = (0, 0);
        while read < words.len() {
            let (node, count) = (words[read], words[read + 1] as usize);
            let mut open = 0;
            for edge in read + 2..read + 2 + count {
                let target = words[edge];
                words[written + 2 + open] = target;
                open += usize::from(values[target as usize] == UNRESOLVED);
            }
            read += 2 + count;
            // The last round resolved only losses if this one is odd, and only wins if it is even.
            let is_resolved = if plies % 2 == 1 { open < count } else { open == 0 };
            if is_resolved {
                resolved.push(node);
            } else {
                (words[written], words[written + 1]) = (node, open as u32);
                written += 2 + open;
            }
        }
        self.words.truncate(written);
        resolved
    }
}

/// Writes the distance of each node of the frontiers to `values`. The frontiers may leave out the
/// moves to nodes that are won in one ply.
pub(super) fn resolve(values: &mut [u8], mut frontiers: Vec<Frontier>, progress: OnProgress) {
    // The number of rounds is unknown, so each takes a share of what is left.
    const SHARE_OF_A_ROUND: f64 = 0.05;
    let mut done = 0.0;
    for plies in WIN_IN_ONE + 1..=u8::MAX {
        let span = done..done + (1.0 - done) * SHARE_OF_A_ROUND;
        done = span.end;
        let resolved =
            map_in_parallel(&mut frontiers, span, progress, |part| part.advance(values, plies));
        if resolved.iter().all(Vec::is_empty) {
            return progress(1.0);
        }
        resolved.iter().flatten().for_each(|&node| values[node as usize] = plies);
    }
    unreachable!("no edition has a win too long for a byte");
}
