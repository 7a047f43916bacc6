#!/bin/sh
# One shard of a sweep for each task of a Slurm job array. Its arguments are those of
# `terrarium sweep`, and --out must be on a file system that the nodes share:
#
#   sbatch examples/slurm/sweep.sbatch meadow --vary species.fox.count=0..10 --seeds 8 --ticks 3000 --out foxes
#   terrarium merge foxes
#
# For another number of shards, give sbatch --array=1-N, or count from 0 as in --array=0-3. Task
# numbers must stay below the cluster's MaxArraySize. To repeat only some of N shards, give it
# --array=2,5 --export=ALL,SHARDS=N. Set TERRARIUM if the program is not on the nodes' PATH.
#
#SBATCH --job-name=terrarium
#SBATCH --array=1-8
#SBATCH --cpus-per-task=1
#SBATCH --time=01:00:00
#SBATCH --output=terrarium-%A-%a.log
# A task that is stopped keeps its finished runs, so it is safe to start again.
#SBATCH --requeue
set -eu

# Task 0 does the last shard, so that every other task has its shard's number, which `merge` names.
shards=${SHARDS:-$((SLURM_ARRAY_TASK_MAX + (${SLURM_ARRAY_TASK_MIN:-1} == 0)))}
shard=$((SLURM_ARRAY_TASK_ID == 0 ? shards : SLURM_ARRAY_TASK_ID))

exec "${TERRARIUM:-terrarium}" sweep "$@" \
    --shard "$shard/$shards" \
    --threads "${SLURM_CPUS_PER_TASK:-1}"
