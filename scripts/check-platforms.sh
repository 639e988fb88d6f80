#!/usr/bin/env bash
# Checks, on x86-64 Linux, that the code has no warnings for macOS on Arm and for Windows, and that
# it searches the same trees on Arm Linux, which qemu emulates.
#
# It needs Debian's qemu-user, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross. Without rustup, install
# Rust's standard library for the three targets yourself.
set -euo pipefail
cd "$(dirname "$0")/.."

if command -v rustup >/dev/null; then
    rustup target add aarch64-apple-darwin x86_64-pc-windows-msvc aarch64-unknown-linux-gnu
fi
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=0

for target in aarch64-apple-darwin x86_64-pc-windows-msvc; do
    cargo clippy --locked --workspace --target "$target" -- -D warnings
    # The benchmarks of these two crates need a C compiler for the target, so their tests are left out.
    cargo clippy --locked --workspace --exclude leiserchess-engine --exclude leiserchess-tables \
        --all-targets --target "$target" -- -D warnings
done

export CARGO_BUILD_TARGET=aarch64-unknown-linux-gnu LEISERCHESS_CACHE=off
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER='qemu-aarch64 -L /usr/aarch64-linux-gnu'
cargo run --locked -p leiserchess -- bench
# Loom models the processor itself, so its tests would show nothing new here.
cargo test --locked -p leiserchess-tables -p leiserchess-search -p leiserchess-simulator \
    --lib --test tables --test toy --test cilk
# These tests hold the node counts of `bench`, for both profiles and every edition.
cargo test --locked -p leiserchess-engine --test search --test editions -- signature
