//! The engine on a thread of its own, so that a screen never waits for it.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;

use leiserchess_engine::{Control, Engine, Error, Options};

use crate::failure::Failure;

type Task = Box<dyn FnOnce(&mut Engine) + Send>;

/// Does one job after another.
pub(crate) struct Thinker(Sender<Task>);

impl Thinker {
    pub(crate) fn new(options: Options) -> Result<Self, Failure> {
        let mut engine = Engine::new(options)?;
        engine.warnings().iter().for_each(|warning| note!("warning: {warning}"));
        let (tasks, queue) = mpsc::channel::<Task>();
        thread::Builder::new()
            .spawn(move || queue.into_iter().for_each(|task| task(&mut engine)))
            .map_err(|cause| Failure::Other(format!("could not start the engine: {cause}")))?;
        Ok(Self(tasks))
    }

    /// `work` gets the engine, the control to search with, and a way to send news.
    pub(crate) fn start<News: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Engine, &Control, &dyn Fn(News)) -> Result<(), Error> + Send + 'static,
    ) -> Job<News> {
        let ((sender, news), control) = (mpsc::channel(), Control::default());
        let job = Job { news, control: control.clone() };
        // A job that was dropped hears nothing, and one that can't be queued finds that out.
        let _ = self.0.send(Box::new(move |engine| {
            if let Err(error) = work(engine, &control, &|news| _ = sender.send(Ok(news))) {
                let _ = sender.send(Err(error));
            }
        }));
        job
    }
}

/// Dropping it stops the search. Its last news must say that it is the last.
pub(crate) struct Job<News> {
    news: Receiver<Result<News, Error>>,
    control: Control,
}

impl<News> Job<News> {
    pub(crate) fn poll(&self) -> Result<Option<News>, Failure> {
        match self.news.try_recv() {
            Ok(news) => Ok(Some(news?)),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => Err(gone()),
        }
    }

    pub(crate) fn wait(&self) -> Result<News, Failure> {
        Ok(self.news.recv().map_err(|_| gone())??)
    }
}

impl<News> Drop for Job<News> {
    fn drop(&mut self) {
        self.control.stop();
    }
}

fn gone() -> Failure {
    Failure::Other("the engine stopped without an answer".to_owned())
}
