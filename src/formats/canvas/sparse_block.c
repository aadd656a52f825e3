#include "formats/canvas/sparse_block.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/system/machine.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 16,
    PATCH_WORDS = 96,        /* the widest patch, over all its planes, which stays in the cache */
    UNASKED_BYTES = 64 << 20 /* more is taken only if the system has it, as it may kill where it should refuse */
};

static size_t column_words(const sparse_block *sparse) { return (size_t)SPARSE_ROWS * (size_t)sparse->planes; }

/* The place that holds that column, or else the free one where it belongs. Pre: the sparse block has a capacity. */
static uint32_t *slot_of(const sparse_block *sparse, uint32_t word) {
    const uint32_t mask = 2 * sparse->capacity - 1;
    uint32_t at = (uint32_t)(word * UINT64_C(0x9E3779B97F4A7C15) >> __builtin_clzll(mask));
    while (sparse->slots[at] != 0 && sparse->columns[sparse->slots[at] - 1].word != word) {
        at = (at + 1) & mask;
    }
    return &sparse->slots[at];
}

/* Doubles the capacity. Post: false, with the sparse block unchanged, if memory is short. */
static bool grow(sparse_block *sparse) {
    sparse_block larger = *sparse;
    larger.capacity = (uint32_t)max64(2 * (int64_t)sparse->capacity, FIRST_CAPACITY);
    const size_t column_size = column_words(sparse) * sizeof *sparse->cells;
    const uint64_t bytes = (uint64_t)larger.capacity * column_size;
    if (bytes > UNASKED_BYTES && bytes > machine_node_memory()) {
        return false;
    }
    larger.columns = memory_zeroed(larger.capacity, sizeof *larger.columns);
    larger.slots = memory_zeroed(2 * (uint64_t)larger.capacity, sizeof *larger.slots);
    larger.cells = memory_zeroed(larger.capacity, column_size);
    if (larger.columns == NULL || larger.slots == NULL || larger.cells == NULL) {
        sparse_free(&larger);
        return false;
    }
    for (uint32_t index = 0; index < sparse->count; index++) {
        larger.columns[index] = sparse->columns[index];
        *slot_of(&larger, sparse->columns[index].word) = index + 1;
        memcpy(larger.cells + index * column_words(sparse), sparse->cells + index * column_words(sparse), column_size);
    }
    sparse_free(sparse);
    *sparse = larger;
    return true;
}

uint64_t *sparse_find(sparse_block *sparse, int64_t word) {
    REQUIRE(word >= 0 && word < gol_row_words(GOL_MAX_SIDE));
    if (sparse->is_short_of_memory || (sparse->count == sparse->capacity && !grow(sparse))) {
        sparse->is_short_of_memory = true;
        return sparse->overflow;
    }
    uint32_t *const slot = slot_of(sparse, (uint32_t)word);
    if (*slot == 0) {
        sparse->columns[sparse->count] = (sparse_column){(uint32_t)word, sparse->count};
        *slot = ++sparse->count;
    }
    sparse->latest = *slot - 1;
    return sparse->cells + sparse->latest * column_words(sparse);
}

static int compare_columns(const void *a, const void *b) {
    const uint32_t first = ((const sparse_column *)a)->word;
    const uint32_t second = ((const sparse_column *)b)->word;
    return (first > second) - (first < second);
}

/* Moves neighbouring columns into a patch that is as wide as they are. */
static void move_columns(sparse_block *sparse, const sparse_column *columns, const gol_patch *patch) {
    const int64_t width = gol_row_words(patch->region.cols);
    for (int64_t word = 0; word < width; word++) {
        uint64_t *const cells = sparse->cells + columns[word].index * column_words(sparse);
        for (int64_t line = 0; line < patch->region.rows * sparse->planes; line++) {
            patch->words[line * width + word] = cells[line];
            cells[line] = 0;
        }
    }
}

gol_status sparse_drain(sparse_block *sparse, gol_region rows, gol_patch_sink *sink, void *context, gol_error *error) {
    REQUIRE(rows.rows <= SPARSE_ROWS && rows.col == 0);
    if (sparse->is_short_of_memory) {
        return FAIL(error, GOL_NO_MEMORY, "out of memory for the cells from row %" PRId64, rows.row);
    }
    const int64_t count = sparse->count;
    /* Last in, first out, so that no search meets a gap. */
    for (; sparse->count > 0; sparse->count--) {
        *slot_of(sparse, sparse->columns[sparse->count - 1].word) = 0;
    }
    if (count > 1) {
        qsort(sparse->columns, (size_t)count, sizeof *sparse->columns, compare_columns);
    }
    uint64_t words[SPARSE_ROWS * PATCH_WORDS];
    gol_status status = GOL_OK;
    for (int64_t done = 0; done < count && status == GOL_OK;) {
        const sparse_column *const first = &sparse->columns[done];
        int64_t width = 1;
        while (width < min64(count - done, PATCH_WORDS / sparse->planes) && first[width].word == first->word + width) {
            width++;
        }
        const int64_t col = 64 * (int64_t)first->word;
        const gol_patch patch = {{rows.row, col, rows.rows, min64(64 * width, rows.cols - col)}, sparse->planes, words};
        move_columns(sparse, first, &patch);
        status = sink(context, &patch, error);
        done += width;
    }
    return status;
}

void sparse_free(sparse_block *sparse) {
    memory_free(sparse->columns);
    memory_free(sparse->slots);
    memory_free(sparse->cells);
    *sparse = (sparse_block){.planes = sparse->planes};
}
