//! Roots of equations, by bisection.

/// The point between `low` and `high` at which `holds` turns from true to false.
pub(super) fn bisect(mut low: f64, mut high: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..64 {
        let middle = low.midpoint(high);
        *(if holds(middle) { &mut low } else { &mut high }) = middle;
    }
    low
}

/// The chance c that a node is lost for its mover, if it is to be the same at every level. A node
/// is lost when all its children are won, so c = (1 − c)^b.
pub(super) fn loss_probability(branching: u32) -> f64 {
    bisect(0.0, 1.0, |c| c < (1.0 - c).powi(branching as i32))
}
