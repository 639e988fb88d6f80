#!/usr/bin/env bash
# Plays the matches of results/strength into a folder. The same command goes on where it was stopped.
# `leiserchess` and the other engines must be on the PATH, by the names used below.
set -euo pipefail

all=(release2013 release2013-long release2016 release2018 staff2012 staff2014 staff2015 staff2017 team2021
    team2023 team2024 champion2016 team2013 staff2018 classic two-threads two-threads-team2013 control
    cores twelve-cores sixty-four-cores)
if (($# == 0)); then
    echo "usage: $0 FOLDER [MATCH...], where the matches are: ${all[*]}" >&2
    exit 2
fi
folder=$1
shift
mkdir -p "$folder"

play() {
    local name=$1
    shift
    leiserchess match --pgn "$folder/$name.pgn" "$@" | tee "$folder/$name.txt"
}

ours=(--engine name=strong)
two=(--engine name=two-threads workers=2)
classic=(--engine name=classic profile=classic)
champion=(--engine name=champion2016 cmd=champion2016 hash=16 restart=off)
release=(--engine name=6ea885b cmd=leiserchess-6ea885b)
standard=(--tc 4+0.04 --games 200 --concurrency 2)
simulated=(--set move_overhead=0 --hash 4 --resign score=600 movecount=3 --concurrency 2)
# Endgame tables in the cache would make the results depend on the machine.
export LEISERCHESS_CACHE=off

(($# > 0)) || set -- "${all[@]}"
for name in "$@"; do
    case $name in
    release2013)
        play "$name" "${ours[@]}" tc=0.5+0.005 "${release[@]}" tc=4+0.04 --games 100 --concurrency 2
        ;;
    release2013-long)
        play "$name" "${ours[@]}" tc=7.5+0.075 "${release[@]}" tc=30+0.3 --games 20 --concurrency 2
        ;;
    release2016 | release2018)
        play "$name" --rules "${name: -4}" "${ours[@]}" tc=1+0.01 "${release[@]}" tc=4+0.04 \
            --games 60 --concurrency 2
        ;;
    staff201[2457] | team202[134])
        play "$name" --rules "${name: -4}" "${ours[@]}" tc=0.4+0.004 \
            --engine name="$name" cmd="$name" hash=16 tc=8+0.08 --games 20 --concurrency 2
        ;;
    champion2016)
        play "$name" --rules 2016 "${ours[@]}" "${champion[@]}" "${standard[@]}"
        ;;
    team2013 | staff2018)
        play "$name" --rules "${name: -4}" "${ours[@]}" --engine name="$name" cmd="$name" \
            "${standard[@]}"
        ;;
    classic)
        play "$name" "${ours[@]}" "${classic[@]}" "${standard[@]}"
        ;;
    two-threads)
        play "$name" --rules 2016 "${two[@]}" --engine name=one-thread --tc 0.5+0.005 --games 400
        ;;
    two-threads-team2013)
        play "$name" "${two[@]}" --engine name=team2013 cmd=team2013 --tc 4+0.04 --games 20
        ;;
    control)
        play "$name" --rules 2016 "${classic[@]}" "${champion[@]}" --tc 4+0.04 --games 40 \
            --concurrency 2
        ;;
    cores)
        engines=(--engine "name=1 core" simulate=1 tc=100ms+1ms)
        for n in 2 4 12; do
            engines+=(--engine "name=$n cores" simulate="$n" workers="$n" tc=100ms+1ms)
            engines+=(--engine "name=$n times the time" simulate=1 tc="${n}00ms+${n}ms")
        done
        play "$name" "${engines[@]}" "${simulated[@]}" --games 60 >/dev/null
        leiserchess rate "$folder/$name.pgn" --anchor "1 core" | tee "$folder/$name.txt"
        ;;
    twelve-cores)
        play "$name" --set machine=xeon8375c "${simulated[@]}" --games 60 \
            --engine "name=12 cores" simulate=12 workers=12 tc=0.15+0.0015 \
            --engine "name=8 times the time" simulate=1 tc=1.2+0.012
        ;;
    sixty-four-cores)
        play "$name" --set machine=xeon8375c "${simulated[@]}" --games 40 \
            --engine "name=64 cores" simulate=64 workers=64 tc=0.3+0.003 \
            --engine "name=8 times the time" simulate=1 tc=2.4+0.024
        ;;
    *)
        echo "error: there is no match \`$name\`; there are ${all[*]}" >&2
        exit 2
        ;;
    esac
done
