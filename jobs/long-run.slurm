#!/usr/bin/env bash
# One game that outlasts the time limit. Five minutes before it, gol writes gol-JOB.checkpoint and the job requeues
# itself. The report goes to gol-JOB.report. --checkpoint, --resume and --output name other files.
# Usage: sbatch --nodes=N --ntasks-per-node=RANKS --cpus-per-task=THREADS jobs/long-run.slurm [GOL_OPTION]... [FILE]
#   GOL_REQUEUES  how often the job may start again (100)
#SBATCH --job-name=gol
#SBATCH --nodes=2
#SBATCH --cpus-per-task=2
#SBATCH --time=4:00:00
#SBATCH --signal=USR1@300
#SBATCH --requeue
#SBATCH --output=gol-%j.log
#SBATCH --open-mode=append
set -euo pipefail
(($# > 0)) || set -- --random 8192x4096 --format summary --timing

readonly stopped_early=75
requeues=${GOL_REQUEUES:-100}
if [[ ! $requeues =~ ^(0|[1-9][0-9]{0,8})$ ]]; then
    echo "long-run: GOL_REQUEUES is '$requeues', which is not a whole number" >&2
    exit 2
fi

# The program is $GOL, or else the one in this checkout, on the PATH, or installed with this script.
here=$(dirname "$(squeue --noheader --jobs="$SLURM_JOB_ID" --format=%o | sed -n '1{s/[.]slurm .*//;p}')")
gol=${GOL:-$(PATH=$here/../build:$PATH:$here/../../../bin command -v gol || echo gol)}
if [[ $("$gol" --version) == *"Open MPI"* ]]; then
    export SLURM_MPI_TYPE=${SLURM_MPI_TYPE:-pmix}
fi

# A requeued job keeps its number, so the same command finds the checkpoint and resumes.
checkpoint=(--checkpoint "gol-$SLURM_JOB_ID.checkpoint")
for argument in "$@"; do
    case $argument in
    --) break ;;
    --resume | --resume=*) checkpoint=() ;;
    esac
done

# Slurm signals the ranks that srun started, not this script. Killing them at the first exit would hide status 75.
export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1}
status=0
srun --cpus-per-task="$OMP_NUM_THREADS" --input=0 --kill-on-bad-exit=0 --wait=60 \
    "$gol" --output "gol-$SLURM_JOB_ID.report" "${checkpoint[@]}" "$@" || status=$?

# gol also stops early when the job is cancelled, and requeueing would bring that job back.
if ((status != stopped_early)) || [[ $(squeue --noheader --jobs="$SLURM_JOB_ID" --format=%T) != *RUNNING* ]]; then
    exit "$status"
fi
if ((${SLURM_RESTART_COUNT:-0} >= requeues)); then
    echo "long-run: the game is unfinished, but GOL_REQUEUES allows no more than $requeues requeues" >&2
    exit "$status"
fi
echo "long-run: requeueing job $SLURM_JOB_ID" >&2
scontrol requeue "$SLURM_JOB_ID"
