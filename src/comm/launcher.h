/* What mpirun, srun and their like say about this process in its environment. */
#ifndef GOL_COMM_LAUNCHER_H
#define GOL_COMM_LAUNCHER_H

#include <gol/status.h>

#include <stdbool.h>
#include <sys/types.h>

enum { LAUNCHER_COMMAND_SIZE = 128 };

/* Invariant: 0 <= rank < size and 1 <= node_size <= size. What a launcher does not say is as small as that allows. */
typedef struct launcher {
    bool present;
    int rank, size;
    int node_size; /* the processes on this node */
    bool tells_size;
    const struct launcher_kind *kind; /* NULL unless it is recognised */
} launcher;

/* Recognises the launcher, if any. Post: *found is valid; GOL_BAD_ARGUMENT if GOL_MPI is set to anything but 0 or 1. */
gol_status launcher_find(launcher *found, gol_error *error);

/* The launcher's process on this node, above any wrappers such as `time` or a script; 0 if it is out of sight. */
pid_t launcher_process(const launcher *found);

/* Writes plain words that start `size` ranks as `found` did, or an empty text if none did. Pre: size >= 1. */
void launcher_command(const launcher *found, int size, char command[LAUNCHER_COMMAND_SIZE]);

#endif
