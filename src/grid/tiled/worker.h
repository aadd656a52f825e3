/* One thread's part in a pass: it takes a stack into each lane of its batch, and plays them all through the pass. */
#ifndef GOL_GRID_TILED_WORKER_H
#define GOL_GRID_TILED_WORKER_H

#include "grid/tiled/batch.h"

uint64_t worker_memory(const tile_layout *layout, int lanes);

/* Post: a worker for each of the layout's threads, or NULL if memory is short. */
tile_worker *workers_create(const tile_layout *layout, int lanes);

/* `workers` may be NULL. */
void workers_free(tile_worker *workers, int count);

/* Pre: worker->stack holds `busy_lanes` stacks, at least one, and no tile that they read is being replaced.
 * Post: their `changes` are set, with the changed tiles in self->fresh; their terms and worker->sums are up to date. */
void worker_advance(tile_worker *worker, tiled *self, int depth, measure_set measures);

/* Pre: the same. Post: worker->sums has gained the measures of the stacks as they are, at step 0. */
void worker_measure(tile_worker *worker, tiled *self, measure_set measures);

#endif
