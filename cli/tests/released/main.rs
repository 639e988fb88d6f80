//! What release 0.1.0 promised. That release wrote the files and the expected output in `data`.

#[cfg(unix)]
mod program;
