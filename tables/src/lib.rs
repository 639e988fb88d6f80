//! The tables of a parallel alpha-beta search, and which copy of them a worker gets.
//!
//! The crate knows no game: a move is any non-zero `u16`. Every cell is a relaxed atomic, which
//! is a plain load or store on x86 and Arm. A shared table and a private one therefore run the
//! same machine code, and differ only in who else points at them. Racing writers may lose an
//! update, and a move read from a table may be illegal, so check it before you play it.
//!
//! ```
//! use leiserchess_tables::{Copies, KillerTable, Locality, Seat};
//!
//! let killers = Copies::<KillerTable>::new(Locality::Processor, 4, 2);
//! let cutoff = 7.try_into()?;
//! killers.get(Seat { worker: 0, core: 0 }).record(3, cutoff);
//!
//! assert_eq!(killers.get(Seat { worker: 2, core: 0 }).get(3), [Some(cutoff), None]);
//! assert_eq!(killers.get(Seat { worker: 1, core: 1 }).get(3), [None, None]);
//! # Ok::<(), std::num::TryFromIntError>(())
//! ```

mod cgroup;
mod config;
mod continuations;
mod copies;
mod cpus;
mod history;
mod killers;
mod memory;
mod topology;
mod transposition;

pub use config::{Locality, TableConfig, TableConfigError};
pub use continuations::{ContinuationTable, MAX_RATING};
pub use copies::OnEachWorker;
pub use copies::{Copies, Merging, Seat};
pub use cpus::Cpus;
pub use history::{BestMoveHistory, HistoryTable};
pub use killers::KillerTable;
pub use memory::AllocationError;
pub use memory::{LINE_BYTES, free_megabytes};
pub use topology::{Place, Topology};
pub use transposition::{Bound, Entry, TranspositionTable};
