//! The file of `search --trace`.

use std::path::Path;

use leiserchess_engine::Engine;
use leiserchess_support::file;

use crate::failure::Failure;

pub(super) struct TraceFile<'a>(&'a Path);

impl<'a> TraceFile<'a> {
    /// Checks that the file can be written, and has the engine trace.
    pub(super) fn start(path: &'a Path, engine: &mut Engine) -> Result<Self, Failure> {
        file::check_output(path)?;
        engine.start_trace();
        Ok(Self(path))
    }

    /// If this fails, the file stays as it was.
    pub(super) fn write(self, engine: &mut Engine) -> Result<(), Failure> {
        let trace = engine.take_trace();
        file::write_output(self.0, &|mut out| trace.write_json(&mut out))?;
        if let Some(left_out) = trace.left_out() {
            note!("warning: {left_out}");
        }
        Ok(())
    }
}
