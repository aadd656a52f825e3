/* What the engine needs from a team, beyond <gol/team.h>. Every call also serves a team of NULL. */
#ifndef GOL_COMM_COMM_H
#define GOL_COMM_COMM_H

#include <gol/team.h>

#include <stddef.h>
#include <stdint.h>

enum { NO_RANK = -1 };

/* Collective. Replaces each value, on every rank, by its sum over the ranks, modulo 2^64. */
void comm_sum(const gol_team *team, uint64_t *values, size_t count);

/* Collective. Gives every rank the sum of `value` over the ranks of its own node, or UINT64_MAX if too large. */
uint64_t comm_sum_on_node(const gol_team *team, uint64_t value);

/* Collective. Replaces each value, on every rank, by its greatest over the ranks. */
void comm_max(const gol_team *team, uint64_t *values, size_t count);

/* Collective. Replaces each value, on every rank, by its bitwise OR over the ranks. */
void comm_or(const gol_team *team, uint64_t *values, size_t count);

/* One side of an exchange. Invariant: `rank` is NO_RANK; or `outgoing` has `size` bytes, and `incoming` has room for
 * the exchange's capacity, which is no less. */
typedef struct comm_side {
    int rank;
    const void *outgoing;
    size_t size;
    void *incoming;
} comm_side;

/* A non-blocking exchange with the ranks above and below, which may be one and the same, or this rank itself; or
 * with any others. */
typedef struct comm_exchange comm_exchange;

/* Not collective. Makes an idle exchange with that many sides, of up to `capacity` bytes.
 * Pre: that is at most 16 MiB. Post: NULL if memory is short. */
comm_exchange *comm_exchange_create(const gol_team *team, int sides, size_t capacity);

/* Frees `exchange`. Pre: it is idle or NULL. */
void comm_exchange_free(comm_exchange *exchange);

/* Starts to swap halos, which may differ in size. Pre: `exchange` is idle, and both neighbours start one too.
 * Post: it is busy, and owns the four buffers. What a rank sends `above` comes in at that neighbour's `below`. */
void comm_exchange_start(comm_exchange *exchange, comm_side above, comm_side below);

/* Starts one more side of an exchange, with any other rank, which does the same. Post: it is busy, and owns both
 * buffers. */
void comm_exchange_add(comm_exchange *exchange, comm_side side);

/* Lets MPI move a busy exchange along, without waiting. Pre: called by the thread that started it. */
void comm_exchange_poll(comm_exchange *exchange);

/* Waits for the halos. Pre: `exchange` is busy. Post: it is idle, and the incoming buffers are filled. */
void comm_exchange_finish(comm_exchange *exchange);

#endif
