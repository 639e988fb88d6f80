//! Paths as a shell has them: in the commands that we print, and as users type them to us.

use std::path::{Path, PathBuf};

/// The path as one argument of a POSIX shell, which no program takes for a flag.
pub fn argument(path: &Path) -> String {
    let path = path.to_string_lossy();
    let path = if path.starts_with('-') { format!("./{path}") } else { path.into_owned() };
    let quoted = shlex::Quoter::new().allow_nul(true).quote(&path);
    quoted.expect("only a NUL can fail").into_owned()
}

/// The path that a user means by `typed`. It may be quoted or escaped as for a shell, and may begin
/// with `~/`. A name with spaces needs neither.
pub fn path(typed: &str) -> PathBuf {
    // On Windows a backslash separates folders.
    let escaped = if cfg!(windows) { typed.replace('\\', "/") } else { typed.to_owned() };
    let path = match shlex::split(&escaped).as_deref() {
        // Two apostrophes within a name don't quote what is between them.
        Some([word]) if typed.starts_with(['"', '\'', '~']) || !typed.contains('\'') => word.into(),
        _ => PathBuf::from(typed),
    };
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path,
    }
}

#[test]
#[cfg(unix)]
fn a_path_may_be_typed_as_for_a_shell_or_plainly() {
    for typed in ["my file.pgn", "\"my file.pgn\"", "'my file.pgn'", r"my\ file.pgn"] {
        assert_eq!(path(typed), Path::new("my file.pgn"));
    }
    for typed in ["it's.pgn", "rock'n'roll.pgn", "~backup.pgn", "a#1.pgn"] {
        assert_eq!(path(typed), Path::new(typed));
    }
    let home = std::env::home_dir().unwrap();
    assert_eq!([path("~/x.pgn"), path("~/'x.pgn'")], [home.join("x.pgn"), home.join("x.pgn")]);
}

#[test]
fn a_shell_reads_the_path_back_as_one_argument() {
    for path in ["plain/out-1", "my runs", "it's", "a;b", "$HOME", "*", "é\"\\"] {
        assert_eq!(shlex::split(&argument(Path::new(path))).unwrap(), [path]);
    }
    assert_eq!(["$x", "-o"].map(|path| argument(Path::new(path))), ["'$x'", "./-o"]);
}
