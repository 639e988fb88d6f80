//! Lazy SMP: every worker searches the whole tree, and they meet only in the tables.

use super::interface::{Context, Scheduler, Search};
use crate::machine::host::Host;

pub(super) struct LazySmp;

impl Scheduler for LazySmp {
    fn work(&self, search: &dyn Search, id: usize, host: &dyn Host) {
        search.deepen(Context { id, host, splitter: None });
        search.abort_flag().stop();
    }
}
