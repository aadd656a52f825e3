/* Where tiles, and other blocks of one size, come from. Each thread carves them from slabs that it touched first, and
 * reuses those that it gave back last, which are still in its cache. */
#ifndef GOL_GRID_TILED_STATE_POOL_H
#define GOL_GRID_TILED_STATE_POOL_H

#include "base/system/budget.h"

#include <stddef.h>
#include <stdint.h>

typedef struct block_pool block_pool;

/* Invariant: all are positive, and `size` is a multiple of 8. */
typedef struct pool_plan {
    size_t size;
    int64_t expected; /* blocks in all; slabs grow if there come to be many more */
    int threads;
    int64_t kept; /* how many free blocks a thread may hold back from the others */
} pool_plan;

/* Makes an empty pool, or NULL if memory is short. Pre: `budget` outlives it. */
block_pool *pool_create(pool_plan plan, memory_budget *budget);

/* The most bytes that such a pool takes while `used` blocks are out. */
uint64_t pool_memory(pool_plan plan, uint64_t used);

/* About the most blocks that were ever out at once. */
int64_t pool_carved(const block_pool *pool);

/* Frees every block too. `pool` may be NULL. */
void pool_free(block_pool *pool);

/* Hands out an undefined block, or NULL if memory is short. Pre: no other thread is using this `thread` number. */
void *pool_take(block_pool *pool, int thread);

/* Takes a block back. Pre: the same, and nothing refers to `block`, which any thread may have taken. */
void pool_give(block_pool *pool, int thread, void *block);

#endif
