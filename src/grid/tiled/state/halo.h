/* The rows that a stripe borrows from above and below. A sector at the border keeps its tile column's part of them from
 * pass to pass, and the neighbour sends only the parts that may have changed. */
#ifndef GOL_GRID_TILED_STATE_HALO_H
#define GOL_GRID_TILED_STATE_HALO_H

#include "grid/tiled/state/activity.h"

/* A sector's halo is uint64_t[planes][words][max_depth], in a tile's block, or NULL if it is dead. A box is a heading,
 * and then for each part its tile column and such words. Parts that do not fit a box go in further rounds.
 * Invariant: a side without a neighbour has only NULLs. */
typedef struct stripe_halos {
    const stripe_spec *spec;
    tile_activity *activity;
    block_pool *tiles;
    uint64_t *outgoing[SIDES], *incoming[SIDES];
    sector *offered[SIDES]; /* sectors whose tile column is yet to be sent */
} stripe_halos;

/* The bytes of a box, which are the same for all stripes of a grid. */
size_t halo_box_size(const stripe_spec *spec);

/* The most bytes that the halos of such a stripe take. */
uint64_t halos_memory(const stripe_spec *spec, const tile_layout *layout);

/* Allocates the boxes. Pre: *halos has its first three members, and else NULLs.
 * Post: false if memory is short; it needs halos_free either way. */
bool halos_create(stripe_halos *halos);

void halos_free(stripe_halos *halos);

/* Notes that those tiles of a sector may have changed. */
void halos_offer(stripe_halos *halos, sector *of, unsigned tiles);

/* Packs what was offered, as far as it fits. Post: the buffers are for the link's `start`. */
halo_buffers halos_pack(stripe_halos *halos);

/* Takes the neighbours' halos, in as many rounds as that needs, and wakes the readers of each cell that has changed.
 * Pre: the link has started with those buffers; or it is NULL, and the stripe is its own neighbour. The tiles that were
 * offered are unchanged. Post: false if memory was short for some. */
bool halos_accept(stripe_halos *halos, halo_buffers buffers, const halo_link *link, wake_kind kind);

/* Wakes the readers of a sector's halos, as if those had been dead. Post: false if memory is short. */
bool halos_wake(stripe_halos *halos, sector *of);

/* Finds a tile column's halo on that side. Post: NULL if it is dead. */
const uint64_t *halo_of(const stripe_halos *halos, side_id side, int64_t tile_col);

#endif
