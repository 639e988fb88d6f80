//! A match's progress and running score, on standard error.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use leiserchess_arena::{Event, Match, Summary};

use crate::progress;

/// How often the score is printed when standard error is not a terminal.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

pub(super) struct LiveScore<'a> {
    planned: &'a Match,
    bar: ProgressBar,
    last_logged: Option<Instant>,
}

impl<'a> LiveScore<'a> {
    pub(super) fn new(planned: &'a Match) -> Self {
        Self { planned, bar: ProgressBar::hidden(), last_logged: None }
    }

    pub(super) fn show(&mut self, event: Event) {
        match event {
            Event::Begun(summary) => self.begin(summary),
            Event::Progress(summary) => self.advance(summary),
            Event::Forfeit(text) | Event::Warning(text) => progress::warn(&self.bar, text),
            _ => {}
        }
    }

    /// Prints the plan. That waits until here, so that a refused match prints only its error.
    fn begin(&mut self, summary: &Summary) {
        note!("{}\n", self.planned);
        if summary.games() > 0 {
            note!("Resuming after game {}.\n", summary.games());
        }
        let template = match summary.planned_games() {
            Some(_) => "{wide_bar} {pos}/{len} games, about {eta} left\n{wide_msg}",
            None => "{pos} games in {elapsed}\n{wide_msg}",
        };
        self.bar = progress::bar(summary.planned_games().unwrap_or(u64::MAX), template)
            .with_position(summary.games());
        self.bar.reset_eta();
        self.bar.tick();
    }

    fn advance(&mut self, summary: &Summary) {
        if io::stderr().is_terminal() {
            self.bar.set_position(summary.games());
            self.bar.set_message(summary.score_line());
        } else if self.last_logged.is_none_or(|last| last.elapsed() >= LOG_INTERVAL) {
            let total = summary.planned_games().map_or_else(String::new, |all| format!("/{all}"));
            note!("Game {}{total}  {}", summary.games(), summary.score_line());
            self.last_logged = Some(Instant::now());
        }
    }
}
