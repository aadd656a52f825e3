#!/usr/bin/env bash
# Ranks on several nodes, each with threads. The report goes to gol-JOB.report, unless --output is given.
# Usage: sbatch --nodes=N --ntasks-per-node=RANKS --cpus-per-task=THREADS jobs/many-nodes.slurm \
#            [GOL_OPTION]... [FILE]...
#SBATCH --job-name=gol
#SBATCH --nodes=2
#SBATCH --cpus-per-task=2
#SBATCH --time=0:30:00
#SBATCH --output=gol-%j.log
set -euo pipefail
(($# > 0)) || set -- --random 8192x4096 --format summary --timing

# The program is $GOL, or else the one in this checkout, on the PATH, or installed with this script.
here=$(scontrol show job "$SLURM_JOB_ID" | sed -n '/^ *Command=/{s///;s/[.]slurm .*//;s|/[^/]*$||;p;q}') || true
gol=${GOL:-$(PATH=$here/../build:$PATH:$here/../../../bin command -v gol || echo gol)}
if [[ $(GOL_MPI=0 "$gol" --version) == *"Open MPI"* ]]; then
    export SLURM_MPI_TYPE=${SLURM_MPI_TYPE:-pmix}
fi

# Not every release of srun inherits --cpus-per-task. Only rank 0 reads standard input.
export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1}
exec srun --cpus-per-task="$OMP_NUM_THREADS" --input=0 "$gol" --output "gol-$SLURM_JOB_ID.report" "$@"
