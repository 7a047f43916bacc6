#!/bin/sh
# One shard of a sweep for each task of a Slurm job array. Its arguments are those of
# `terrarium sweep`, and --out must be on a file system that the nodes share:
#
#   sbatch examples/slurm/sweep.sbatch meadow --vary species.fox.count=0..10 --seeds 8 --ticks 3000 --out foxes
#   terrarium merge foxes
#
# For another number of shards, give sbatch --array=1-N. To repeat only some of N shards, give it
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

exec "${TERRARIUM:-terrarium}" sweep "$@" \
    --shard "$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_MAX}" \
    --threads "${SLURM_CPUS_PER_TASK:-1}"
