//! How much of its share of the clock a move deserves.

use crate::Line;

/// By the number of depths for which the best move has stood: the time to take, in hundredths of
/// the usual.
const BY_STABILITY: [u32; 6] = [220, 160, 125, 100, 85, 70];
/// A score that has fallen by this much since the last depth doubles the time.
const ALARMING_FALL: i32 = 60;

/// What the depths so far say about the need for another.
#[derive(Default)]
pub(super) struct Pace {
    last: Option<Line>,
    stable_depths: usize,
}

impl Pace {
    /// Takes in a depth's best line, and gives the time to take, in hundredths of the usual.
    pub(super) fn after(&mut self, line: &Line) -> u32 {
        let Some(last) = self.last.replace(line.clone()) else { return 100 };
        self.stable_depths =
            if last.moves[0] == line.moves[0] { self.stable_depths + 1 } else { 0 };
        let fall = (last.score.0 - line.score.0).clamp(0, ALARMING_FALL);
        let by_stability = BY_STABILITY[self.stable_depths.min(BY_STABILITY.len() - 1)];
        by_stability * (100 + 100 * fall / ALARMING_FALL) as u32 / 100
    }
}

#[test]
fn a_steady_move_gets_less_time_and_a_change_or_a_fall_gets_more() {
    let line =
        |text: &str, score| Line { score: crate::Score(score), moves: vec![text.parse().unwrap()] };
    let mut pace = Pace::default();
    let steady: Vec<_> = (0..9).map(|_| pace.after(&line("a1R", 20))).collect();
    assert!(steady[1..].is_sorted_by(|earlier, later| earlier >= later) && steady[8] < 100);
    assert_eq!(pace.after(&line("a1R", -400)), 2 * steady[8]);
    assert!(pace.after(&line("a1L", -400)) > 200);
}
