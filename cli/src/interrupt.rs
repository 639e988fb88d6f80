//! Catching signals, so that a match prints its results and a screen restores the terminal.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

#[derive(Default)]
pub(crate) struct Interrupt {
    pub(crate) is_caught: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
}

impl Interrupt {
    /// Catches `SIGINT`, `SIGTERM` and, `with_quit`, `SIGQUIT`. A second signal ends the program at
    /// once, in case it is stuck.
    pub(crate) fn catch(&self, with_quit: bool) -> io::Result<()> {
        #[cfg(unix)]
        for &signal in signal_hook::consts::TERM_SIGNALS {
            use signal_hook::flag::{register, register_conditional_default, register_usize};
            if with_quit || signal != signal_hook::consts::SIGQUIT {
                register_conditional_default(signal, Arc::clone(&self.is_caught))?;
                register_usize(signal, Arc::clone(&self.signal), signal as usize)?;
                register(signal, Arc::clone(&self.is_caught))?;
            }
        }
        Ok(())
    }

    /// Ends the process with the caught signal, if any, so that a calling script stops too.
    pub(crate) fn reraise(&self) {
        if let signal @ 1.. = self.signal.load(Relaxed) {
            #[cfg(unix)]
            let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
        }
    }
}
