#!/usr/bin/env bash
# Takes the simulated samples on the corpus of results/locality into a folder. The same command goes on
# where it was stopped. `leiserchess` must be on the PATH.
set -euo pipefail

if (($# != 1)); then
    echo "usage: $0 FOLDER" >&2
    exit 2
fi

# With a core for each worker, P is the same thing as W.
grid=(--simulate 12 --workers 12 --tables "GK/GB,GK/WB,WK/GB,WK/WB")
for machine in flat x5650; do
    leiserchess sweep "${grid[@]}" --machine "$machine" --profile classic --depth 6 \
        --positions corpus:300 --out "$1/corpus-classic-$machine"
    leiserchess sweep "${grid[@]}" --machine "$machine" --profile strong --depth 10 \
        --positions corpus:100 --out "$1/corpus-strong-$machine"
done
