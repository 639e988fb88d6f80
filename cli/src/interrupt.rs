//! Catching signals, so that a search or a match prints its results and a screen restores the terminal.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
#[cfg(unix)]
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

type OnSignal = Box<dyn FnOnce() + Send>;

#[derive(Default)]
pub(crate) struct Interrupt {
    pub(crate) is_caught: Arc<AtomicBool>,
    #[cfg(unix)]
    signal: Arc<AtomicUsize>,
}

impl Interrupt {
    /// Catches `SIGINT`, `SIGTERM` and, `with_quit`, `SIGQUIT`. A later signal ends the program at
    /// once, in case it is stuck.
    pub(crate) fn catch(&self, with_quit: bool) -> io::Result<()> {
        self.catch_with(with_quit, Box::new(|| {}))
    }

    /// Like [`Self::catch`], and the first signal runs `on_signal` on another thread.
    #[cfg(unix)]
    pub(crate) fn catch_with(&self, with_quit: bool, on_signal: OnSignal) -> io::Result<()> {
        use signal_hook::consts::{SIGQUIT, TERM_SIGNALS};
        use signal_hook::flag::{register, register_conditional_default, register_usize};

        /// `timeout` signals both the program and its group, which must count as one signal.
        const SAME_SIGNAL: std::time::Duration = std::time::Duration::from_millis(200);

        let caught = TERM_SIGNALS.iter().filter(|&&signal| with_quit || signal != SIGQUIT);
        let mut signals = signal_hook::iterator::Signals::new(caught.clone())?;
        let next_is_fatal = Arc::new(AtomicBool::new(false));
        for &signal in caught {
            register_conditional_default(signal, Arc::clone(&next_is_fatal))?;
            register_usize(signal, Arc::clone(&self.signal), signal as usize)?;
            register(signal, Arc::clone(&self.is_caught))?;
        }
        let watch = move || {
            signals.forever().next();
            on_signal();
            std::thread::sleep(SAME_SIGNAL);
            next_is_fatal.store(true, Relaxed);
        };
        std::thread::Builder::new().spawn(watch).map(drop)
    }

    #[cfg(not(unix))]
    pub(crate) fn catch_with(&self, _with_quit: bool, _on_signal: OnSignal) -> io::Result<()> {
        Ok(())
    }

    /// Ends the process with the caught signal, if any, so that a calling script stops too.
    pub(crate) fn reraise(&self) {
        #[cfg(unix)]
        if let signal @ 1.. = self.signal.load(Relaxed) {
            let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
        }
    }
}
