#include "sim/history.h"

#include "base/contract.h"
#include "base/memory.h"

#include <string.h>

enum { FIRST_CAPACITY = 256 };

static bool history_is_valid(const history *past) {
    return past->count >= 0 && past->count <= past->capacity && (past->capacity & (past->capacity - 1)) == 0;
}

static uint64_t cell_mask(const history *past) { return 2 * (uint64_t)past->capacity - 1; }

/* Keys are hashes already, but a sum's low bits are its weakest. */
static uint64_t home_cell(const history *past, uint64_t key) { return (key ^ key >> 32) & cell_mask(past); }

static void index_generation(history *past, int64_t generation) {
    uint64_t cell = home_cell(past, past->keys[generation]);
    while (past->index[cell] != 0) {
        cell = (cell + 1) & cell_mask(past);
    }
    past->index[cell] = generation + 1;
}

static void index_all(history *past) {
    memset(past->index, 0, 2 * (size_t)past->capacity * sizeof *past->index);
    for (int64_t generation = 0; generation < past->count; generation++) {
        index_generation(past, generation);
    }
}

static bool grow(history *past) {
    const int64_t capacity = past->capacity > 0 ? 2 * past->capacity : FIRST_CAPACITY;
    uint64_t *const keys = memory_resize(past->keys, (uint64_t)capacity, sizeof *keys);
    if (keys == NULL) {
        return false;
    }
    past->keys = keys;
    int64_t *const index = memory_resize(past->index, 2 * (uint64_t)capacity, sizeof *index);
    if (index == NULL) {
        return false;
    }
    past->index = index;
    past->capacity = capacity;
    index_all(past);
    return true;
}

/* Post: returns the free cell that ends the search for `key`; *latest is as history_find returns it. */
static inline uint64_t search(const history *past, uint64_t key, int64_t from, int64_t before, int64_t *latest) {
    *latest = -1;
    uint64_t cell = home_cell(past, key);
    for (; past->index[cell] != 0; cell = (cell + 1) & cell_mask(past)) {
        const int64_t generation = past->index[cell] - 1;
        if (past->keys[generation] == key && generation >= from && generation < before && generation > *latest) {
            *latest = generation;
        }
    }
    return cell;
}

bool history_extend(history *past, const uint64_t *keys, int count, int64_t from, int64_t *earlier) {
    REQUIRE(count >= 0 && count <= FIRST_CAPACITY);
    INVARIANT(history_is_valid(past));
    if (past->count + count > past->capacity && !grow(past)) {
        return false;
    }
    history grown = *past; /* a copy, which no store to the table can change */
    int64_t latest = -1;
    for (int i = 0; i < count && latest < 0; i++) {
        const uint64_t cell = search(&grown, keys[i], from, grown.count, &latest);
        grown.keys[grown.count++] = keys[i];
        grown.index[cell] = grown.count;
    }
    past->count = grown.count;
    *earlier = latest;
    INVARIANT(history_is_valid(past));
    return true;
}

bool history_append(history *past, uint64_t key) {
    int64_t ignored = 0;
    return history_extend(past, &key, 1, 0, &ignored);
}

int64_t history_find(const history *past, uint64_t key, int64_t from, int64_t before) {
    int64_t latest = -1;
    if (past->count > 0) {
        (void)search(past, key, from, before, &latest);
    }
    return latest;
}

void history_truncate(history *past, int64_t count) {
    REQUIRE(count >= 0 && count <= past->count);
    if (count < past->count) {
        past->count = count;
        index_all(past);
    }
}

void history_free(history *past) {
    memory_free(past->keys);
    memory_free(past->index);
    *past = (history){0};
}
