//! The program, run as a user runs it.

mod arguments;
mod editions;
mod harness;
mod lookahead;
mod machines;
#[cfg(unix)]
mod matches;
mod play;
mod positions;
mod protocol;
mod protocol_go;
mod protocol_setup;
mod report;
mod results;
mod solve;
mod sweep;
mod sweep_axes;
mod trace;
mod tune;
