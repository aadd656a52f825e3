#include "grid/tiled/landings.h"

#include "base/numbers.h"

#include <string.h>

enum { SLAB_BLOCKS = 127, WORTH_THREADS = 4096 /* lists of all threads */ };

_Static_assert(MAX_DEPTH <= 1 << STEP_BITS && MAX_BAND_TILES * TILE_ROWS + 2 * MAX_DEPTH <= 1 << ROW_BITS,
               "a listed landing has room for its step and its row");

typedef struct landing_slab {
    landing_block blocks[SLAB_BLOCKS];
    struct landing_slab *next;
} landing_slab;

static int64_t list_count(const tile_layout *layout) { return layout->bands * layout->tile_cols; }

uint64_t landings_memory(const tile_layout *layout, int lanes, uint64_t landings) {
    const uint64_t threads = (uint64_t)layout->threads;
    const uint64_t lists = threads * (uint64_t)list_count(layout);
    /* Twice the landings leaves room for those that are listed more than once. */
    const uint64_t listed = size_multiply(landings, 2);
    const uint64_t blocks = size_add(listed / BLOCK_LANDINGS, size_min(lists, listed) + threads * SLAB_BLOCKS);
    const uint64_t in_batches = size_multiply(listed / (uint64_t)list_count(layout), threads * (uint64_t)lanes);
    return size_add(size_add(lists * sizeof(landing_list), size_multiply(blocks, sizeof(landing_block))),
                    size_multiply(size_min(in_batches, listed), 2 * sizeof(uint32_t)));
}

bool landings_create(landing_lists *landings, const tile_layout *layout) {
    landings->of_thread = memory_aligned((uint64_t)layout->threads, sizeof *landings->of_thread);
    bool ok = landings->of_thread != NULL;
    for (int thread = 0; landings->of_thread != NULL && thread < layout->threads; thread++) {
        landing_list *const lists = memory_zeroed((uint64_t)list_count(layout), sizeof *lists);
        landings->of_thread[thread] = (own_landings){.lists = lists};
        ok = ok && lists != NULL;
    }
    return ok;
}

void landings_free(landing_lists *landings, const tile_layout *layout) {
    for (int thread = 0; landings->of_thread != NULL && thread < layout->threads; thread++) {
        own_landings *const own = &landings->of_thread[thread];
        while (own->slabs != NULL) {
            landing_slab *const slab = own->slabs;
            own->slabs = slab->next;
            memory_free(slab);
        }
        memory_free(own->lists);
    }
    memory_free(landings->of_thread);
}

/* Post: false if memory is short. */
__attribute__((noinline)) static bool add_block(own_landings *own, landing_list *list) {
    if (own->slab == NULL || own->used == SLAB_BLOCKS) {
        landing_slab **const next = own->slab == NULL ? &own->slabs : &own->slab->next;
        if (*next == NULL) {
            *next = memory_aligned(1, sizeof **next);
            if (*next == NULL) {
                return false;
            }
            (*next)->next = NULL;
        }
        own->slab = *next;
        own->used = 0;
    }
    landing_block *const block = &own->slab->blocks[own->used++];
    block->next = list->blocks;
    list->blocks = block;
    list->vacant = BLOCK_LANDINGS;
    return true;
}

/* A landing as one list has it. `reach` is how far it can be felt in the generations that are left of the pass. */
typedef struct local_landing {
    int64_t row, col, step, reach;
} local_landing;

static inline bool append(own_landings *own, landing_list *list, local_landing where) {
    if (list->vacant == 0 && !add_block(own, list)) {
        return false;
    }
    list->blocks->landings[--list->vacant] =
        (uint32_t)((where.col << ROW_BITS | (where.row + MAX_DEPTH)) << STEP_BITS | where.step);
    list->tiles |= 1U << (uint64_t)(where.row - where.reach + TILE_ROWS) / TILE_ROWS |
                   1U << (uint64_t)(where.row + where.reach + TILE_ROWS) / TILE_ROWS;
    return true;
}

/* Pre: the cell, counted from the stripe's corner, is no further than its reach outside the stripe. */
static bool list_cell(own_landings *own, const tile_layout *layout, local_landing cell) {
    /* Clamped to the stripe, these fit 32 bits, whose division is the faster. */
    const int32_t band_rows = (int32_t)layout->band_tiles * TILE_ROWS;
    const int32_t width = tile_width(layout->shape);
    const int32_t first_band = (int32_t)max64(cell.row - cell.reach, 0) / band_rows;
    const int32_t last_band = (int32_t)min64(cell.row + cell.reach, layout->rows - 1) / band_rows;
    const int32_t last_tile_col = (int32_t)min64(cell.col + cell.reach, layout->cols - 1) / width;
    for (int64_t tile_col = (int32_t)max64(cell.col - cell.reach, 0) / width; tile_col <= last_tile_col; tile_col++) {
        const int64_t col = cell.col - tile_col * width + (int64_t)layout->shape.margin * layout->shape.words;
        for (int64_t band = first_band; band <= last_band && col >= 0 && col < 64L * layout->shape.words; band++) {
            const local_landing where = {cell.row - band * band_rows, col, cell.step, cell.reach};
            if (!append(own, &own->lists[band * layout->tile_cols + tile_col], where)) {
                return false;
            }
        }
    }
    return true;
}

/* Post: the lowest of `place` and, on a torus, its images one `period` apart, that is not below -reach. */
static int64_t first_image(int64_t place, int64_t period, bool wrap, int64_t reach) {
    const bool is_lowest = !wrap || (place >= -reach && place < period - reach);
    return is_lowest ? place : modulo(place + reach, period) - reach;
}

/* Lists a landing that may be anywhere. Its row counts from the stripe's first. */
__attribute__((noinline)) static bool list_images(own_landings *own, const stripe_spec *spec, const tile_layout *layout,
                                                  local_landing cell) {
    const int64_t reach = cell.reach;
    const int64_t row_period = spec->wrap ? spec->grid_rows : INT32_MAX + (int64_t)MAX_DEPTH;
    const int64_t col_period = spec->wrap ? spec->cols : INT32_MAX + (int64_t)MAX_DEPTH;
    int64_t row = first_image(cell.row, row_period, spec->wrap, reach);
    for (; row >= -reach && row < layout->rows + reach; row += row_period) {
        for (int64_t col = first_image(cell.col, col_period, spec->wrap, reach); col < layout->cols + reach;
             col += col_period) {
            if (!list_cell(own, layout, (local_landing){row, col, cell.step, reach})) {
                return false;
            }
        }
    }
    return true;
}

/* Most landings are well inside the stripe and their tile column, so they go to one list, or to two bands. */
bool landings_add(landing_lists *landings, const stripe_spec *spec, const tile_layout *layout, int thread,
                  const virus_place *places, int64_t count) {
    own_landings *const own = &landings->of_thread[thread];
    const tile_layout grid = *layout; /* copies, which no store to the lists can change */
    const int64_t first_row = spec->first_row;
    const int64_t last_step = spec->max_depth - 1;
    const int64_t band_rows = grid.band_tiles * TILE_ROWS;
    const int64_t width = tile_width(grid.shape);
    const int64_t margin = (int64_t)grid.shape.margin * grid.shape.words;
    const reciprocal by_band = reciprocal_of(band_rows);
    const reciprocal by_width = reciprocal_of(width);
    bool ok = true;
    for (const virus_place *place = places; place < places + count && ok; place++) {
        const local_landing cell = {place->row - first_row, place->col, place->step, last_step - place->step};
        const int64_t tile_col = divide_by(cell.col, by_width);
        const int64_t col = cell.col - tile_col * width;
        /* The sign of an OR tells whether any part is negative, with one branch. */
        const int64_t before = (cell.row - cell.reach) | (col - cell.reach);
        const int64_t after = (grid.rows - 1 - cell.reach - cell.row) | (width - 1 - cell.reach - col) |
                              (grid.cols - 1 - cell.reach - cell.col);
        if ((before | after) < 0) {
            ok = list_images(own, spec, layout, cell);
            continue;
        }
        const int64_t band = divide_by(cell.row - cell.reach, by_band);
        landing_list *const list = &own->lists[band * grid.tile_cols + tile_col];
        local_landing where = {cell.row - band * band_rows, col + margin, cell.step, cell.reach};
        ok = append(own, list, where);
        if (where.row + where.reach >= band_rows) {
            where.row -= band_rows;
            ok = ok && append(own, list + grid.tile_cols, where);
        }
    }
    return ok;
}

static int threads_for(const tile_layout *layout) {
    return list_count(layout) * layout->threads >= WORTH_THREADS ? layout->threads : 1;
}

void landings_wake(landing_lists *landings, const tile_layout *layout, tile_set *now, tile_set *next) {
    for (int thread = 0; landings->of_thread != NULL && thread < layout->threads; thread++) {
        landings->has_any = landings->has_any || landings->of_thread[thread].slab != NULL;
    }
    if (!landings->has_any) {
        return;
    }
#pragma omp parallel for schedule(static) num_threads(threads_for(layout))
    for (int64_t list = 0; list < list_count(layout); list++) {
        uint32_t tiles = 0;
        for (int thread = 0; thread < layout->threads; thread++) {
            tiles |= landings->of_thread[thread].lists[list].tiles;
        }
        const uint16_t in_band = (uint16_t)(tiles >> 1 & low_bits(layout->band_tiles));
        now->masks[list] |= in_band;
        next->masks[list] |= in_band;
    }
}

void landings_clear(landing_lists *landings, const tile_layout *layout) {
    if (!landings->has_any) {
        return;
    }
#pragma omp parallel for schedule(static) num_threads(threads_for(layout))
    for (int thread = 0; thread < layout->threads; thread++) {
        own_landings *const own = &landings->of_thread[thread];
        memset(own->lists, 0, (size_t)list_count(layout) * sizeof *own->lists);
        own->slab = NULL;
    }
    landings->has_any = false;
}
