#!/usr/bin/env bash
# Installs the last commit in both supported ways, and searches with each from another folder:
# straight from git, and from the crates that `cargo package` builds.
set -euo pipefail

repository=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
# Both installs share one build folder, so the dependencies are compiled once.
export CARGO_TARGET_DIR="$scratch/build"

cargo install --locked --root from-git --git "file://$repository" leiserchess
from-git/bin/leiserchess search --depth 5 | grep bestmove

git clone --quiet "$repository" clone
cargo package --locked --workspace --exclude leiserchess-chess --no-verify --manifest-path clone/Cargo.toml
mkdir crates
for archive in build/package/*.crate; do
    tar --extract --file "$archive" --directory crates
done
# The libraries are not in a registry yet, so the unpacked ones stand in for them.
patches=()
for library in "$PWD"/crates/leiserchess-[a-z]*; do
    name=$(basename "${library%-*}")
    patches+=(--config "patch.crates-io.$name.path='$library'")
done
cargo install --root from-crates --path crates/leiserchess-[0-9]* "${patches[@]}"
from-crates/bin/leiserchess search --depth 5 | grep bestmove
