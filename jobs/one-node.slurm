#!/usr/bin/env bash
# One process with a thread for each CPU. The report goes to gol-JOB.report, unless --output is given.
# Usage: sbatch --cpus-per-task=THREADS jobs/one-node.slurm [GOL_OPTION]... [FILE]...
#SBATCH --job-name=gol
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=2
#SBATCH --time=0:30:00
#SBATCH --output=gol-%j.log
set -euo pipefail
(($# > 0)) || set -- --random 4096x4096 --format summary --timing

# The program is $GOL, or else the one in this checkout, on the PATH, or installed with this script.
here=$(scontrol show job "$SLURM_JOB_ID" | sed -n '/^ *Command=/{s///;s/[.]slurm .*//;s|/[^/]*$||;p;q}') || true
gol=${GOL:-$(PATH=$here/../build:$PATH:$here/../../../bin command -v gol || echo gol)}

# A job inherits the launcher's variables of the shell that submitted it.
export GOL_MPI=0
export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1}
exec "$gol" --output "gol-$SLURM_JOB_ID.report" "$@"
