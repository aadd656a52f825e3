/* A stripe stored as tiles, shared by the files that implement it.
 *
 * A slot is a table of pointers to tiles, with NULL for a dead one. A tile never changes once it is in a table, so a
 * snapshot copies only pointers, and costs memory only as the live cells move away from it. */
#ifndef GOL_GRID_TILED_TILES_H
#define GOL_GRID_TILED_TILES_H

#include "grid/storage.h"
#include "grid/tiled/activity.h"
#include "grid/tiled/halo.h"
#include "grid/tiled/landings.h"
#include "grid/tiled/layout.h"
#include "grid/tiled/pool.h"

typedef struct tile_worker tile_worker;

/* What the last pass left, so that a sleeping tile need not be measured again.
 * Invariant: with depth > 0, `totals` is the sum of the terms of the tiles that have any. */
typedef struct pass_memory {
    int depth; /* 0 if the live cells were changed by anything but a pass */
    measure_set measures;
    pass_sums totals;
    uint64_t *terms[MEASURES]; /* [tile][MAX_DEPTH]; NULL until that measure is first asked for */
    bool *has_terms;           /* [tile] */
} pass_memory;

/* Invariant: tiled_is_valid. Stored tiles are 0 outside the stripe's own cells, and are never all 0. */
typedef struct tiled {
    stripe base;
    tile_layout layout;
    tile_pool *pool;
    uint64_t **table[SLOTS];
    uint64_t **fresh; /* a pass's results, until no stack reads the tiles that they replace */
    uint64_t *dead_tile;
    tile_set awake, awake_next;
    tile_stack *stacks;
    pass_memory memory;
    stripe_halos halos;
    landing_lists landings;
    tile_worker *workers; /* one for each thread */
} tiled;

/* A thread takes this many batches of stacks at a time, and sorts them so that a batch's lanes are equally long. */
enum { GROUP_BATCHES = 8 };

/* One part in this many of a pass is no thread's fixed share. */
enum { UNSHARED_PART = 8 };

bool tiled_is_valid(const tiled *self);

/* Finds a tile for a batch to load. Post: that of the live cells or the halos, or else a dead one. */
const uint64_t *tile_to_read(const tiled *self, int64_t tile_row, int64_t tile_col);

/* Puts `tile`, which may be NULL, into a slot, and gives the tile that it replaces back unless another slot has it.
 * Threads may do this at once for different indices. */
void tiled_replace(tiled *self, int thread, slot_id slot, int64_t index, uint64_t *tile);

/* The storage_table's functions that have files of their own. */
bool tiled_write(stripe *base, int thread, slot_id slot, const gol_rows *rows);
bool tiled_read(const stripe *base, slot_id slot, const gol_rows *rows);
bool tiled_sow(stripe *base, soup_recipe recipe);
bool tiled_advance(stripe *base, int depth, measure_set measures, const halo_link *link, pass_sums *sums);
void tiled_measure(stripe *base, measure_set measures, pass_sums *sums);

#endif
