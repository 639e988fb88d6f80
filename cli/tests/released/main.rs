//! What earlier releases promised. They wrote the files and the expected output in `data`.

#[cfg(unix)]
mod program;
