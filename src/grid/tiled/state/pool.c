#include "grid/tiled/state/pool.h"

#include "base/contract.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <omp.h>
#include <stdbool.h>
#include <string.h>

enum { REFILL_BLOCKS = 64 };

/* Blocks that are linked through their first bytes. */
typedef struct block_list {
    void *head;
    int64_t count;
} block_list;

/* A slab's first cache line. */
typedef struct slab_heading {
    struct slab_heading *next;
    size_t size;
} slab_heading;

/* One thread's part. Invariant: `own` holds at most the pool's `kept`; `spare` is used only under the pool's lock. */
typedef struct thread_pool {
    _Alignas(CACHE_LINE) block_list own;
    block_list spare;
    slab_heading *slabs;
    uint64_t slab_bytes;
    char *uncarved, *slab_end;
} thread_pool;

struct block_pool {
    size_t stride, first_slab;
    memory_budget *budget;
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
static size_t stride_of(size_t size) { return size % 2048 == 0 ? size + CACHE_LINE : size; }

/* A game of few tiles does not pay for zeroing a huge page. `blocks` is in bytes. */
static size_t slab_size_for(uint64_t blocks) {
    return blocks >= HUGE_PAGE / 4 ? HUGE_PAGE : (size_t)blocks + CACHE_LINE;
}

static size_t first_slab_of(pool_plan plan) {
    return slab_size_for(size_multiply((uint64_t)divide_up(plan.expected, plan.threads), stride_of(plan.size)));
}

static size_t next_slab_size(size_t first, uint64_t so_far) {
    const size_t grown = slab_size_for(so_far / 4);
    return grown > first ? grown : first;
}

uint64_t pool_memory(pool_plan plan, uint64_t used) {
    const size_t stride = stride_of(plan.size);
    const uint64_t bytes = size_multiply(size_add(used, (uint64_t)((plan.threads - 1) * plan.kept)), stride);
    /* Each slab loses up to a block and its heading, and each thread's last may be all but empty. */
    const size_t first = first_slab_of(plan);
    const uint64_t lost = size_multiply(bytes / ((first - CACHE_LINE) / stride * stride), stride + CACHE_LINE);
    const uint64_t slabs = size_add(bytes, lost);
    return size_add(slabs, (uint64_t)plan.threads * next_slab_size(first, slabs));
}

block_pool *pool_create(pool_plan plan, memory_budget *budget) {
    REQUIRE(plan.size > 0 && plan.size % 8 == 0 && plan.expected > 0 && plan.threads > 0 && plan.kept > 0);
    const size_t bytes = sizeof(block_pool) + (size_t)plan.threads * sizeof(thread_pool);
    block_pool *const pool = memory_aligned(1, bytes);
    if (pool == NULL) {
        return NULL;
    }
    memset(pool, 0, bytes);
    pool->stride = stride_of(plan.size);
    pool->first_slab = first_slab_of(plan);
    pool->budget = budget;
    pool->kept = plan.kept;
    pool->threads = plan.threads;
    omp_init_lock(&pool->lock);
    return pool;
}

int64_t pool_carved(const block_pool *pool) {
    uint64_t bytes = 0;
    for (const thread_pool *each = pool->of_thread; each < pool->of_thread + pool->threads; each++) {
        bytes += each->slabs != NULL ? each->slab_bytes - (uint64_t)(each->slab_end - each->uncarved) : 0;
    }
    return (int64_t)(bytes / pool->stride);
}

void pool_free(block_pool *pool) {
    if (pool == NULL) {
        return;
    }
    for (int thread = 0; thread < pool->threads; thread++) {
        thread_pool *const own = &pool->of_thread[thread];
        budget_return(pool->budget, own->slab_bytes);
        while (own->slabs != NULL) {
            slab_heading *const slab = own->slabs;
            own->slabs = slab->next;
            if (slab->size == HUGE_PAGE) {
                memory_unmap(slab, HUGE_PAGE);
            } else {
                memory_free(slab);
            }
        }
    }
    omp_destroy_lock(&pool->lock);
    memory_free(pool);
}

/* A thread's own spare blocks come first, as they are in its part of memory. */
static void refill(block_pool *pool, int thread) {
    block_list *const own = &pool->of_thread[thread].own;
    omp_set_lock(&pool->lock);
    for (int i = 0; i < pool->threads && own->count == 0; i++) {
        block_list *const spare = &pool->of_thread[(thread + i) % pool->threads].spare;
        while (spare->count > 0 && own->count < min64(REFILL_BLOCKS, pool->kept)) {
            push(own, pop(spare));
        }
    }
    omp_unset_lock(&pool->lock);
}

static bool add_slab(const block_pool *pool, thread_pool *mine) {
    const size_t size = next_slab_size(pool->first_slab, mine->slab_bytes);
    if (!budget_take(pool->budget, size)) {
        return false;
    }
    slab_heading *const slab = size == HUGE_PAGE ? memory_map(HUGE_PAGE) : memory_aligned(1, size);
    if (slab == NULL) {
        budget_return(pool->budget, size);
        return false;
    }
    *slab = (slab_heading){mine->slabs, size};
    mine->slabs = slab;
    mine->slab_bytes += size;
    mine->uncarved = (char *)slab + CACHE_LINE;
    mine->slab_end = mine->uncarved + (size - CACHE_LINE) / pool->stride * pool->stride;
    return true;
}

void *pool_take(block_pool *pool, int thread) {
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
    void *const block = mine->uncarved;
    mine->uncarved += pool->stride;
    return block;
}

void pool_give(block_pool *pool, int thread, void *block) {
    REQUIRE(thread >= 0 && thread < pool->threads && block != NULL);
    thread_pool *const mine = &pool->of_thread[thread];
    if (mine->own.count < pool->kept) {
        push(&mine->own, block);
        return;
    }
    omp_set_lock(&pool->lock);
    push(&mine->spare, block);
    omp_unset_lock(&pool->lock);
}
