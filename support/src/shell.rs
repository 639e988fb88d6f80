//! Paths in the commands that we print for users to run.

use std::path::Path;

/// The path as one argument of a POSIX shell, which no program takes for a flag.
pub fn argument(path: &Path) -> String {
    let path = path.to_string_lossy();
    let path = if path.starts_with('-') { format!("./{path}") } else { path.into_owned() };
    let quoted = shlex::Quoter::new().allow_nul(true).quote(&path);
    quoted.expect("only a NUL can fail").into_owned()
}

#[test]
fn a_shell_reads_the_path_back_as_one_argument() {
    for path in ["plain/out-1", "my runs", "it's", "a;b", "$HOME", "*", "é\"\\"] {
        assert_eq!(shlex::split(&argument(Path::new(path))).unwrap(), [path]);
    }
    assert_eq!(["$x", "-o"].map(|path| argument(Path::new(path))), ["'$x'", "./-o"]);
}
