#!/usr/bin/env bash
# Strong and weak scaling of a soup on 1, 2, 4, ... and all of the job's ranks, as scaling-JOB/scaling.csv.
# Usage: sbatch --nodes=N --ntasks-per-node=RANKS --cpus-per-task=THREADS jobs/scaling.slurm [GOL_OPTION]...
#   GOL_GRID    ROWSxCOLS: the whole grid for strong scaling, and each rank's part for weak scaling (16384x16384)
#   GOL_FOLDER  where the files go (scaling-JOB)
#SBATCH --job-name=gol-scaling
#SBATCH --nodes=2
#SBATCH --cpus-per-task=2
#SBATCH --exclusive
#SBATCH --time=0:30:00
#SBATCH --output=scaling-%j.log
set -euo pipefail

fail() {
    echo "scaling: $2" >&2
    exit "$1"
}

grid=${GOL_GRID:-16384x16384}
[[ $grid =~ ^([1-9][0-9]{0,9})x([1-9][0-9]{0,9})$ ]] || fail 2 "GOL_GRID is '$grid': use ROWSxCOLS, such as 4096x4096"
rows=${BASH_REMATCH[1]}
cols=${BASH_REMATCH[2]}
for argument in "$@"; do
    case ${argument%%=*} in
    --random | --output | -o*) fail 2 "leave out $argument, which the study decides" ;;
    esac
done

# The program is $GOL, or else the one in this checkout, on the PATH, or installed with this script.
here=$(scontrol show job "$SLURM_JOB_ID" | sed -n '/^ *Command=/{s///;s/[.]slurm .*//;s|/[^/]*$||;p;q}') || true
gol=${GOL:-$(PATH=$here/../build:$PATH:$here/../../../bin command -v gol || echo gol)}
if [[ $(GOL_MPI=0 "$gol" --version) == *"Open MPI"* ]]; then
    export SLURM_MPI_TYPE=${SLURM_MPI_TYPE:-pmix}
fi

export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1}
all_ranks=${SLURM_NTASKS:-$SLURM_JOB_NUM_NODES}
per_node=$(((all_ranks + SLURM_JOB_NUM_NODES - 1) / SLURM_JOB_NUM_NODES))
rank_counts=()
for ((ranks = 1; ranks < all_ranks; ranks *= 2)); do
    rank_counts+=("$ranks")
done
rank_counts+=("$all_ranks")

folder=$(realpath -m -- "${GOL_FOLDER:-scaling-$SLURM_JOB_ID}")
mkdir -p "$folder"
echo scaling,nodes,ranks,threads,rows,cols,billion_updates_per_second,efficiency >"$folder/scaling.csv"

# measure KIND RANKS ROWS [GOL_OPTION]...: adds a line to the table. Efficiency is the rate a rank over one rank's.
measure() {
    local kind=$1 ranks=$2 rows=$3 name=$folder/$1-$2 nodes=$((($2 + per_node - 1) / per_node)) rate efficiency
    shift 3
    srun --nodes="$nodes" --ntasks="$ranks" --ntasks-per-node=$(((ranks + nodes - 1) / nodes)) \
        --cpus-per-task="$OMP_NUM_THREADS" --input=none \
        "$gol" --random "${rows}x$cols" --format json --output "$name.json" --timing "$@" 2>&1 | tee "$name.log"
    rate=$(sed -n 's/.*timing: \([^ ]*\) billion cell updates a second while playing.*/\1/p' "$name.log")
    [[ -n $rate && $rate != 0 ]] || fail 1 "$name.log holds no rate"
    one_rank_rate=${one_rank_rate:-$rate}
    efficiency=$(LC_ALL=C awk 'BEGIN { printf "%.3f", ARGV[1] / ARGV[2] / ARGV[3] }' "$rate" "$ranks" "$one_rank_rate")
    echo "$kind,$nodes,$ranks,$OMP_NUM_THREADS,$rows,$cols,$rate,$efficiency" >>"$folder/scaling.csv"
}

one_rank_rate=
for ranks in "${rank_counts[@]}"; do
    measure strong "$ranks" "$rows" "$@"
    cmp "$folder/strong-1.json" "$folder/strong-$ranks.json" || fail 1 "$ranks ranks gave another report than one"
done
one_rank_rate=
for ranks in "${rank_counts[@]}"; do
    measure weak "$ranks" $((rows * ranks)) "$@"
done
cat "$folder/scaling.csv"
