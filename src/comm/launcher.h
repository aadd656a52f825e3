/* What mpirun, srun and their like say about this process in its environment. */
#ifndef GOL_COMM_LAUNCHER_H
#define GOL_COMM_LAUNCHER_H

#include <gol/status.h>

#include <stdbool.h>

/* Invariant: 0 <= rank < size and node_size >= 1. What a launcher does not say is as small as that allows. */
typedef struct launcher {
    bool present;
    int rank, size;
    int node_size; /* the processes on this node */
} launcher;

/* Post: *found is valid; GOL_BAD_ARGUMENT if GOL_MPI is set to anything but 0 or 1. */
gol_status launcher_find(launcher *found, gol_error *error);

#endif
