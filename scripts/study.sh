#!/usr/bin/env bash
# Takes the samples of results/locality/plan.md into a folder. The same command goes on where it was
# stopped. `leiserchess` must be on the PATH, and for `pilot` and `6-questions`, `chess-sweep` too.
set -euo pipefail

all=(pilot 1-thesis 2-claims 3-steps 4-advice 5-real 6-questions 7-games 8-long plots)
if (($# == 0)); then
    echo "usage: $0 FOLDER [PART...], where the parts are: ${all[*]}" >&2
    exit 2
fi
folder=$1
shift
machines=$(dirname "$0")/../results/locality/machines
# Endgame tables in the cache would make the results depend on the machine.
export LEISERCHESS_CACHE=off

sweep() {
    local name=$1
    shift
    leiserchess sweep --out "$out/$name" "$@"
}

classic=(--profile classic --depth 6)
strong=(--profile strong --depth 9)
thesis=(--preset thesis-cilk --repeats 1)
twelve=(--simulate 12 --workers 12)
four=GK/GB,GK/WB,WK/GB,WK/WB

# Its positions are not the corpus, so the study reuses no sample that its plan has seen.
pilot() {
    local count profile cores few=(--positions "$out/10.tsv") some=(--positions "$out/30.tsv")
    for count in 10 30; do
        leiserchess positions --count "$count" --seed 2 --name pilot --history >"$out/$count.tsv"
    done
    sweep start "${thesis[@]}" --seed 2 --depth 9 --workers 1,4,12,24 --tables GK/GB
    sweep claims "${thesis[@]}" "${some[@]}" --depth 6 --workers 12,24 --tables GK/GB,WK/GB,WK/WB,PK/PB
    sweep deeper "${thesis[@]}" "${few[@]}" --depth 7,8 --workers 12 --tables GK/GB,WK/GB
    for profile in classic:6 strong:9; do
        for cores in 12:30 64:30 256:10; do
            sweep "advice-${profile%:*}-${cores%:*}" --profile "${profile%:*}" --depth "${profile#*:}" \
                --positions "$out/${cores#*:}.tsv" --simulate "${cores%:*}" --workers "${cores%:*}" \
                --machine "$machines/chiplets.toml" --tables WK/GB,WK/CB,CK/CB --repeats 1
        done
    done
    chess-sweep "$out/chess" positions=corpus:30 seed=2 depth=6 repeats=1 simulate=12 workers=12 \
        machine=x5650 tables=GK/GB,WK/GB,WK/WB
}

thesis() {
    sweep start --preset thesis-cilk
    # Added after the plan, as the grid's six seeds hinted at a gain here.
    sweep new-seeds --preset thesis-cilk --depth 10 --workers 12 --tables $four --seed 3 --repeats 20
}

claims() {
    local depth seed deeper=("${thesis[@]}" --workers "1,12" --tables "GK/GB,WK/GB,WK/WB")
    # The first 300 positions straddled the margin at each worker count, so the plan asks for 1,200.
    # A precision that they can't reach lets a sweep of the 300 go on in its folder.
    sweep depth-6 "${thesis[@]}" --positions corpus:1200 --depth 6 --workers 1,4,12,24 --precision 1%
    sweep depth-7 "${deeper[@]}" --positions corpus:150 --depth 7
    sweep depth-8 "${deeper[@]}" --positions corpus:100 --depth 8
    for depth in 9 10; do
        for seed in 1 2 3 4 5 6; do
            leiserchess search --profile classic --work-span --depth "$depth" --seed "$seed" --json \
                --set split_depth=1 --set split_pv=0 --set split_quiescence=1 --set quiescence_tables=1
        done
    done >"$out/work-span.jsonl"
}

steps() {
    local killers=("${twelve[@]}" --pin off --tables "GK/GB,WK/GB")
    local grid=("${killers[@]}" "${classic[@]}" --positions corpus:300)
    local course=(--set split_killer=1 --set quiescence_tables=1) estimate
    sweep 0-thesis "${thesis[@]}" "${grid[@]}"
    sweep 1-scheduler "${thesis[@]}" "${grid[@]}" --scheduler steal
    sweep 2-splitting "${grid[@]}" --machine x5650 "${course[@]}"
    sweep 3-killer-writer "${grid[@]}" --machine x5650 --set quiescence_tables=1
    sweep 4-quiescence "${grid[@]}" --machine x5650
    sweep 5-node "${grid[@]}" --machine "$machines/our-node.toml"
    sweep 6-coherence "${grid[@]}"
    sweep 0-padded "${thesis[@]}" "${grid[@]}" --set killer_layout=padded
    sweep 5-padded "${grid[@]}" --machine "$machines/our-node.toml" --set killer_layout=padded
    sweep 0-halving "${thesis[@]}" "${grid[@]}" --set split_halving=1
    for estimate in {half,double}-{latency,node} half-node-double-latency; do
        sweep "0-$estimate" "${thesis[@]}" "${grid[@]}" --machine "$machines/$estimate.toml"
    done
    sweep 0-worst-depth-8 "${thesis[@]}" "${killers[@]}" --positions corpus:100 --depth 8 \
        --machine "$machines/half-node-double-latency.toml"
}

# One cell of the table of advice. Two cores, and those of two sockets, are spread out.
cell() {
    local name=$1 cores=$2 machine=$3 placement=compact
    shift 3
    if [[ $machine == two-sockets ]] || ((cores == 2)); then placement=spread; fi
    sweep "$name-$cores-$machine" --simulate "$cores" --workers "$cores" \
        --machine "$machines/$machine.toml" --set placement=$placement "$@"
}

advice() {
    local cores machine both history
    for cores in 2 12 64 256; do
        for machine in one-socket two-sockets chiplets; do
            both=GK/CB,CK/CB,WK/CB,WK/GB,WK/WB history=WK/GB,WK/CB,WK/WB
            # There, C is the same thing as G or as W.
            if [[ $machine == one-socket ]] || ((cores == 2)); then both=$four history=WK/GB,WK/WB; fi
            cell classic "$cores" $machine "${classic[@]}" --positions corpus:150 --tables $both
            cell strong "$cores" $machine "${strong[@]}" --positions corpus:100 --tables $history
        done
        cell classic-warm "$cores" chiplets "${classic[@]}" --positions corpus:150 --tables $both --warm 1
        cell strong-warm "$cores" chiplets "${strong[@]}" --positions corpus:100 --tables $history --warm 1
        cell strong-killers "$cores" chiplets --profile strong --depth 8 --positions corpus:650 \
            --tables GK/GB,CK/GB,WK/GB
    done
    close_calls
    # Added after the plan, as the default chooses CB on this machine too.
    sweep classic-12-x5650 "${classic[@]}" "${twelve[@]}" --machine x5650 --positions corpus:400 \
        --tables WK/GB,WK/CB,WK/WB
}

# The cells that didn't tell their two best choices apart, and didn't yet know them to 3%.
close_calls() {
    local close_classic=("${classic[@]}" --positions corpus:400 --precision 3%) cores
    local close_strong=("${strong[@]}" --positions corpus:1000 --precision 3%)
    for cores in 2 12; do cell close-classic $cores one-socket "${close_classic[@]}" --tables WK/GB,WK/WB; done
    for cores in 12 64; do
        cell close-classic $cores two-sockets "${close_classic[@]}" --tables WK/CB,WK/WB
    done
    for cores in 64 256; do
        cell close-classic $cores chiplets "${close_classic[@]}" --tables CK/CB,WK/CB
        cell close-classic-warm $cores chiplets "${close_classic[@]}" --tables CK/CB,WK/CB --warm 1
    done
    cell close-strong 2 chiplets "${close_strong[@]}" --tables WK/GB,WK/WB
    cell close-strong-warm 2 chiplets "${close_strong[@]}" --tables WK/GB,WK/WB --warm 1
    cell close-strong 12 two-sockets "${close_strong[@]}" --tables WK/GB,WK/CB
    cell close-strong-warm 12 chiplets "${close_strong[@]}" --tables WK/GB,WK/CB --warm 1
}

# On real threads, and then on the model of this machine.
real_and_predicted() {
    local name=$1
    shift
    sweep "$name" "$@"
    sweep "$name-predicted" "$@" --simulate "$cores" --machine "$out/this-machine.toml"
}

real() {
    local cores=${CORES:-$(nproc)} grid=(--positions corpus:400 --depth 7 --pin "on,off")
    [[ -e $out/this-machine.toml ]] || leiserchess calibrate --out "$out/this-machine.toml"
    real_and_predicted nine "${grid[@]}" --workers "1,$cores" --tables all
    real_and_predicted crowded "${grid[@]}" --workers "$((2 * cores)),$((cores > 2 ? 4 * cores : 24))" \
        --tables WK/WB,WK/PB,PK/WB,PK/PB
    sweep start --preset thesis --tables GK/GB,WK/GB,WK/WB,PK/PB
    sweep locks "${grid[@]}" --workers "$((2 * cores))" --tables LWK/LWB,LPK/LPB --set split_speculation=0
    sweep determinism --positions corpus:400 --vary scheduler=steal,deterministic --depth 7 \
        --workers "$cores" --tables GK/GB,WK/GB,WK/WB
    printf '<!-- report: %s -->\n\n' 'predicted-scaling nine nine-predicted' \
        'predicted-effects nine nine-predicted crowded crowded-predicted' >"$out/model.md"
    leiserchess report --fill "$out/model.md"
    cat "$out/model.md"
}

questions() {
    local hint=(--profile strong --depth 10 --simulate 4 --workers 24 --positions corpus:700 --precision 3%)
    local cached=("${twelve[@]}" --machine x5650) tables machine
    for tables in plain:WK/WB,PK/PB locked:LWK/LWB,LPK/LPB; do
        sweep "crowded-${tables%:*}" "${classic[@]}" --simulate 12 --machine x5650 --workers 24 \
            --positions corpus:400 --pin on,off --vary split_speculation=1,0 --tables "${tables#*:}"
    done
    sweep hint "${hint[@]}" --tables WK/WB,WK/PB --set split_speculation=0 --set split_restart=0
    sweep hint-defaults "${hint[@]}" --tables WK/WB,WK/PB
    sweep phases-classic "${classic[@]}" "${cached[@]}" --positions corpus:900 --tables $four
    sweep phases-strong "${strong[@]}" "${cached[@]}" --positions corpus:1200 --tables $four
    for machine in flat x5650; do
        chess-sweep "$out/chess-$machine" positions=corpus:300 depth=6 repeats=1 simulate=12 \
            workers=12 machine=$machine tables=$four
    done
    local both=(--vary "scheduler=steal,deterministic" --tables WK/GB)
    sweep determinism-classic "${classic[@]}" "${cached[@]}" "${both[@]}" --positions corpus:400
    sweep determinism-strong "${strong[@]}" "${cached[@]}" "${both[@]}" --positions corpus:650
}

games() {
    local rival
    for rival in history:WK/WB killers:GK/GB; do
        leiserchess match --engine name=WK/GB --engine name="${rival#*:}" tables="${rival#*:}" \
            "${twelve[@]}" --tc 100ms+1ms --set move_overhead=0 --hash 4 --resign score=600 \
            --games 1200 --concurrency "$(nproc)" --pgn "$out/${rival%:*}.pgn" | tee "$out/${rival%:*}.txt"
    done
}

# Added after the plan: searches that can keep many cores busy, with the merged history.
long() {
    local machine all=(--hash auto --tables "WK/GB,WK/CB,WK/WB,WK/MB") three=WK/GB,WK/WB,WK/MB
    local two=(--workers 2 --pin off --tables "GK/GB,$three") others=(--machine xeon8375c "${twelve[@]}")
    sweep classic-x5650 "${all[@]}" "${twelve[@]}" --machine x5650 --size 1M --positions corpus:150
    sweep strong-x5650 "${twelve[@]}" --machine x5650 --size 300k --positions corpus:120 --profile strong \
        --hash auto --tables GK/GB,WK/CB,$three
    for machine in xeon8375c epyc7r13; do
        local large=("${all[@]}" --machine "$machine" --simulate 64 --workers 64 --positions corpus:40)
        sweep "classic-$machine" "${large[@]}" --size 10M
        sweep "strong-$machine" "${large[@]}" --size 1M --profile strong
    done
    sweep classic-longer --machine xeon8375c --simulate 64 --workers 1,64 --positions corpus:80 --size 30M \
        --hash auto --tables WK/WB,WK/MB
    sweep classic-schedulers "${others[@]}" --size 200k --positions corpus:40 --tables $three \
        --vary scheduler=lazy-smp,cilk
    sweep strong-lazy-smp "${others[@]}" --size 200k --positions corpus:40 --tables $three \
        --scheduler lazy-smp --profile strong
    sweep classic-real "${two[@]}" --depth 8 --positions corpus:120
    sweep strong-real "${two[@]}" --depth 12 --positions corpus:300 --profile strong
}

# Draws the plots that the pages show, from the samples of parts 1 and 6.
plots() {
    local report depth plot
    report=$(mktemp -d)
    leiserchess report "$folder"/6-questions/phases-{classic,strong} --out "$report/phases" >/dev/null
    mv "$report/phases/effects.svg" "$out"
    leiserchess report "$folder/1-thesis/start" --out "$report/thesis" >/dev/null
    for depth in 9 10; do
        for plot in {nodes,speed-up}{,-oversubscribed,-runs} node-rate; do
            mv "$report/thesis/depth-$depth-"*"-x5650-$plot.svg" "$out/depth-$depth-$plot.svg"
        done
    done
    rm -r "$report"
}

(($# > 0)) || set -- "${all[@]}"
for part in "$@"; do
    if [[ " ${all[*]} " != *" $part "* ]]; then
        echo "error: there is no part \`$part\`; there are ${all[*]}" >&2
        exit 2
    fi
    out=$folder/$part
    mkdir -p "$out"
    "${part#?-}"
done
