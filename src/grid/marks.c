#include "grid/marks.h"

#include "base/contract.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

enum { FIRST_CAPACITY = 256 };

typedef struct listed_mark {
    int64_t list;
    virus_mark mark;
} listed_mark;

static int64_t list_of(const tile_layout *layout, int64_t band, int64_t strip, int step) {
    return (band * layout->strips + strip) * MAX_DEPTH + step;
}

static uint64_t list_count(const tile_layout *layout) { return (uint64_t)(layout->bands * layout->strips) * MAX_DEPTH; }

/* Twice the landings leaves room for those that are marked more than once, and for the array's growth. */
uint64_t marks_memory(const tile_layout *layout, uint64_t landings) {
    return size_add(list_count(layout) * sizeof(int64_t),
                    size_multiply(landings, 2 * (sizeof(listed_mark) + sizeof(virus_mark))));
}

bool marks_create(virus_marks *marks, const tile_layout *layout) {
    marks->ends = memory_zeroed(list_count(layout), sizeof *marks->ends);
    return marks->ends != NULL && tile_set_create(&marks->hit, layout);
}

void marks_free(virus_marks *marks) {
    memory_free(marks->ends);
    memory_free(marks->added);
    memory_free(marks->sorted);
    memory_free(marks->hit.masks);
}

static bool grow(virus_marks *marks) {
    const int64_t capacity = max64(marks->capacity + marks->capacity / 2, FIRST_CAPACITY);
    listed_mark *const added = memory_resize(marks->added, (uint64_t)capacity, sizeof *added);
    if (added == NULL) {
        return false;
    }
    marks->added = added;
    virus_mark *const sorted = memory_resize(marks->sorted, (uint64_t)capacity, sizeof *sorted);
    if (sorted == NULL) {
        return false;
    }
    marks->sorted = sorted;
    marks->capacity = capacity;
    return true;
}

static bool append(virus_marks *marks, int64_t list, int64_t row, column_place place) {
    if (marks->count == marks->capacity && !grow(marks)) {
        return false;
    }
    marks->added[marks->count++] = (listed_mark){list, {(int16_t)row, (uint8_t)place.word, (uint8_t)place.bit}};
    marks->ends[list]++;
    return true;
}

/* Pre: the cell, counted from the stripe's corner, is no further than `reach` outside the stripe. */
static bool mark_cell(virus_marks *marks, const tile_layout *layout, int64_t row, int64_t col, int step,
                      int64_t reach) {
    /* Clamped to the stripe, these fit 32 bits, whose division is the faster. */
    const int32_t band_rows = (int32_t)layout->band_tiles * TILE_ROWS;
    const int32_t first_band = (int32_t)max64(row - reach, 0) / band_rows;
    const int32_t last_band = (int32_t)min64(row + reach, layout->rows - 1) / band_rows;
    const int32_t first_strip = (int32_t)max64(col - reach, 0) / tile_cols(layout->shape);
    const int32_t last_strip = (int32_t)min64(col + reach, layout->cols - 1) / tile_cols(layout->shape);
    for (int64_t strip = first_strip; strip <= last_strip; strip++) {
        column_place place;
        if (!layout_place(layout, strip, col, &place)) {
            continue;
        }
        tile_set_add_rows(&marks->hit, layout, strip, row - reach, row + reach);
        for (int64_t band = first_band; band <= last_band; band++) {
            if (!append(marks, list_of(layout, band, strip, step), row - band * band_rows, place)) {
                return false;
            }
        }
    }
    return true;
}

/* Post: the lowest of `place` and, on a torus, its images one `period` apart, that is not below -reach. */
static int64_t first_image(int64_t place, int64_t period, bool wrap, int64_t reach) {
    return wrap ? modulo(place + reach, period) - reach : place;
}

bool marks_add(virus_marks *marks, const stripe_spec *spec, const tile_layout *layout, landing where) {
    /* How far the infection can be felt in the generations that are left of the pass. */
    const int64_t reach = spec->max_depth - 1 - where.step;
    const int64_t row_period = spec->wrap ? spec->grid_rows : INT32_MAX + (int64_t)MAX_DEPTH;
    const int64_t col_period = spec->wrap ? spec->cols : INT32_MAX + (int64_t)MAX_DEPTH;
    int64_t row = first_image(where.row - spec->first_row, row_period, spec->wrap, reach);
    for (; row >= -reach && row < layout->rows + reach; row += row_period) {
        for (int64_t col = first_image(where.col, col_period, spec->wrap, reach); col < layout->cols + reach;
             col += col_period) {
            if (!mark_cell(marks, layout, row, col, where.step, reach)) {
                return false;
            }
        }
    }
    return true;
}

/* A counting sort. */
void marks_sort(virus_marks *marks, const tile_layout *layout) {
    int64_t start = 0;
    for (uint64_t list = 0; list < list_count(layout); list++) {
        const int64_t length = marks->ends[list];
        marks->ends[list] = start;
        start += length;
    }
    INVARIANT(start == marks->count);
    for (int64_t i = 0; i < marks->count; i++) {
        marks->sorted[marks->ends[marks->added[i].list]++] = marks->added[i].mark;
    }
}

int64_t marks_of(const virus_marks *marks, const tile_layout *layout, const tile_run *run, int step,
                 const virus_mark **first) {
    REQUIRE(marks->count > 0 && step >= 0 && step < MAX_DEPTH);
    const int64_t list = list_of(layout, run->band, run->strip, step);
    const int64_t start = list > 0 ? marks->ends[list - 1] : 0;
    *first = marks->sorted + start;
    return marks->ends[list] - start;
}

void marks_clear(virus_marks *marks, const tile_layout *layout) {
    if (marks->count > 0) {
        memset(marks->ends, 0, list_count(layout) * sizeof *marks->ends);
        tile_set_clear(&marks->hit, layout);
        marks->count = 0;
    }
}
