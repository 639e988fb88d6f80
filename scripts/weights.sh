#!/usr/bin/env bash
# Trains a further generation of an edition's weights, and prints their path. It starts from the
# edition's built-in weights, unless FROM names a file or another year.
# The same command goes on where it was stopped. `leiserchess` must be on the PATH.
set -euo pipefail

if (($# < 2 || $# > 3)); then
    echo "usage: $0 YEAR FOLDER [FROM]" >&2
    exit 2
fi

# Each round has its games, its window and its epochs. The early ones are short, because their games
# are soon outdated.
case $1 in
2013) rounds=("40000 1 4" "45000 2 5" "55000 3 6" "4000 4 16" "60000 5 3" "70000 6 3" "200 7 6") ;;
2016) rounds=("30000 1 2" "45000 2 3" "70000 3 3" "110000 4 3") ;;
2018) rounds=("20000 1 2" "30000 2 3" "40000 3 3") ;;
2024) rounds=("1500 1 3" "4000 2 3" "10000 2 4" "24000 2 5") ;;
2021) rounds=("30000 1 2" "45000 2 3") ;;
2015) rounds=("12000 1 2") ;;
2023) rounds=("800 1 3" "3000 2 4" "6000 2 4") ;;
*) rounds=("3000 1 4" "9000 2 5") ;;
esac
for index in "${!rounds[@]}"; do
    read -r games window epochs <<<"${rounds[index]}"
    weights=$(leiserchess tune --seed 1 --rules "$1" --out "$2" --from "${3:-$1}" --nodes 700 \
        --rounds $((index + 1)) --games "$games" --window "$window" --epochs "$epochs")
done
echo "$weights"
