//! Checks that a study fits in the free memory.

use leiserchess_tables::free_megabytes;

use crate::checks::require;
use crate::error::Result;

const MEGABYTE: f64 = (1 << 20) as f64;
/// What is taken to be free where the system doesn't tell.
const ASSUMED_MEGABYTES: u64 = 1024;

/// Refuses unless each thread of the current pool can hold `bytes` for `what`.
pub(crate) fn check_fit(what: &str, bytes: f64) -> Result {
    let workers = rayon::current_num_threads();
    let needed = (bytes * workers as f64 / MEGABYTE).ceil();
    let free = free_megabytes().unwrap_or(ASSUMED_MEGABYTES);
    let amount = if needed < 1e9 { needed.to_string() } else { format!("{needed:.1e}") };
    let each = if workers > 1 { format!(" for {workers} workers") } else { String::new() };
    require(
        needed <= free as f64,
        format!("{what} is too big for memory: it needs {amount} MB{each}, and {free} MB are free"),
    )
}

/// Refuses unless each thread can hold a complete tree.
pub(crate) fn check_tree(branching: u32, name: &str, height: u32, bytes_a_leaf: usize) -> Result {
    let leaves = f64::from(branching).powf(f64::from(height));
    let what = format!("a tree of branching {branching} and {name} {height}");
    check_fit(&what, leaves * bytes_a_leaf as f64)
}
