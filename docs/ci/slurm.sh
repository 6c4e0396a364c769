#!/bin/sh
# Renders scene.yaml in eight shards. Submit it with sbatch from a folder that
# all nodes share. A task that is requeued goes on from the frames it has written.
#SBATCH --job-name=tumble
#SBATCH --array=1-8
#SBATCH --cpus-per-task=4
#SBATCH --mem=1G
#SBATCH --requeue

exec tumble render scene.yaml -o frames/ --resume \
	--shard "$SLURM_ARRAY_TASK_ID/8" --jobs "$SLURM_CPUS_PER_TASK"
