//! Tells the crate which commit it is built from, for the manifests that it writes.

use std::fs;
use std::path::Path;
use std::process::Command;

/// Cargo writes this file into a package.
const PACKAGE_INFO: &str = ".cargo_vcs_info.json";

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let commit = commit_of_package().or_else(commit_of_checkout).unwrap_or_default();
    println!("cargo::rustc-env=LEISERCHESS_COMMIT={commit}");
}

fn commit_of_package() -> Option<String> {
    let info = fs::read_to_string(PACKAGE_INFO).ok()?;
    info.split('"').skip_while(|&part| part != "sha1").nth(2).map(String::from)
}

fn commit_of_checkout() -> Option<String> {
    // Sources unpacked inside someone else's repository must not claim its commit.
    git(&["ls-files", "--error-unmatch", "build.rs"])?;
    let branch = git(&["symbolic-ref", "HEAD"]).unwrap_or_else(|| "HEAD".into());
    for name in ["HEAD", "logs/HEAD", &branch] {
        let path = git(&["rev-parse", "--git-path", name])?;
        // Watching a file that does not exist would rebuild the crate every time.
        if Path::new(&path).exists() {
            println!("cargo::rerun-if-changed={path}");
        }
    }
    git(&["rev-parse", "HEAD"])
}

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
