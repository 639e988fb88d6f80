//! The program, run as a user runs it.

mod analyse;
mod arguments;
mod book;
mod editions;
#[cfg(unix)]
mod guest;
mod harness;
mod kept_work;
mod levels;
mod lookahead;
mod machines;
#[cfg(unix)]
mod matches;
#[cfg(unix)]
mod perft_against;
#[cfg(unix)]
mod perft_games;
mod play;
mod positions;
mod protocol;
mod protocol_go;
mod protocol_info;
mod protocol_setup;
mod rate;
mod report;
mod results;
mod scores;
mod search_positions;
#[cfg(unix)]
mod serve;
mod solve;
mod sweep;
mod sweep_axes;
mod sweep_scaling;
mod trace;
mod tune;
#[cfg(unix)]
mod unlike_results;
