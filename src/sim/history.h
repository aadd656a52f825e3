/* The fingerprint of every generation so far, and a way to find one again. */
#ifndef GOL_SIM_HISTORY_H
#define GOL_SIM_HISTORY_H

#include <stdbool.h>
#include <stdint.h>

/* All zeros is an empty history.
 * Invariant: keys[g] is generation g's, for g < count <= capacity; `index` is a hash table of 2 * capacity cells, a
 * power of two, in which each of those generations stands once, as g + 1. */
typedef struct history {
    uint64_t *keys;
    int64_t *index;
    int64_t count, capacity;
} history;

/* Post: `key` is that of the next generation; or false, and nothing has changed, if memory is short. */
bool history_append(history *past, uint64_t key);

/* Appends keys, up to and including the first that some generation from `from` on has had.
 * Post: *earlier is the latest such generation, or -1; or false, and nothing has changed, if memory is short. */
bool history_extend(history *past, const uint64_t *keys, int count, int64_t from, int64_t *earlier);

/* Post: the latest generation in from..before - 1 that has `key`, or -1. */
int64_t history_find(const history *past, uint64_t key, int64_t from, int64_t before);

/* Pre: count <= past->count. Post: only the first `count` generations are left. */
void history_truncate(history *past, int64_t count);

void history_free(history *past);

#endif
