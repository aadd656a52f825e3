/* Brings the landings down on a batch's cells. */
#ifndef GOL_GRID_TILED_BATCH_INFECTION_H
#define GOL_GRID_TILED_BATCH_INFECTION_H

#include "grid/tiled/batch/batch.h"

/* Infects the cells of the worker's stacks on which viruses land at that step. Post: returns how many were listed. */
int64_t infect_batch(const tile_worker *worker, const tiled *self, int step);

#endif
