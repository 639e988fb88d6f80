//! The results of `search --positions` as a table, which is printed a row at a time.

use std::time::Duration;

use leiserchess_engine::Line;
use leiserchess_engine::board::position_file::{FilePosition, PositionFile};
use leiserchess_session::score::WhiteScore;

use super::searched::{Searched, Verdict};
use crate::failure::Failure;
use crate::format::{grouped, spaced};

/// The positions whose names decide the width of the first column.
const MEASURED_POSITIONS: usize = 1000;
/// A longer name moves the rest of its own row only.
const MAX_NAME_WIDTH: usize = 30;

pub(super) struct Table {
    name_width: usize,
    has_heading: bool,
}

impl Table {
    pub(super) fn new(suite: &PositionFile) -> Self {
        let first = suite.positions().take(MEASURED_POSITIONS).flatten();
        let widths = first.map(|position| position.name.chars().count());
        let name_width = widths.fold("name".len(), usize::max).min(MAX_NAME_WIDTH);
        Self { name_width, has_heading: false }
    }

    /// Prints the position's row, and a short one for each further line of `multipv`.
    pub(super) fn print(&mut self, searched: &Searched) -> Result<(), Failure> {
        let Searched { position, report, verdict, .. } = searched;
        if !std::mem::replace(&mut self.has_heading, true) {
            let time = if report.ticks.is_some() { "simulated s" } else { "seconds" };
            self.print_row(["name", "bestmove", "White's score", "depth", "nodes", time, ""])?;
        }
        let mover = position.game.board().mover();
        let choice = |line: &Line| {
            [line.moves[0].to_string(), WhiteScore::of(line.score, mover).to_string()]
        };
        let mut choices = report.lines.iter().map(choice);
        let [best, score] = choices.next().unwrap_or_default();
        let seconds = report.ticks.map_or(report.elapsed, Duration::from_nanos).as_secs_f64();
        self.print_row([
            &position.name,
            &best,
            &score,
            &report.depth.to_string(),
            &grouped(report.nodes),
            &format!("{seconds:.3}"),
            &verdict.map_or_else(String::new, |verdict| in_words(verdict, position)),
        ])?;
        choices.try_for_each(|[other, score]| self.print_row(["", &other, &score, "", "", "", ""]))
    }

    fn print_row(&self, cells: [&str; 7]) -> Result<(), Failure> {
        let ([name, best, score, depth, nodes, time, verdict], width) = (cells, self.name_width);
        let row = format!(
            "{name:<width$}  {best:<8} {score:>16} {depth:>5} {nodes:>13} {time:>11}  {verdict}"
        );
        say!("{}", row.trim_end())
    }
}

fn in_words(verdict: Verdict, position: &FilePosition) -> String {
    match verdict {
        Verdict::Solved(Some(depth)) => format!("solved at depth {depth}"),
        Verdict::Solved(None) => "solved".to_owned(),
        Verdict::Missed if position.best.is_empty() => {
            format!("missed: avoid {}", spaced(&position.avoid))
        }
        Verdict::Missed => format!("missed: best is {}", spaced(&position.best)),
    }
}
