//! What the search of one position of a file found.

use leiserchess_engine::board::position_file::FilePosition;
use leiserchess_engine::{Report, WorkSpan};

/// The search of one position.
pub(super) struct Searched {
    pub(super) position: FilePosition,
    pub(super) report: Report,
    pub(super) tree: Option<WorkSpan>,
    /// `None` if the position is no test.
    pub(super) verdict: Option<Verdict>,
}

#[derive(Clone, Copy)]
pub(super) enum Verdict {
    /// With the depth from which every choice was right, if the search reported its depths.
    Solved(Option<u32>),
    Missed,
}
