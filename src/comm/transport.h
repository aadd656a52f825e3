/* A team's inside, and what each way of carrying its messages provides: the mpi_*.c files, or no_mpi.c. They also
 * implement comm.h and the messages of <gol/team.h>. */
#ifndef GOL_COMM_TRANSPORT_H
#define GOL_COMM_TRANSPORT_H

#include "base/contract.h"
#include "comm/comm.h"
#include "comm/launcher.h"

#include <stdbool.h>
#include <string.h>

/* Invariant: 0 <= rank < size and threads >= 1. */
struct gol_team {
    int rank, size, threads;
    struct channels *channels; /* NULL after a failed launch */
};

static inline bool team_is_valid(const gol_team *team) {
    return team == NULL || (team->rank >= 0 && team->rank < team->size && team->threads >= 1);
}

/* Whether there is nobody to talk to. */
static inline bool team_is_alone(const gol_team *team) {
    INVARIANT(team_is_valid(team));
    return team == NULL || team->size == 1 || team->channels == NULL;
}

/* Whether `rank` is another rank of the team, to which a message can go. */
static inline bool team_has_other(const gol_team *team, int rank) {
    return !team_is_alone(team) && rank >= 0 && rank < team->size && rank != team->rank;
}

/* Swaps the halos of a torus of one stripe, which is its own neighbour on both sides. */
static inline void exchange_with_self(comm_side above, comm_side below) {
    REQUIRE(above.rank == below.rank);
    if (above.rank != NO_RANK) {
        memcpy(below.incoming, above.outgoing, above.size);
        memcpy(above.incoming, below.outgoing, below.size);
    }
}

/* Collective. Starts MPI and makes the team. Pre: from->present.
 * Post: *team holds all that the launcher started. After a failure it is NULL, and MPI is not running. */
gol_status transport_launch(const launcher *from, gol_team **team, gol_error *error);

/* Collective. Closes the team's channels, and frees it. Pre: it has channels. */
void transport_close(gol_team *team);

#endif
