//! Writing to the user. Unlike `println!`, nothing here panics when a pipe is closed.

use std::fmt::Arguments;
use std::io::{self, Write};

use crate::failure::Failure;

/// Writes a line of results to standard output. It evaluates to a `Result<(), Failure>`.
macro_rules! say {
    ($($format:tt)*) => { $crate::output::write_result(format_args!($($format)*)) };
}

/// Writes a line of diagnostics to standard error, if that can be written.
macro_rules! note {
    ($($format:tt)*) => { $crate::output::write_note(format_args!($($format)*)) };
}

/// Colour codes are dropped unless the output is a terminal and `NO_COLOR` is unset.
pub(crate) fn write_result(line: Arguments) -> Result<(), Failure> {
    let mut stdout = anstream::stdout().lock();
    let text = format!("{line}\n");
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(Failure::of_output)
}

pub(crate) fn write_note(line: Arguments) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Ends the program quietly as soon as the reader of standard output goes away. Without this, a
/// long computation would find that out only when it next prints.
pub(crate) fn exit_when_output_closes() {
    #[cfg(unix)]
    let _ = crate::threads::spawn(Box::new(|| {
        use rustix::event::{PollFd, PollFlags, poll};
        let stdout = io::stdout();
        let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP) {
            std::process::exit(0);
        }
    }));
}
