/* The fingerprint of every generation so far, and a way to find one again. No call takes long, however many there are,
 * so that a play can always stop on time. */
#ifndef GOL_SIM_HISTORY_H
#define GOL_SIM_HISTORY_H

#include <stdbool.h>
#include <stdint.h>

/* A hash table in which generation g stands as g + 1. Invariant: it has mask + 1 cells, a power of two, or none. */
typedef struct history_index {
    int64_t *cells;
    uint64_t mask;
} history_index;

/* All zeros is an empty history. When it grows, its generations move to the larger index a few at a time.
 * Invariant: keys[g] is generation g's, for g < count <= entries <= capacity. Those below `unmoved` stand in `old`, and
 * the others in `index`, which has 2 * capacity cells. `entries` also counts those that were truncated. */
typedef struct history {
    uint64_t *keys;
    history_index index, old;
    int64_t count, entries, unmoved, capacity;
} history;

/* The most bytes that a history takes on its way to `count` generations, or UINT64_MAX. */
uint64_t history_memory(int64_t count);

/* Makes room for `count` generations in all. Post: false, and nothing has changed, if memory is short. */
bool history_reserve(history *past, int64_t count);

/* Adds the next generation. Post: false, and nothing has changed, if memory is short. */
bool history_append(history *past, uint64_t key);

/* Appends keys, up to and including the first that some generation from `from` on has had.
 * Post: *earlier is the latest such generation, or -1; or false, and nothing has changed, if memory is short. */
bool history_extend(history *past, const uint64_t *keys, int count, int64_t from, int64_t *earlier);

/* The latest generation in from..before - 1 that has `key`, or -1. Pre: before <= past->count. */
int64_t history_find(const history *past, uint64_t key, int64_t from, int64_t before);

/* Forgets all but the first `count` generations. Pre: count <= past->count. */
void history_truncate(history *past, int64_t count);

void history_free(history *past);

#endif
