//! Backward induction on a game's graph, one distance at a time.
//!
//! An even round settles the nodes whose moves all lead to wins for the opponent, and an odd round
//! those with a move to a loss. A round reads only what earlier rounds wrote, so the result doesn't
//! depend on the threads. What is never settled is drawn.

use super::progress::{Progress, map_in_parallel};

pub(super) const UNSETTLED: u8 = 0;
pub(super) const WON_AT_ONCE: u8 = 1;

/// Some of the unsettled nodes, each with the moves that aren't yet known to lose.
#[derive(Default)]
pub(super) struct Frontier {
    /// For each node in turn: its number, how many targets it has, and those.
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

    /// Drops the moves that the last round showed to lose, and takes out and returns the nodes whose
    /// distance is `plies`.
    fn advance(&mut self, values: &[u8], plies: u8) -> Vec<u32> {
        let (words, mut settled) = (self.words.as_mut_slice(), Vec::new());
        let (mut read, mut written) = (0, 0);
        while read < words.len() {
            let (node, count) = (words[read], words[read + 1] as usize);
            let mut open = 0;
            for edge in read + 2..read + 2 + count {
                let target = words[edge];
                words[written + 2 + open] = target;
                open += usize::from(values[target as usize] == UNSETTLED);
            }
            read += 2 + count;
            // The last round settled only losses if this one is odd, and only wins if it is even.
            let is_settled = if plies % 2 == 1 { open < count } else { open == 0 };
            if is_settled {
                settled.push(node);
            } else {
                (words[written], words[written + 1]) = (node, open as u32);
                written += 2 + open;
            }
        }
        self.words.truncate(written);
        settled
    }
}

/// Gives each node of the frontiers its distance. Moves to nodes won at once may be left out.
pub(super) fn settle(values: &mut [u8], mut frontiers: Vec<Frontier>, progress: Progress) {
    // The number of rounds is unknown, so each takes a share of what is left.
    const SHARE_OF_A_ROUND: f64 = 0.05;
    let mut done = 0.0;
    for plies in WON_AT_ONCE + 1..=u8::MAX {
        let span = done..done + (1.0 - done) * SHARE_OF_A_ROUND;
        done = span.end;
        let settled =
            map_in_parallel(&mut frontiers, span, progress, |part| part.advance(values, plies));
        if settled.iter().all(Vec::is_empty) {
            return progress(1.0);
        }
        settled.iter().flatten().for_each(|&node| values[node as usize] = plies);
    }
    unreachable!("no edition has a win too long for a byte");
}
