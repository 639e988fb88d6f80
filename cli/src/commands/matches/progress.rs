//! The live score.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use leiserchess_arena::{Event, Match, Summary};

/// How often the score is written to a log, which cannot show a bar.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

pub(super) struct LiveScore<'a> {
    planned: &'a Match,
    /// Draws itself only on a terminal.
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
            Event::Forfeit(text) | Event::Warning(text) => {
                self.bar.suspend(|| note!("warning: {text}"));
            }
            _ => {}
        }
    }

    /// The plan is shown only now, so that a refusal is the one message.
    fn begin(&mut self, summary: &Summary) {
        note!("{}\n", self.planned);
        if summary.games() > 0 {
            note!("Resuming after game {}.\n", summary.games());
        }
        let template = match summary.planned_games() {
            Some(_) => "{wide_bar} {pos}/{len} games, about {eta} left\n{wide_msg}",
            None => "{pos} games in {elapsed}\n{wide_msg}",
        };
        self.bar = ProgressBar::new(summary.planned_games().unwrap_or(u64::MAX))
            .with_style(ProgressStyle::with_template(template).expect("the template is valid"))
            .with_position(summary.games());
        self.bar.reset_eta();
        self.bar.tick();
    }

    fn advance(&mut self, summary: &Summary) {
        if io::stderr().is_terminal() {
            self.bar.set_position(summary.games());
            self.bar.set_message(summary.score_line());
        } else if self.last_logged.is_none_or(|last| last.elapsed() >= LOG_INTERVAL) {
            let total = summary.planned_games().map(|total| format!("/{total}"));
            note!(
                "Game {}{}  {}",
                summary.games(),
                total.unwrap_or_default(),
                summary.score_line()
            );
            self.last_logged = Some(Instant::now());
        }
    }
}

impl Drop for LiveScore<'_> {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
