#!/usr/bin/env bash
# The extended game for each seed and virus count. A task's index in the array is its seed, and it plays every count.
# Each game leaves viruses-COUNT-seed-SEED.csv and .json; scripts/plot draws the CSV files' mean for each count.
# Usage: sbatch --array=FIRST_SEED-LAST_SEED jobs/sweep.slurm [GOL_OPTION]... [FILE]
#   GOL_VIRUSES  the virus counts (0 100 300)
#   GOL_FOLDER   where the files go (sweep-JOB)
#SBATCH --job-name=gol-sweep
#SBATCH --array=1-10
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=1
#SBATCH --time=0:30:00
#SBATCH --output=sweep-%A-%a.log
set -euo pipefail
(($# > 0)) || set -- --random 256x256 --edges wrap --generations 1000 --every 10

refuse() {
    echo "sweep: $1" >&2
    exit 2
}

counts=${GOL_VIRUSES:-0 100 300}
[[ $counts =~ ^[0-9\ ]+$ && $counts == *[0-9]* ]] || refuse "GOL_VIRUSES is '$counts': use numbers and spaces"
for argument in "$@"; do
    case ${argument%%=*} in
    --) break ;;
    --seed | --games | --viruses | --stats | --output | -o*) refuse "leave out $argument, which the sweep decides" ;;
    esac
done

# The program is $GOL, or else the one in this checkout, on the PATH, or installed with this script.
here=$(scontrol show job "$SLURM_JOB_ID" | sed -n '/^ *Command=/{s///;s/[.]slurm .*//;s|/[^/]*$||;p;q}') || true
gol=${GOL:-$(PATH=$here/../build:$PATH:$here/../../../bin command -v gol || echo gol)}

folder=${GOL_FOLDER:-sweep-$SLURM_ARRAY_JOB_ID}
mkdir -p -- "$folder"
# A job inherits the launcher's variables of the shell that submitted it.
export GOL_MPI=0
export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1}
for viruses in $counts; do
    name=$folder/viruses-$viruses-seed-$SLURM_ARRAY_TASK_ID
    # Without the cycle check, games with no viruses run as long as the others.
    "$gol" --rule extended --no-cycle-check --seed "$SLURM_ARRAY_TASK_ID" --viruses "$viruses" \
        --stats="$name.csv" --format json --output="$name.json" "$@"
done
