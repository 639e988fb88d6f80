//! Which CPUs the workers get.

use leiserchess_tables::Topology;

crate::choice! {
    /// The order in which workers are given CPUs. Every order uses all physical cores before their
    /// SMT siblings.
    Placement as "placement" {
        /// The order in which the system numbers them.
        Numbered = "numbered",
        /// One cache group is filled before the next, and one socket before the next.
        Compact = "compact",
        /// The sockets take turns, and so do each socket's cache groups.
        Spread = "spread",
    }
}

impl Placement {
    /// The function that sorts a machine's CPUs into this order.
    pub fn arrange(self) -> fn(&Topology) -> Topology {
        match self {
            Self::Numbered => Topology::clone,
            Self::Compact => Topology::compact,
            Self::Spread => Topology::spread,
        }
    }
}
