/* Dead edges within a batch, which are fenced after every generation. The kernel sees to the west edge as it goes. */
#ifndef GOL_GRID_TILED_BATCH_EDGES_H
#define GOL_GRID_TILED_BATCH_EDGES_H

#include "grid/tiled/batch/batch.h"

/* Invariant: a lane's rows from `top` up to, but not including, `bottom` lie inside the grid, as far as the batch
 * shows it; the same goes for the batch as a whole, with the widest bounds of its lanes. */
typedef struct batch_fences {
    int east_word; /* that holds the column after the last, or -1 if no lane has it */
    uint64_t east_keep[MAX_LANES];
    int lane_top[MAX_LANES], lane_bottom[MAX_LANES];
    int top, bottom;
    bool has_any;
} batch_fences;

/* Finds where dead edges cross the worker's stacks; a torus has none. */
batch_fences fences_of(const tile_worker *worker, const tiled *self);

/* Makes the cells next to the grid dead again. Pre: rows first..end - 1 were just advanced. */
void fences_apply(const batch_fences *fences, tile_worker *worker, const tiled *self, int first, int end);

/* Makes one lane's rows first..end - 1 dead. */
void clear_lane_rows(tile_worker *worker, const tiled *self, int lane, int first, int end);

#endif
