//! Runs a sweep, and shows how far it is.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar};
use leiserchess_bench_harness::{Event, Sweep};

use crate::failure::Failure;
use crate::progress;

/// How often a line of progress is printed when standard error is not a terminal.
const LOG_INTERVAL: Duration = Duration::from_secs(60);
const FIRST_LOG_INTERVAL: Duration = Duration::from_secs(1);

pub(crate) fn run(sweep: &Sweep, folder: &Path) -> Result<(), Failure> {
    let mut display = ProgressDisplay::new(sweep);
    Ok(sweep.run(folder, move |event| display.show(event))?)
}

struct ProgressDisplay<'a> {
    sweep: &'a Sweep,
    bar: ProgressBar,
    last_logged: Option<Instant>,
    /// It doubles, so that a long sweep's log stays short.
    log_interval: Duration,
}

impl<'a> ProgressDisplay<'a> {
    fn new(sweep: &'a Sweep) -> Self {
        let bar = progress::bar(sweep.samples() as u64, "{wide_bar} {pos}/{len} samples{msg}");
        Self { sweep, bar, last_logged: None, log_interval: FIRST_LOG_INTERVAL }
    }

    fn show(&mut self, event: Event) {
        match event {
            Event::Progress { done, total, time_left, precision, .. } => {
                let precision = precision.map(|width| format!(", ±{:.1}% so far", 100.0 * width));
                let left = time_left.map(|left| format!(", about {} left", HumanDuration(left)));
                self.advance(done, total, precision.into_iter().chain(left).collect());
            }
            Event::Warning(warning) => progress::warn(&self.bar, &warning),
            _ => {}
        }
    }

    fn advance(&mut self, done: usize, total: usize, outlook: String) {
        match self.last_logged {
            // Print the grid at the first event, so that a refused sweep prints only its error.
            None => {
                note!("{}\n", self.sweep);
                if done > 0 {
                    note!("Resuming: {done} of {total} samples are already taken.\n");
                }
                self.last_logged = Some(Instant::now());
            }
            Some(last) if last.elapsed() >= self.log_interval && !io::stderr().is_terminal() => {
                note!("{done}/{total} samples{outlook}");
                self.log_interval = (2 * self.log_interval).min(LOG_INTERVAL);
                self.last_logged = Some(Instant::now());
            }
            Some(_) => {}
        }
        self.bar.set_length(total as u64);
        self.bar.set_message(outlook);
        self.bar.set_position(done as u64);
    }
}
