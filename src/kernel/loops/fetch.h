/* Fetches a batch's queue of tiles into the cache, while the logic keeps the vector units busy. */
#ifndef GOL_KERNEL_LOOPS_FETCH_H
#define GOL_KERNEL_LOOPS_FETCH_H

#include "base/memory.h"
#include "kernel/vector.h"

/* The tiles of one pair of word columns. Each of the pair's loops takes a part of them. */
typedef struct tile_fetch {
    const char *tile[2];
    ptrdiff_t at, step, part; /* in bytes */
} tile_fetch;

/* The pace for so many loops of so many turns. Loops that are too short leave some lines out. */
static inline tile_fetch fetch_pace(const tile_batch *batch, int loops, int turns) {
    if (batch->ahead.count == 0) {
        return (tile_fetch){0};
    }
    const int part = (int)(tile_size(batch->shape) * (int64_t)sizeof(uint64_t)) / loops;
    return (tile_fetch){.step = min64((part - 1) / max64(turns - 1, 1), CACHE_LINE), .part = part};
}

/* Takes the next tiles from the queue. Where it has none, the loops keep asking for a line that is at hand. */
static inline tile_fetch fetch_next(tile_batch *batch, tile_fetch pace) {
    tile_queue *const queue = &batch->ahead;
    tile_fetch fetch = {0};
    for (int i = 0; i < tiles_fetched_at_once(LANES); i++) {
        const bool is_due = queue->next >= 0 && queue->next < queue->count;
        fetch = is_due && i == 0 ? pace : fetch;
        fetch.tile[i] = is_due ? (const char *)queue->tiles[queue->next] : i > 0 ? fetch.tile[0] : (const char *)batch;
        queue->next += queue->next < queue->count;
    }
    return fetch;
}

/* The part for loop number `loop`. */
static inline tile_fetch fetch_part(tile_fetch fetch, int loop) {
    fetch.at = loop * fetch.part;
    return fetch;
}

/* Asks for the next line of each tile. Pre: the loop has no more turns than its pace was made for. */
SPECIALISED void fetch_line(tile_fetch *fetch) {
    enum { SECOND_LEVEL = 2 }; /* the columns need all of the first */
    for (int i = 0; i < tiles_fetched_at_once(LANES); i++) {
        __builtin_prefetch(fetch->tile[i] + fetch->at, 0, SECOND_LEVEL);
    }
    fetch->at += fetch->step;
}

#endif
