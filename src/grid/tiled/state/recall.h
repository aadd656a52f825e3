/* What earlier passes can tell the next, and how it starts when they tell it nothing. */
#ifndef GOL_GRID_TILED_STATE_RECALL_H
#define GOL_GRID_TILED_STATE_RECALL_H

#include "grid/tiled/state/tiles.h"

/* Prepares a pass. Post: every tile that it may change, or whose terms it lacks, is woken or stale, and self->memory
 * has those measures; or false, if memory is short, and then it has those measures or none. */
bool tiled_recall(tiled *self, int depth, measure_set measures);

#endif
