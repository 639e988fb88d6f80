#!/usr/bin/env bash
# Takes the samples of docs/performance.md into a folder, and draws its plots. If it is stopped, the
# same command continues. `leiserchess` must be on the PATH. The part `peers` also needs the engines
# team2013 and staff2013.
set -euo pipefail

all=(peers two-cores many-cores twelve-cores splitting plots)
if (($# == 0)); then
    echo "usage: $0 FOLDER [PART...], where the parts are: ${all[*]}" >&2
    exit 2
fi
folder=$1
shift
mkdir -p "$folder"

sweep() {
    local name=$1
    shift
    leiserchess sweep --out "$folder/$name" "$@"
}

classic=(--profile classic --depth 7)
strong=(--profile strong --depth 10)
shared=(--tables WK/GB)
twelve=("${shared[@]}" --simulate 12 --positions corpus:300)
xeon=(--machine xeon8375c --simulate 64)

# For each profile.
both() {
    local name=$1
    shift
    sweep "$name-classic" "${classic[@]}" "$@"
    sweep "$name-strong" "${strong[@]}" "$@"
}

# Draws one kind of plot of a sweep, as plots/NAME-KIND.svg.
plot() {
    local name=$1 kind=$2 report
    report=$(mktemp -d)
    leiserchess report "$folder/$name" --out "$report" >/dev/null
    mkdir -p "$folder/plots"
    mv "$report"/*-"$kind".svg "$folder/plots/$name-$kind.svg"
    rm -r "$report"
}

(($# > 0)) || set -- "${all[@]}"
for part in "$@"; do
    case $part in
    peers)
        ours=("${shared[@]}" --engine name=leiserchess --engine name=team2013 cmd=team2013)
        sweep peers-6 --depth 6 "${ours[@]}" --engine name=staff2013 cmd=staff2013
        sweep peers-7 --depth 7 "${ours[@]}" --engine name=portable simd=0
        ;;
    two-cores)
        real=(--workers "1,2" --tables auto --pin off)
        sweep two-cores-classic "${real[@]}" --profile classic --depth 8 --positions corpus:200
        sweep two-cores-strong "${real[@]}" --profile strong --depth 12 --positions corpus:500
        ;;
    many-cores)
        # The default tables were chosen on the corpus, so these are other positions.
        leiserchess positions --count 80 --seed 32 --history >"$folder/positions.tsv"
        sweep xeon-classic "${xeon[@]}" --workers 1,64 --tables auto --size 30M \
            --positions "$folder/positions.tsv" --repeats 1
        sweep xeon-strong "${xeon[@]}" --workers 1,4,16,64 --tables auto --size 3M \
            --positions corpus:24 --profile strong
        ;;
    twelve-cores)
        both twelve-cores "${twelve[@]}" --workers 1,12 --vary scheduler=steal,deterministic,lazy-smp
        ;;
    splitting)
        both speculation "${twelve[@]}" --workers 12 --vary split_speculation=1,0
        both restart "${twelve[@]}" --workers 12 --vary split_restart=1,0
        sweep split_depth "${shared[@]}" --simulate 12 --workers 12 --vary split_depth=2,3 --precision 3%
        for levels in split_hold=1,0 split_pv=1,0 split_siblings=1,2 split_helpers=1024,4; do
            sweep "${levels%=*}" "${classic[@]}" "${shared[@]}" --simulate 12 --workers 12 \
                --vary "$levels"
        done
        ;;
    plots)
        plot xeon-strong speed-up
        plot xeon-strong losses
        ;;
    *)
        echo "error: there is no part \`$part\`; there are ${all[*]}" >&2
        exit 2
        ;;
    esac
done
