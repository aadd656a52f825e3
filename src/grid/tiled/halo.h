/* The rows that a stripe borrows from above and below for one pass. They are laid out as ghost tiles, so that a batch
 * loads them like any others. */
#ifndef GOL_GRID_TILED_HALO_H
#define GOL_GRID_TILED_HALO_H

#include "grid/tiled/activity.h"
#include "grid/tiled/layout.h"

/* A halo is uint64_t[tile_cols][planes][words][depth]. Invariant: a side without a neighbour has only NULLs. */
typedef struct stripe_halos {
    uint64_t *outgoing[SIDES], *incoming[SIDES], *previous[SIDES];
    /* Above: one row of tiles. Below: two, of which the first repeats the stripe's last, as that may be part full. */
    uint64_t *ghosts[SIDES];
    bool are_current; /* from halos_accept until the pass ends */
} stripe_halos;

/* The bytes that the halos of such a stripe take. */
uint64_t halos_memory(const stripe_spec *spec, const tile_layout *layout);

/* Allocates them. Pre: *halos is all NULL. Post: false if memory is short; it needs halos_free either way. */
bool halos_create(stripe_halos *halos, const stripe_spec *spec, const tile_layout *layout);

void halos_free(stripe_halos *halos);

/* Forgets the last pass's halos, so that the next halos_accept takes any living cell for a change. */
void halos_forget(stripe_halos *halos, const tile_layout *layout, int depth);

/* Packs the first and last `depth` rows of `table` for sending. Post: the buffers have room for the neighbours' too. */
halo_buffers halos_offer(stripe_halos *halos, const tile_layout *layout, uint64_t *const *table, int depth);

/* Unpacks the halos into the ghosts, and adds to `awake` every tile that reads a cell which differs from the last
 * pass's. Pre: the incoming buffers are filled, and the last row of tiles is as it was offered. */
void halos_accept(stripe_halos *halos, const tile_layout *layout, bool wrap, uint64_t *const *table, int depth,
                  tile_set *awake);

/* Finds the ghost that stands for that place, or NULL if none does. `tile_row` may lie just outside the stripe. */
const uint64_t *halos_ghost(const stripe_halos *halos, const tile_layout *layout, int64_t tile_row, int64_t tile_col);

#endif
