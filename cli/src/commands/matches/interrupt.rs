//! Ctrl-C, which stops a match but still lets it give its results.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

#[derive(Default)]
pub(super) struct Interrupt {
    pub(super) has_come: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
}

impl Interrupt {
    /// A second signal ends the program at once. So does the first, if it can't be caught.
    pub(super) fn catch() -> Self {
        let interrupt = Self::default();
        #[cfg(unix)]
        for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
            use signal_hook::flag::{register, register_conditional_default, register_usize};
            let _ = register_conditional_default(signal, Arc::clone(&interrupt.has_come))
                .and_then(|_| {
                    register_usize(signal, Arc::clone(&interrupt.signal), signal as usize)
                })
                .and_then(|_| register(signal, Arc::clone(&interrupt.has_come)));
        }
        interrupt
    }

    /// Dies of the signal, if one came, so that a script that runs many matches stops too.
    pub(super) fn pass_on(&self) {
        if let signal @ 1.. = self.signal.load(Relaxed) {
            #[cfg(unix)]
            let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
        }
    }
}
