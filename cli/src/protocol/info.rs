//! The `info` lines of a running search.
//!
//! The course's referees record the last ` depth N` and ` nodes N` on any line as those of the move.

use std::time::Duration;

use leiserchess_engine::{Bound, Iteration, Line, Report, WinModel};

use crate::failure::Failure;
use crate::format::{per_second, spaced};

pub(super) struct Info {
    /// There is one if `UCI_ShowWDL` is on.
    win_model: Option<WinModel>,
    /// The iterations with a score that have been printed.
    printed: Vec<Iteration>,
}

impl Info {
    pub(super) fn new(win_model: Option<WinModel>) -> Self {
        Self { win_model, printed: Vec::new() }
    }

    pub(super) fn print(&mut self, iteration: &Iteration) -> Result<(), Failure> {
        if let Some((mv, number)) = iteration.current_move {
            return say!("info currmove {mv} currmovenumber {number}");
        }
        self.printed.push(iteration.clone());
        self.print_lines(iteration)
    }

    /// The best line that was last printed.
    pub(super) fn last_line(&self) -> Option<&Line> {
        self.printed.last()?.lines.first()
    }

    /// Repeats the result if a bound has followed it, as callers take the last score for the move's.
    pub(super) fn finish(&self, report: &Report) -> Result<(), Failure> {
        let result = self.printed.iter().rposition(|printed| printed.lines == report.lines);
        let Some([result, .., last]) = result.map(|index| &self.printed[index..]) else {
            return Ok(());
        };
        let mut repeated = last.clone();
        (repeated.depth, repeated.bound) = (result.depth, result.bound);
        repeated.lines.clone_from(&result.lines);
        repeated.nodes = report.nodes;
        repeated.elapsed = report.ticks.map_or(report.elapsed, Duration::from_nanos);
        self.print_lines(&repeated)
    }

    /// The fields that the course's engines lack come after `time`, where they move none of theirs.
    fn print_lines(&self, iteration: &Iteration) -> Result<(), Failure> {
        let Iteration { depth, nodes, elapsed, lines, seldepth, hashfull, endgame_hits, .. } =
            iteration;
        let (nps, time) = (per_second(*nodes, *elapsed), elapsed.as_millis());
        lines.iter().zip(1..).try_for_each(|(line, rank)| {
            let multipv = if lines.len() > 1 { format!(" multipv {rank}") } else { String::new() };
            let (score, pv) = (self.score(line, iteration.bound), spaced(&line.moves));
            say!(
                "info depth {depth}{multipv} score {score} nodes {nodes} nps {nps} time {time} \
                 seldepth {seldepth} hashfull {hashfull} tbhits {endgame_hits} pv {pv}"
            )
        })
    }

    fn score(&self, line: &Line, bound: Bound) -> String {
        let bound = match bound {
            Bound::Exact => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
        };
        let wdl = |model: WinModel| format!(" wdl {}", spaced(&model.wdl(line.score).per_mille()));
        format!("cp {}{bound}{}", line.score, self.win_model.map(wdl).unwrap_or_default())
    }
}
