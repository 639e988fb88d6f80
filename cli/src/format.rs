//! Numbers and lists as text.

use std::time::Duration;

use leiserchess_engine::Limits;

/// A count with thousands separators, such as `1,234`.
pub(crate) fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// The items, separated by spaces.
pub(crate) fn spaced<T: ToString>(items: &[T]) -> String {
    texts(items).join(" ")
}

pub(crate) fn texts<T: ToString>(items: &[T]) -> Vec<String> {
    items.iter().map(T::to_string).collect()
}

pub(crate) fn per_second(count: u64, time: Duration) -> u64 {
    (count as f64 / time.as_secs_f64().max(1e-6)) as u64
}

/// Search limits in words, such as `depth 6` or `2s`.
pub(crate) fn limits_in_words(limits: &Limits) -> String {
    let depth = limits.depth.map(|depth| format!("depth {depth}"));
    let time = limits.time.map(|time| humantime::format_duration(time).to_string());
    let nodes = limits.nodes.map(|nodes| format!("{} nodes", grouped(nodes)));
    [depth, time, nodes].into_iter().flatten().collect::<Vec<_>>().join(", ")
}
