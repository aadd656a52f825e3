/* Which stacks share a batch. It takes as long as its longest stack, and as the rows in which any of them has life. */
#ifndef GOL_GRID_TILED_BATCH_ORDER_H
#define GOL_GRID_TILED_BATCH_ORDER_H

#include "grid/tiled/batch/batch.h"

/* Sorts a group of stacks, longest first. With `by_life`, short ones that are equally long go by their first live row,
 * which costs a look at their tiles. */
void order_stacks(const tiled *self, tile_stack *stacks, int64_t count, bool by_life, tile_stack **ordered);

#endif
