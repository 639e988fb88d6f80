//! A `go` or a long `perft`, which runs on its own thread while commands are still read.

use std::sync::mpsc::Sender;

use leiserchess_engine::Control;

use super::command::Command;
use crate::failure::Failure;
use crate::threads;

/// What the reading thread and a running command send to the dispatcher.
pub(super) enum Event {
    Command(Command),
    /// The running command has ended, and this is its last line.
    Answer(String),
}

/// A command whose last line has not been printed yet.
pub(super) struct RunningCommand {
    pub(super) control: Control,
    /// Whether it answers without a `stop`, once it is not pondering.
    pub(super) has_limit: bool,
    answer: Option<String>,
}

impl RunningCommand {
    /// Runs `work` on a new thread, and sends the line that it returns as an [`Event::Answer`].
    pub(super) fn spawn(
        control: Control,
        events: Sender<Event>,
        work: impl FnOnce(&Control) -> String + Send + 'static,
    ) -> Result<Self, Failure> {
        let handle = control.clone();
        threads::spawn(Box::new(move || drop(events.send(Event::Answer(work(&handle))))))?;
        Ok(Self { control, has_limit: true, answer: None })
    }

    /// Whether the search goes on until `stop`, or `ponderhit` if it is pondering.
    pub(super) fn awaits_stop(&self) -> bool {
        (!self.has_limit || self.control.is_pondering()) && !self.control.is_stopped()
    }

    pub(super) fn finish(&mut self, answer: &str) {
        self.answer = Some(answer.to_owned());
    }

    /// The `bestmove` line, once it is due. UCI holds it back while a search awaits `stop`.
    pub(super) fn answer(&self) -> Option<&str> {
        self.answer.as_deref().filter(|_| !self.awaits_stop())
    }
}
