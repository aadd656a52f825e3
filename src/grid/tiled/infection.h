/* Brings a batch's landings down on its cells. They are first sorted by generation, which is quick in the cache. */
#ifndef GOL_GRID_TILED_INFECTION_H
#define GOL_GRID_TILED_INFECTION_H

#include "grid/tiled/batch.h"

/* Sorts the landings of the worker's stacks into worker->landings. Post: if memory is short it has none, and says so.
 */
void infection_prepare(tile_worker *worker, const tiled *self);

/* Infects the cells on which they land at that step. Pre: they are sorted. */
void infection_apply(const tile_worker *worker, const tiled *self, int step);

#endif
