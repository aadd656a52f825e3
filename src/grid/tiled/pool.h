/* Where tiles come from. Each thread carves them from slabs that it touched first, and reuses those that it gave back
 * last, which are still in its cache. */
#ifndef GOL_GRID_TILED_POOL_H
#define GOL_GRID_TILED_POOL_H

#include <stdint.h>

typedef struct tile_pool tile_pool;

/* Makes an empty pool, or NULL if memory is short. `tile_words` is a tile's size, `grid_tiles` a full grid's number of
 * them, and `kept` how many free ones a thread may hold back from the others. Pre: all are positive. */
tile_pool *pool_create(int64_t tile_words, int64_t grid_tiles, int threads, int64_t kept);

/* The most bytes that such a pool takes while `used` tiles are out. */
uint64_t pool_memory(int64_t tile_words, int64_t grid_tiles, int threads, int64_t kept, uint64_t used);

/* Frees every tile too. `pool` may be NULL. */
void pool_free(tile_pool *pool);

/* Hands out an undefined tile, or NULL if memory is short. Pre: no other thread is using this `thread` number. */
uint64_t *pool_take(tile_pool *pool, int thread);

/* Takes a tile back. Pre: the same, and nothing refers to `tile`, which any thread may have taken. */
void pool_give(tile_pool *pool, int thread, uint64_t *tile);

#endif
