#include "grid/panels/panels.h"

#include "base/contract.h"
#include "base/numbers.h"

#include <string.h>

/* The heap would keep the holes that probes and snapshots leave. */
enum { LEAST_MAPPED = 2 * MAP_UNIT };

/* A CPU takes a load for dependent on a recent store at the same place in another page. With this remainder, the four
 * word columns that a loop reads lie evenly over a page. */
static ptrdiff_t plane_stride_of(const panel_layout *layout, int64_t rows) {
    enum { PAGE_WORDS = 512, REMAINDER = PAGE_WORDS / 4 };
    const int64_t words = (rows + 2L * PANEL_HALO) * layout->lanes;
    return words + modulo(REMAINDER - words, PAGE_WORDS);
}

size_t cells_size(const panel_layout *layout, int64_t rows) {
    const int64_t bytes = (layout->shape.columns + 1L) * layout->shape.tile.planes * plane_stride_of(layout, rows) *
                          (int64_t)sizeof(uint64_t);
    return (size_t)(bytes < LEAST_MAPPED ? bytes : divide_up(bytes, MAP_UNIT) * MAP_UNIT);
}

static uint64_t *block_of_cells(const panel_layout *layout, panel_cells cells) {
    return cells.words - (ptrdiff_t)PANEL_HALO * layout->lanes;
}

panel_cells cells_create(const panel_layout *layout, int64_t rows) {
    const size_t size = cells_size(layout, rows);
    uint64_t *const block = size < LEAST_MAPPED ? memory_aligned(1, size) : memory_map(size);
    if (block == NULL) {
        return (panel_cells){0};
    }
    if (size < LEAST_MAPPED) {
        memset(block, 0, size);
    }
    return (panel_cells){block + (ptrdiff_t)PANEL_HALO * layout->lanes, plane_stride_of(layout, rows), 0};
}

void cells_free(const panel_layout *layout, panel_cells cells, int64_t rows) {
    if (cells.words != NULL && cells_size(layout, rows) < LEAST_MAPPED) {
        memory_free(block_of_cells(layout, cells));
    } else if (cells.words != NULL) {
        memory_unmap(block_of_cells(layout, cells), cells_size(layout, rows));
    }
}

void cells_copy_rows(const panel_layout *layout, panel_cells to, int to_row, panel_cells from, int from_row, int rows) {
    const panel_shape *const shape = &layout->shape;
    const ptrdiff_t lanes = layout->lanes;
    const size_t size = (size_t)(rows * lanes) * sizeof(uint64_t);
    for (int column = 0; column < shape->columns; column++) {
        for (int plane = 0; plane < shape->tile.planes; plane++) {
            uint64_t *const target = panel_column(shape, to, column) + plane * to.plane_stride + to_row * lanes;
            if (from.words == NULL) {
                memset(target, 0, size);
            } else {
                memcpy(target, panel_column(shape, from, column) + plane * from.plane_stride + from_row * lanes, size);
            }
        }
    }
}

bool cells_equal(const panel_layout *layout, panel_cells a, panel_cells b, int rows) {
    if (a.words == b.words) {
        return true;
    }
    const panel_shape *const shape = &layout->shape;
    const panel_cells one = a.words != NULL ? a : b;
    const size_t size = (size_t)rows * (size_t)layout->lanes * sizeof(uint64_t);
    bool is_equal = true;
    for (int column = 0; column < shape->columns && is_equal; column++) {
        for (int plane = 0; plane < shape->tile.planes && is_equal; plane++) {
            const uint64_t *const words = panel_column(shape, one, column) + plane * one.plane_stride;
            is_equal = a.words == NULL || b.words == NULL
                           ? memory_is_zero(words, size)
                           : memcmp(words, panel_column(shape, b, column) + plane * b.plane_stride, size) == 0;
        }
    }
    return is_equal;
}

/* The first of those rows in a tile column's lane, for one of its planes and words. */
static uint64_t *tile_words(const panel_layout *layout, panel_cells cells, int64_t tile_col, int row, int plane,
                            int word) {
    const int of_lane = panel_tiles_in_lane(layout);
    const int column = (int)tile_col % of_lane * layout->shape.tile.words + word;
    return panel_column(&layout->shape, cells, column) + plane * cells.plane_stride + (ptrdiff_t)row * layout->lanes +
           (int)tile_col / of_lane;
}

void cells_get_tile(const panel_layout *layout, panel_cells from, int64_t tile_col, row_span rows, uint64_t *tile,
                    int stride) {
    REQUIRE(tile_col < layout->tile_cols && rows.end - rows.first <= stride);
    const ptrdiff_t lanes = layout->lanes;
    for (int plane = 0; plane < layout->shape.tile.planes; plane++) {
        for (int word = 0; word < layout->shape.tile.words; word++, tile += stride) {
            const uint64_t *const words = tile_words(layout, from, tile_col, rows.first, plane, word);
#pragma GCC unroll 4
            for (int row = 0; row < rows.end - rows.first; row++) {
                tile[row] = words[row * lanes];
            }
        }
    }
}

void cells_put_tile(const panel_layout *layout, panel_cells to, int64_t tile_col, row_span rows, const uint64_t *tile,
                    int stride) {
    REQUIRE(tile_col < layout->tile_cols && rows.end - rows.first <= stride);
    const ptrdiff_t lanes = layout->lanes;
    for (int plane = 0; plane < layout->shape.tile.planes; plane++) {
        for (int word = 0; word < layout->shape.tile.words; word++, tile += stride) {
            uint64_t *const words = tile_words(layout, to, tile_col, rows.first, plane, word);
#pragma GCC unroll 4
            for (int row = 0; row < rows.end - rows.first; row++) {
                words[row * lanes] = tile[row];
            }
        }
    }
}

static int slots_with(const panel *of, const uint64_t *words) {
    int slots = 0;
    for (slot_id slot = SLOT_LIVE; slot < SLOTS; slot++) {
        slots += of->of_slot[slot].words == words;
    }
    return slots;
}

bool panel_is_first_with(const panel *of, slot_id slot) {
    slot_id first = SLOT_LIVE;
    while (of->of_slot[first].words != of->of_slot[slot].words) {
        first++;
    }
    return first == slot && of->of_slot[slot].words != NULL;
}

bool panel_make_private(panelled *self, panel *of, slot_id slot) {
    const panel_cells old = of->of_slot[slot];
    if (old.words != NULL && slots_with(of, old.words) == 1) {
        return true;
    }
    const size_t size = cells_size(&self->layout, of->rows);
    panel_cells fresh = of->spare;
    if (fresh.words == NULL && budget_take(&self->budget, size)) {
        fresh = cells_create(&self->layout, of->rows);
        budget_return(&self->budget, fresh.words == NULL ? size : 0);
    }
    if (fresh.words == NULL) {
        return false;
    }
    if (old.words != NULL || of->spare.words != NULL) {
        cells_copy_rows(&self->layout, fresh, 0, old, 0, of->rows);
    }
    of->spare = (panel_cells){0};
    of->of_slot[slot] = fresh;
    return true;
}

/* A snapshot is followed by a copy, so the one that it replaces is kept for that. */
void panel_replace(panelled *self, panel *of, slot_id slot, panel_cells cells) {
    const panel_cells old = of->of_slot[slot];
    of->of_slot[slot] = cells;
    if (old.words == NULL || slots_with(of, old.words) > 0) {
        return;
    }
    budget_return(&self->budget, of->spare.words != NULL ? cells_size(&self->layout, of->rows) : 0);
    cells_free(&self->layout, of->spare, of->rows);
    of->spare = old;
}
