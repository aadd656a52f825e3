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

/* history_append and history_find in one search of the table.
 * Post: as history_append; *earlier is the latest generation from `from` on that had `key` before, or -1. */
bool history_meet(history *past, uint64_t key, int64_t from, int64_t *earlier);

/* Post: the latest generation in from..before - 1 that has `key`, or -1. */
int64_t history_find(const history *past, uint64_t key, int64_t from, int64_t before);

/* Pre: count <= past->count. Post: only the first `count` generations are left. */
void history_truncate(history *past, int64_t count);

void history_free(history *past);

#endif
