#include "grid/tiled/pool.h"

#include "base/contract.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <omp.h>
#include <stdbool.h>
#include <string.h>

enum { REFILL_TILES = 64 };

/* Blocks that are linked through their first bytes. */
typedef struct block_list {
    void *head;
    int64_t count;
} block_list;

/* One thread's part. Invariant: `own` holds at most the pool's `kept`; `spare` is used only under the pool's lock. */
typedef struct thread_pool {
    _Alignas(CACHE_LINE) block_list own;
    block_list spare;
    block_list slabs;
    char *uncarved, *slab_end;
} thread_pool;

struct tile_pool {
    size_t stride, slab_size;
    int64_t kept;
    int threads;
    omp_lock_t lock;
    thread_pool of_thread[];
};

static void push(block_list *list, void *block) {
    memcpy(block, &list->head, sizeof list->head);
    list->head = block;
    list->count++;
}

static void *pop(block_list *list) {
    REQUIRE(list->count > 0);
    void *const block = list->head;
    memcpy(&list->head, block, sizeof list->head);
    list->count--;
    return block;
}

/* A batch reads a dozen tiles in step. At a power-of-two stride they would all fall into one cache set. */
static size_t stride_of(int64_t tile_words) {
    const size_t bytes = (size_t)tile_words * sizeof(uint64_t);
    return bytes % 2048 == 0 ? bytes + CACHE_LINE : bytes;
}

/* A slab starts with a cache line for its link. A grid of few tiles does not pay for zeroing a huge page. */
static size_t slab_size_of(int64_t tile_words, int64_t grid_tiles, int threads) {
    const uint64_t share = size_multiply((uint64_t)divide_up(grid_tiles, threads), stride_of(tile_words));
    return share >= HUGE_PAGE / 4 ? HUGE_PAGE : (size_t)share + CACHE_LINE;
}

uint64_t pool_memory(int64_t tile_words, int64_t grid_tiles, int threads, int64_t kept, uint64_t used) {
    const size_t slab_size = slab_size_of(tile_words, grid_tiles, threads);
    const uint64_t tiles = size_add(used, (uint64_t)((threads - 1) * kept));
    const uint64_t slabs = tiles / ((slab_size - CACHE_LINE) / stride_of(tile_words)) + (uint64_t)threads;
    return size_multiply(slabs, slab_size);
}

tile_pool *pool_create(int64_t tile_words, int64_t grid_tiles, int threads, int64_t kept) {
    REQUIRE(tile_words > 0 && grid_tiles > 0 && threads > 0 && kept > 0);
    const size_t bytes = sizeof(tile_pool) + (size_t)threads * sizeof(thread_pool);
    tile_pool *const pool = memory_aligned(1, bytes);
    if (pool == NULL) {
        return NULL;
    }
    memset(pool, 0, bytes);
    pool->stride = stride_of(tile_words);
    pool->slab_size = slab_size_of(tile_words, grid_tiles, threads);
    pool->kept = kept;
    pool->threads = threads;
    omp_init_lock(&pool->lock);
    return pool;
}

void pool_free(tile_pool *pool) {
    if (pool == NULL) {
        return;
    }
    for (int thread = 0; thread < pool->threads; thread++) {
        while (pool->of_thread[thread].slabs.count > 0) {
            void *const slab = pop(&pool->of_thread[thread].slabs);
            if (pool->slab_size == HUGE_PAGE) {
                memory_unmap(slab, HUGE_PAGE);
            } else {
                memory_free(slab);
            }
        }
    }
    omp_destroy_lock(&pool->lock);
    memory_free(pool);
}

/* A thread's own spare tiles come first, as they are in its part of memory. */
static void refill(tile_pool *pool, int thread) {
    block_list *const own = &pool->of_thread[thread].own;
    omp_set_lock(&pool->lock);
    for (int i = 0; i < pool->threads && own->count == 0; i++) {
        block_list *const spare = &pool->of_thread[(thread + i) % pool->threads].spare;
        while (spare->count > 0 && own->count < min64(REFILL_TILES, pool->kept)) {
            push(own, pop(spare));
        }
    }
    omp_unset_lock(&pool->lock);
}

static bool add_slab(const tile_pool *pool, thread_pool *mine) {
    char *const slab = pool->slab_size == HUGE_PAGE ? memory_map(HUGE_PAGE) : memory_aligned(1, pool->slab_size);
    if (slab == NULL) {
        return false;
    }
    push(&mine->slabs, slab);
    mine->uncarved = slab + CACHE_LINE;
    mine->slab_end = mine->uncarved + (pool->slab_size - CACHE_LINE) / pool->stride * pool->stride;
    return true;
}

uint64_t *pool_take(tile_pool *pool, int thread) {
    REQUIRE(thread >= 0 && thread < pool->threads);
    thread_pool *const mine = &pool->of_thread[thread];
    if (mine->own.count == 0 && mine->uncarved == mine->slab_end) {
        refill(pool, thread);
        if (mine->own.count == 0 && !add_slab(pool, mine)) {
            return NULL;
        }
    }
    if (mine->own.count > 0) {
        return pop(&mine->own);
    }
    void *const tile = mine->uncarved;
    mine->uncarved += pool->stride;
    return tile;
}

void pool_give(tile_pool *pool, int thread, uint64_t *tile) {
    REQUIRE(thread >= 0 && thread < pool->threads && tile != NULL);
    thread_pool *const mine = &pool->of_thread[thread];
    if (mine->own.count < pool->kept) {
        push(&mine->own, tile);
        return;
    }
    omp_set_lock(&pool->lock);
    push(&mine->spare, tile);
    omp_unset_lock(&pool->lock);
}
