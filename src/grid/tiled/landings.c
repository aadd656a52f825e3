#include "grid/tiled/landings.h"

#include "base/contract.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

enum { FIRST_CAPACITY = 256 };

typedef struct listed_landing {
    int64_t list;
    placed_landing placed;
} listed_landing;

static int64_t list_of(const tile_layout *layout, int64_t band, int64_t tile_col, int step) {
    return (band * layout->tile_cols + tile_col) * MAX_DEPTH + step;
}

static uint64_t list_count(const tile_layout *layout) {
    return (uint64_t)(layout->bands * layout->tile_cols) * MAX_DEPTH;
}

/* Twice the landings leaves room for those that are listed more than once, and for the array's growth. */
uint64_t landings_memory(const tile_layout *layout, uint64_t landings) {
    return size_add(list_count(layout) * sizeof(int64_t),
                    size_multiply(landings, 2 * (sizeof(listed_landing) + sizeof(placed_landing))));
}

bool landings_create(landing_lists *landings, const tile_layout *layout) {
    landings->ends = memory_zeroed(list_count(layout), sizeof *landings->ends);
    return landings->ends != NULL && tile_set_create(&landings->hit, layout);
}

void landings_free(landing_lists *landings) {
    memory_free(landings->ends);
    memory_free(landings->added);
    memory_free(landings->sorted);
    memory_free(landings->hit.masks);
}

static bool grow(landing_lists *landings) {
    const int64_t capacity = max64(landings->capacity + landings->capacity / 2, FIRST_CAPACITY);
    listed_landing *const added = memory_resize(landings->added, (uint64_t)capacity, sizeof *added);
    if (added == NULL) {
        return false;
    }
    landings->added = added;
    placed_landing *const sorted = memory_resize(landings->sorted, (uint64_t)capacity, sizeof *sorted);
    if (sorted == NULL) {
        return false;
    }
    landings->sorted = sorted;
    landings->capacity = capacity;
    return true;
}

static bool append(landing_lists *landings, int64_t list, int64_t row, column_place place) {
    if (landings->count == landings->capacity && !grow(landings)) {
        return false;
    }
    landings->added[landings->count++] =
        (listed_landing){list, {(int16_t)row, (uint8_t)place.word, (uint8_t)place.bit}};
    landings->ends[list]++;
    return true;
}

/* Pre: the cell, counted from the stripe's corner, is no further than `reach` outside the stripe. */
static bool list_cell(landing_lists *landings, const tile_layout *layout, int64_t row, int64_t col, int step,
                      int64_t reach) {
    /* Clamped to the stripe, these fit 32 bits, whose division is the faster. */
    const int32_t band_rows = (int32_t)layout->band_tiles * TILE_ROWS;
    const int32_t first_band = (int32_t)max64(row - reach, 0) / band_rows;
    const int32_t last_band = (int32_t)min64(row + reach, layout->rows - 1) / band_rows;
    const int32_t first_tile_col = (int32_t)max64(col - reach, 0) / tile_width(layout->shape);
    const int32_t last_tile_col = (int32_t)min64(col + reach, layout->cols - 1) / tile_width(layout->shape);
    for (int64_t tile_col = first_tile_col; tile_col <= last_tile_col; tile_col++) {
        column_place place;
        if (!layout_place(layout, tile_col, col, &place)) {
            continue;
        }
        tile_set_add_rows(&landings->hit, layout, tile_col, row - reach, row + reach);
        for (int64_t band = first_band; band <= last_band; band++) {
            if (!append(landings, list_of(layout, band, tile_col, step), row - band * band_rows, place)) {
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

bool landings_add(landing_lists *landings, const stripe_spec *spec, const tile_layout *layout, landing where) {
    /* How far the infection can be felt in the generations that are left of the pass. */
    const int64_t reach = spec->max_depth - 1 - where.step;
    const int64_t row_period = spec->wrap ? spec->grid_rows : INT32_MAX + (int64_t)MAX_DEPTH;
    const int64_t col_period = spec->wrap ? spec->cols : INT32_MAX + (int64_t)MAX_DEPTH;
    int64_t row = first_image(where.row - spec->first_row, row_period, spec->wrap, reach);
    for (; row >= -reach && row < layout->rows + reach; row += row_period) {
        for (int64_t col = first_image(where.col, col_period, spec->wrap, reach); col < layout->cols + reach;
             col += col_period) {
            if (!list_cell(landings, layout, row, col, where.step, reach)) {
                return false;
            }
        }
    }
    return true;
}

/* A counting sort. */
void landings_sort(landing_lists *landings, const tile_layout *layout) {
    int64_t start = 0;
    for (uint64_t list = 0; list < list_count(layout); list++) {
        const int64_t length = landings->ends[list];
        landings->ends[list] = start;
        start += length;
    }
    INVARIANT(start == landings->count);
    for (int64_t i = 0; i < landings->count; i++) {
        landings->sorted[landings->ends[landings->added[i].list]++] = landings->added[i].placed;
    }
}

int64_t landings_of(const landing_lists *landings, const tile_layout *layout, const tile_stack *stack, int step,
                    const placed_landing **first) {
    REQUIRE(landings->count > 0 && step >= 0 && step < MAX_DEPTH);
    const int64_t list = list_of(layout, stack->band, stack->tile_col, step);
    const int64_t start = list > 0 ? landings->ends[list - 1] : 0;
    *first = landings->sorted + start;
    return landings->ends[list] - start;
}

void landings_clear(landing_lists *landings, const tile_layout *layout) {
    if (landings->count > 0) {
        memset(landings->ends, 0, list_count(layout) * sizeof *landings->ends);
        tile_set_clear(&landings->hit, layout);
        landings->count = 0;
    }
}
