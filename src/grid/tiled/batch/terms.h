/* Measures the tiles of a batch, and keeps each one's terms for the passes that it sleeps through. */
#ifndef GOL_GRID_TILED_BATCH_TERMS_H
#define GOL_GRID_TILED_BATCH_TERMS_H

#include "grid/tiled/batch/batch.h"

/* The words of a worker's `terms`. */
int64_t terms_words(const stripe_spec *spec, const tile_layout *layout);

/* Gives the batch the keys that those measures need. Pre: it knows whether it is ragged, and the rows outside `live`
 * stay dead. */
void terms_prepare(tile_worker *worker, const tiled *self, measure_set measures, row_span live);

/* Measures every tile as it is, for that step. Pre: the rows outside `live` are dead. */
void terms_take(tile_worker *worker, const tiled *self, measure_set measures, int step, row_span live);

/* Adds the terms of step 0 to the worker's sums. */
void terms_add(tile_worker *worker, const tiled *self, measure_set measures);

/* Makes the terms of the first `depth` steps those of the tiles, and adds the differences to the worker's sums.
 * Pre: they are the measures of self->memory. Post: false if memory is short. */
bool terms_keep(tile_worker *worker, tiled *self, int depth);

#endif
