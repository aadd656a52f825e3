/* What the files that call MPI share. An error in MPI ends the job, so its calls' results go unchecked. */
#ifndef GOL_COMM_MPI_CHANNELS_H
#define GOL_COMM_MPI_CHANNELS_H

#include "base/numbers.h"
#include "comm/transport.h"

#include <mpi.h>

/* MPI counts in int, so anything longer travels in pieces of this many bytes. */
enum { MESSAGE_LIMIT = 16 << 20 };

enum { TAG_DIRECT, TAG_UPWARD, TAG_DOWNWARD, TAG_ANY_SIDE };

/* Invariant: `crowded` is the same on all ranks, since a blocking collective never matches a non-blocking one. */
typedef struct channels {
    MPI_Comm all, node;
    bool crowded; /* some node has more threads than CPUs, so waiting must leave the CPU to others */
    bool owns_mpi;
} channels;

/* The length of the piece that starts at `done`. Pre: done < total. */
static inline int piece_length(size_t total, size_t done, size_t limit) { return (int)size_min(total - done, limit); }

/* Waits until the requests are complete; if the link is crowded, without spinning. */
void channels_wait(const channels *link, MPI_Request *requests, int count);

#endif
