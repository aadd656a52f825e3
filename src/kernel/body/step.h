/* One generation of a batch, in place. This is where the time goes. */
#ifndef GOL_KERNEL_BODY_STEP_H
#define GOL_KERNEL_BODY_STEP_H

#include "kernel/body/rules.h"

/* Four neighbouring word columns. The two in the middle are advanced, and each is written over the one to its west,
 * which no later pair reads. */
typedef struct column_pair {
    uint64_t *west, *left, *right, *east;
    ptrdiff_t plane_stride;
} column_pair;

/* The sums of one row, around the left column and around the right one. */
typedef struct pair_sums {
    line left, right;
} pair_sums;

SPECIALISED pair_sums add_row(logic_kind kind, column_pair pair, ptrdiff_t at) {
    const cell_vector left = get_cells(kind, pair.left + at, pair.plane_stride);
    const cell_vector right = get_cells(kind, pair.right + at, pair.plane_stride);
    return (pair_sums){add_line(left, right, get_cells(kind, pair.west + at, pair.plane_stride)),
                       add_line(left, right, get_cells(kind, pair.east + at, pair.plane_stride))};
}

SPECIALISED void finish_row(logic_kind kind, const rule_logic *logic, column_pair pair, ptrdiff_t at, pair_sums a,
                            pair_sums b, pair_sums c) {
    const cell_vector left = get_cells(kind, pair.left + at, pair.plane_stride);
    put_cells(kind, pair.west + at, pair.plane_stride, next_cells(kind, logic, a.left, b.left, c.left, left));
    const cell_vector right = get_cells(kind, pair.right + at, pair.plane_stride);
    put_cells(kind, pair.left + at, pair.plane_stride, next_cells(kind, logic, a.right, b.right, c.right, right));
}

/* Two rows of two columns a turn, so that every partial sum serves two cells. */
SPECIALISED void sweep_pair(logic_kind kind, const rule_logic *logic, column_pair pair, int row, int rows) {
    const ptrdiff_t first = (ptrdiff_t)row * LANES;
    const ptrdiff_t end = first + (ptrdiff_t)rows * LANES;
    pair_sums above = add_row(kind, pair, first - LANES);
    pair_sums upper = add_row(kind, pair, first);
    for (ptrdiff_t at = first; at < end; at += (ptrdiff_t)2 * LANES) {
        const pair_sums lower = add_row(kind, pair, at + LANES);
        finish_row(kind, logic, pair, at, upper, lower, above);
        const pair_sums below = add_row(kind, pair, at + (ptrdiff_t)2 * LANES);
        finish_row(kind, logic, pair, at + LANES, upper, lower, below);
        above = lower;
        upper = below;
    }
}

/* The west neighbour of the first word is the last word, one bit up; and the other way round. */
static inline void fill_spare_columns(tile_batch *batch, int row, int rows) {
    const int words = batch->shape.words;
    uint64_t *const west = batch->column[0];
    uint64_t *const east = batch->column[words + 1];
    const uint64_t *const first = batch->column[1];
    const uint64_t *const last = batch->column[words];
    for (int plane = 0; plane < batch->shape.planes; plane++) {
        const ptrdiff_t end = offset_of(batch, plane, row + rows);
        for (ptrdiff_t at = offset_of(batch, plane, row); at < end; at += LANES) {
            put(west + at, get(last + at) << 1);
            put(east + at, get(first + at) >> 1);
        }
    }
}

SPECIALISED void sweep(logic_kind kind, const rule_logic *shared_logic, tile_batch *batch, int row, int rows) {
    const rule_logic logic = *shared_logic; /* a copy, which no store to the cells can change */
    const int words = batch->shape.words;
    fill_spare_columns(batch, row - 1, rows + 2);
    for (int word = 1; word < words; word += 2) {
        uint64_t *const *const column = batch->column + word;
        const column_pair pair = {column[-1], column[0], column[1], column[2], offset_of(batch, 1, 0)};
        sweep_pair(kind, &logic, pair, row, rows);
    }
    /* Every column has moved one place to the west. */
    uint64_t *const spare = batch->column[words];
    memmove(batch->column + 1, batch->column, (size_t)words * sizeof spare);
    batch->column[0] = spare;
}

static void step_batch(tile_batch *batch, const rule_logic *logic, int row, int rows) {
    REQUIRE(rows % 2 == 0 && row >= 1 && row + rows < batch->height);
    REQUIRE(batch->shape.planes == planes_of(logic->kind));
    switch (logic->kind) {
    case LOGIC_LIFE:
        sweep(LOGIC_LIFE, logic, batch, row, rows);
        break;
    case LOGIC_LIFE_LIKE:
        sweep(LOGIC_LIFE_LIKE, logic, batch, row, rows);
        break;
    case LOGIC_EXTENDED:
        sweep(LOGIC_EXTENDED, logic, batch, row, rows);
        break;
    }
}

static void fence_batch(tile_batch *batch, int word, const uint64_t *keep, int row, int rows) {
    REQUIRE(word >= 0 && word < batch->shape.words && row >= 0 && row + rows <= batch->height);
    const vec mask = get(keep);
    uint64_t *const column = batch->column[word + 1];
    for (int plane = 0; plane < batch->shape.planes; plane++) {
        const ptrdiff_t end = offset_of(batch, plane, row + rows);
        for (ptrdiff_t at = offset_of(batch, plane, row); at < end; at += LANES) {
            put(column + at, get(column + at) & mask);
        }
    }
}

#endif
