#!/usr/bin/env bash
# One shard of a match or round robin for each task of a Slurm job array:
#
#     sbatch --wait --array=1-8 slurm-array.sh shards match engine minimax --games 10000
#     outflank merge shards/* --out results
#
# The first argument is a folder that every node can reach; the rest is the outflank command.
# A task that was cut off resumes when it is submitted again. To resubmit only some tasks,
# export SHARDS as the size of the whole array.
#
#SBATCH --job-name=outflank
#SBATCH --cpus-per-task=1
#SBATCH --requeue
set -euo pipefail

shard=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=1-N}
folder=${1:?give a folder, then the outflank command}
shift
exec "${OUTFLANK:-outflank}" "$@" --shard "$shard/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}" \
    --jobs "${SLURM_CPUS_PER_TASK:-1}" --out "$folder/$shard"
