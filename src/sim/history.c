#include "sim/history.h"

#include "base/contract.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/system/machine.h"

#include <stddef.h>

enum {
    FIRST_CAPACITY = 256,
    MOVED_AT_ONCE = 2 * FIRST_CAPACITY, /* more than can be added at once, so all have moved before the next growth */
    BYTES_PER_GENERATION = 32,          /* of capacity: a key, two cells, and one of the old index */
    BYTES_TO_SPARE = 16 << 20           /* for the checkpoint of a game whose history can grow no further */
};

static bool history_is_valid(const history *past) {
    return past->unmoved >= 0 && past->unmoved <= past->count && past->count <= past->entries &&
           past->entries <= past->capacity && (past->capacity & (past->capacity - 1)) == 0;
}

/* Post: returns the free cell that ends the search for `key`. *latest has risen to what history_find would return. */
static inline uint64_t probe(const history *past, history_index index, uint64_t key, int64_t from, int64_t before,
                             int64_t *latest) {
    /* Keys are hashes already, but a sum's low bits are its weakest. */
    uint64_t cell = (key ^ key >> 32) & index.mask;
    for (; index.cells[cell] != 0; cell = (cell + 1) & index.mask) {
        const int64_t generation = index.cells[cell] - 1;
        if (generation < before && past->keys[generation] == key && generation >= from && generation > *latest) {
            *latest = generation;
        }
    }
    return cell;
}

/* The same in both indices; the cell is the newer one's. */
static inline uint64_t search(const history *past, uint64_t key, int64_t from, int64_t before, int64_t *latest) {
    *latest = -1;
    if (past->unmoved > 0) {
        (void)probe(past, past->old, key, from, before, latest);
    }
    return probe(past, past->index, key, from, before, latest);
}

static void move_generations(history *past, int64_t most) {
    for (; past->unmoved > 0 && most > 0; past->unmoved--, most--) {
        int64_t none = -1;
        past->index.cells[probe(past, past->index, past->keys[past->unmoved - 1], 0, 0, &none)] = past->unmoved;
    }
    if (past->unmoved == 0 && past->old.cells != NULL) {
        memory_free(past->old.cells);
        past->old = (history_index){0};
    }
}

static uint64_t capacity_for(int64_t count) {
    uint64_t capacity = FIRST_CAPACITY;
    while (capacity < (uint64_t)count) {
        capacity *= 2;
    }
    return capacity;
}

uint64_t history_memory(int64_t count) { return size_multiply(capacity_for(count), BYTES_PER_GENERATION); }

/* The system may promise memory that it lacks, and kill the process that then uses it. */
static bool machine_has(uint64_t bytes) {
    return bytes < BYTES_TO_SPARE ||
           size_add(bytes, BYTES_TO_SPARE) <= size_min(machine_node_memory(), machine_process_memory());
}

bool history_reserve(history *past, int64_t count) {
    if (count <= past->capacity) {
        return true;
    }
    const uint64_t capacity = capacity_for(count);
    if (!machine_has(size_multiply(3 * capacity - (uint64_t)past->capacity, sizeof(uint64_t)))) {
        return false;
    }
    int64_t *const cells = memory_zeroed(capacity, 2 * sizeof *cells);
    uint64_t *const keys = cells != NULL ? memory_resize(past->keys, capacity, sizeof *keys) : NULL;
    if (keys == NULL) {
        memory_free(cells);
        return false;
    }
    past->keys = keys;
    move_generations(past, past->unmoved);
    past->old = past->index;
    past->index = (history_index){cells, 2 * capacity - 1};
    past->unmoved = past->entries = past->count;
    past->capacity = (int64_t)capacity;
    return true;
}

bool history_extend(history *past, const uint64_t *keys, int count, int64_t from, int64_t *earlier) {
    REQUIRE(count >= 0 && count <= FIRST_CAPACITY);
    INVARIANT(history_is_valid(past));
    if (!history_reserve(past, past->entries + count)) {
        return false;
    }
    move_generations(past, MOVED_AT_ONCE);
    history grown = *past; /* a copy, which no store to the table can change */
    int64_t latest = -1;
    for (int i = 0; i < count && latest < 0; i++) {
        const uint64_t cell = search(&grown, keys[i], from, grown.count, &latest);
        grown.keys[grown.count++] = keys[i];
        grown.index.cells[cell] = grown.count;
    }
    past->entries += grown.count - past->count;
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
    REQUIRE(before <= past->count);
    int64_t latest = -1;
    if (past->count > 0) {
        (void)search(past, key, from, before, &latest);
    }
    return latest;
}

/* The entries of the others stay, and do no harm: a search compares each generation's present key. */
void history_truncate(history *past, int64_t count) {
    REQUIRE(count >= 0 && count <= past->count);
    if (count == 0 && past->count > 0) {
        history_free(past);
    }
    past->count = count;
    past->unmoved = min64(past->unmoved, count);
}

void history_free(history *past) {
    memory_free(past->keys);
    memory_free(past->index.cells);
    memory_free(past->old.cells);
    *past = (history){0};
}
