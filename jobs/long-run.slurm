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
here=$(scontrol show job "$SLURM_JOB_ID" | sed -n '/^ *Command=/{s///;s/[.]slurm .*//;s|/[^/]*$||;p;q}') || true
gol=${GOL:-$(PATH=$here/../build:$PATH:$here/../../../bin command -v gol || echo gol)}
if [[ $(GOL_MPI=0 "$gol" --version) == *"Open MPI"* ]]; then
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

((status == stopped_early)) || exit "$status"

give_up() {
    echo "long-run: the game is unfinished, but $1; go on with --resume" >&2
    exit "$stopped_early"
}
((${SLURM_RESTART_COUNT:-0} < requeues)) || give_up "GOL_REQUEUES allows no more than $requeues requeues"

# The number of an array's last task also stands for the whole array.
job=$SLURM_JOB_ID
if [[ ${SLURM_ARRAY_JOB_ID:-} == "$job" ]]; then
    job+=_$SLURM_ARRAY_TASK_ID
fi

# gol also stops early when the job is cancelled, and requeueing would bring that job back, so the state must be known.
# squeue's answer obeys the user's SQUEUE_ filters, and scontrol's has none. A busy controller gets two minutes.
for pause in 0 1 2 4 8 15 30 60; do
    sleep "$pause"
    record=$(scontrol show job "$job") || continue
    state=$(sed -n 's/^ *JobState=\([A-Z_]*\).*/\1/p' <<<"$record")
    case $state in
    RUNNING)
        ! grep -q '^ *Requeue=0' <<<"$record" || give_up "job $job may not be requeued"
        echo "long-run: requeueing job $job" >&2
        scontrol requeue "$job" && exit
        ;;
    '' | SIGNALING | SUSPENDED | STOPPED | RESIZING) ;;
    *) give_up "job $job is $state, so this script does not requeue it" ;;
    esac
done
give_up "Slurm could not be brought to requeue job $job"
