#!/bin/bash
# Runs a sweep as a Slurm job array, one shard a task. See docs/cluster.md.
#
#   sbatch --array=1-12 scripts/sweep.sbatch OUT [SWEEP OPTIONS...]
#   leiserchess report OUT/shard-* --out OUT/report
#
# LEISERCHESS names the program, if it is not on the PATH. SHARDS is the number of shards, which
# is needed only to submit some of the tasks again.
#
# --mem=0 asks for all the node's memory, which --exclusive alone does not grant.
#
#SBATCH --job-name=leiserchess-sweep
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --exclusive
#SBATCH --mem=0
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output=leiserchess-sweep-%A-%a.log
set -euo pipefail

fail() {
    echo "sweep.sbatch: $1" >&2
    exit 2
}

if [[ $# -lt 1 || $1 == -* || -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
    fail "usage: sbatch --array=1-N sweep.sbatch OUT [SWEEP OPTIONS...]"
fi
if [[ -z ${SHARDS:-} && "${SLURM_ARRAY_TASK_MIN:?}-$SLURM_ARRAY_TASK_MAX" != "1-$SLURM_ARRAY_TASK_COUNT" ]]; then
    fail "the array must be 1-N, unless SHARDS gives the number of shards"
fi

out=$1
shift
exec "${LEISERCHESS:-leiserchess}" sweep "$@" \
    --shard "$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}" \
    --out "$out/shard-$SLURM_ARRAY_TASK_ID"
