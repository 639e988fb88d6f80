//! The text protocol: the course's dialect of UCI.
//!
//! One thread reads commands, and one runs the current search. Both send events to the loop here,
//! which decides what acts at once and what waits for the search to end.

mod command;
mod counting;
mod go;
mod input;
mod session;
mod thinking;

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Sender};
use std::thread;

use leiserchess_engine::Control;

use crate::failure::Failure;
use crate::output::exit_when_output_closes;
use command::Command;
use session::Session;
use thinking::Thinking;

enum Event {
    Command(Command),
    /// The search has ended, and this line answers its `go`.
    Answer(String),
}

pub(crate) fn run() -> Result<(), Failure> {
    if io::stdin().is_terminal() {
        note!(
            "This is the text protocol: type `help` or `quit`. For other commands, run `leiserchess --help`."
        );
    }
    exit_when_output_closes();
    let (sender, events) = mpsc::channel();
    let mut dispatcher = Dispatcher {
        session: Session::new()?,
        thinking: None,
        waiting: VecDeque::new(),
        sender: sender.clone(),
    };
    let read = move || {
        input::read_commands(io::stdin().lock(), |command| {
            drop(sender.send(Event::Command(command)))
        })
    };
    thread::Builder::new().spawn(read).map_err(no_thread)?;

    for event in events {
        dispatcher.receive(event)?;
        if dispatcher.advance()?.is_break() {
            break;
        }
    }
    Ok(())
}

fn no_thread(cause: io::Error) -> Failure {
    Failure::Other(format!("could not start a thread: {cause}"))
}

struct Dispatcher {
    session: Session,
    thinking: Option<Thinking>,
    /// Commands that wait for the search to end.
    waiting: VecDeque<Command>,
    sender: Sender<Event>,
}

impl Dispatcher {
    fn receive(&mut self, event: Event) -> Result<(), Failure> {
        match event {
            Event::Command(Command::IsReady) => return say!("readyok"),
            Event::Command(Command::Stop) => self.controls().for_each(Control::stop),
            Event::Command(Command::PonderHit) => self.controls().for_each(Control::ponder_hit),
            Event::Command(command) => self.waiting.push_back(command),
            Event::Answer(answer) => {
                self.thinking.iter_mut().for_each(|thinking| thinking.finish(&answer))
            }
        }
        Ok(())
    }

    /// The controls of every search asked for so far. One that hasn't begun must hear a `stop` too,
    /// or it could later run for ever.
    fn controls(&self) -> impl Iterator<Item = &Control> {
        let queued = self.waiting.iter().filter_map(|command| match command {
            Command::Go(go) => Some(&go.control),
            Command::Perft(_, control) => Some(control),
            _ => None,
        });
        self.thinking.iter().map(Thinking::control).chain(queued)
    }

    /// Does all that need not wait. It breaks on `quit`.
    fn advance(&mut self) -> Result<ControlFlow<()>, Failure> {
        loop {
            if let Some(thinking) = &self.thinking {
                // Nothing is read after `quit`, so it can only be last.
                if matches!(self.waiting.back(), Some(Command::Quit)) && thinking.awaits_stop() {
                    thinking.control().stop();
                }
                let Some(answer) = thinking.answer() else { break };
                say!("{answer}")?;
                self.thinking = None;
            }
            match self.waiting.pop_front() {
                None => break,
                Some(Command::Quit) => return Ok(ControlFlow::Break(())),
                Some(command) => self.thinking = self.session.execute(command, &self.sender)?,
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
