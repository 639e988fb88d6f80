//! The file of `search --trace`.

use std::fs::File;
use std::path::Path;

use leiserchess_engine::Engine;
use leiserchess_support::file::{Action, FileError};

use crate::failure::Failure;

pub(super) struct TraceFile<'a> {
    path: &'a Path,
    file: File,
}

impl<'a> TraceFile<'a> {
    /// Opens the file, and has the engine trace. What the file holds stays until [`Self::write`].
    pub(super) fn start(path: &'a Path, engine: &mut Engine) -> Result<Self, Failure> {
        let file = File::options().write(true).create(true).truncate(false).open(path);
        let file = file.map_err(FileError::of(Action::Write, path))?;
        engine.start_trace();
        Ok(Self { path, file })
    }

    pub(super) fn write(mut self, engine: &mut Engine) -> Result<(), Failure> {
        let (trace, failed) = (engine.take_trace(), FileError::of(Action::Write, self.path));
        // A pipe or a device has no length.
        if self.file.metadata().map_err(failed)?.is_file() {
            self.file.set_len(0).map_err(failed)?;
        }
        trace.write_json(&mut self.file).map_err(failed)?;
        if let Some(left_out) = trace.left_out() {
            note!("warning: {left_out}");
        }
        Ok(())
    }
}
