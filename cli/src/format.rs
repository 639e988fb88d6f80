//! Numbers and lists as text.

use std::time::Duration;

pub(crate) use leiserchess_session::words::{grouped, spaced, texts};

pub(crate) fn per_second(count: u64, time: Duration) -> u64 {
    (count as f64 / time.as_secs_f64().max(1e-6)) as u64
}
