#include "formats/canvas/band.h"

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

static size_t column_words(const sparse_band *band) { return (size_t)BAND_ROWS * (size_t)band->planes; }

/* The place that holds that column, or else the free one where it belongs. Pre: the band has a capacity. */
static uint32_t *slot_of(const sparse_band *band, uint32_t word) {
    const uint32_t mask = 2 * band->capacity - 1;
    uint32_t at = (uint32_t)(word * UINT64_C(0x9E3779B97F4A7C15) >> __builtin_clzll(mask));
    while (band->slots[at] != 0 && band->columns[band->slots[at] - 1].word != word) {
        at = (at + 1) & mask;
    }
    return &band->slots[at];
}

/* Doubles the capacity. Post: false, with the band unchanged, if memory is short. */
static bool grow(sparse_band *band) {
    sparse_band larger = *band;
    larger.capacity = (uint32_t)max64(2 * (int64_t)band->capacity, FIRST_CAPACITY);
    const size_t column_size = column_words(band) * sizeof *band->cells;
    const uint64_t bytes = (uint64_t)larger.capacity * column_size;
    if (bytes > UNASKED_BYTES && bytes > machine_node_memory()) {
        return false;
    }
    larger.columns = memory_zeroed(larger.capacity, sizeof *larger.columns);
    larger.slots = memory_zeroed(2 * (uint64_t)larger.capacity, sizeof *larger.slots);
    larger.cells = memory_zeroed(larger.capacity, column_size);
    if (larger.columns == NULL || larger.slots == NULL || larger.cells == NULL) {
        band_free(&larger);
        return false;
    }
    for (uint32_t index = 0; index < band->count; index++) {
        larger.columns[index] = band->columns[index];
        *slot_of(&larger, band->columns[index].word) = index + 1;
        memcpy(larger.cells + index * column_words(band), band->cells + index * column_words(band), column_size);
    }
    band_free(band);
    *band = larger;
    return true;
}

uint64_t *band_find(sparse_band *band, int64_t word) {
    REQUIRE(word >= 0 && word < gol_row_words(GOL_MAX_SIDE));
    if (band->is_short_of_memory || (band->count == band->capacity && !grow(band))) {
        band->is_short_of_memory = true;
        return band->overflow;
    }
    uint32_t *const slot = slot_of(band, (uint32_t)word);
    if (*slot == 0) {
        band->columns[band->count] = (band_column){(uint32_t)word, band->count};
        *slot = ++band->count;
    }
    band->latest = *slot - 1;
    return band->cells + band->latest * column_words(band);
}

static int compare_columns(const void *a, const void *b) {
    const uint32_t first = ((const band_column *)a)->word;
    const uint32_t second = ((const band_column *)b)->word;
    return (first > second) - (first < second);
}

/* Moves neighbouring columns into a patch that is as wide as they are. */
static void move_columns(sparse_band *band, const band_column *columns, const gol_patch *patch) {
    const int64_t width = gol_row_words(patch->region.cols);
    for (int64_t word = 0; word < width; word++) {
        uint64_t *const cells = band->cells + columns[word].index * column_words(band);
        for (int64_t line = 0; line < patch->region.rows * band->planes; line++) {
            patch->words[line * width + word] = cells[line];
            cells[line] = 0;
        }
    }
}

gol_status band_drain(sparse_band *band, gol_region rows, gol_patch_sink *sink, void *context, gol_error *error) {
    REQUIRE(rows.rows <= BAND_ROWS && rows.col == 0);
    if (band->is_short_of_memory) {
        return FAIL(error, GOL_NO_MEMORY, "out of memory for the cells from row %" PRId64, rows.row);
    }
    const int64_t count = band->count;
    /* Last in, first out, so that no search meets a gap. */
    for (; band->count > 0; band->count--) {
        *slot_of(band, band->columns[band->count - 1].word) = 0;
    }
    if (count > 1) {
        qsort(band->columns, (size_t)count, sizeof *band->columns, compare_columns);
    }
    uint64_t words[BAND_ROWS * PATCH_WORDS];
    gol_status status = GOL_OK;
    for (int64_t done = 0; done < count && status == GOL_OK;) {
        const band_column *const first = &band->columns[done];
        int64_t width = 1;
        while (width < min64(count - done, PATCH_WORDS / band->planes) && first[width].word == first->word + width) {
            width++;
        }
        const int64_t col = 64 * (int64_t)first->word;
        const gol_patch patch = {{rows.row, col, rows.rows, min64(64 * width, rows.cols - col)}, band->planes, words};
        move_columns(band, first, &patch);
        status = sink(context, &patch, error);
        done += width;
    }
    return status;
}

void band_free(sparse_band *band) {
    memory_free(band->columns);
    memory_free(band->slots);
    memory_free(band->cells);
    *band = (sparse_band){.planes = band->planes};
}
