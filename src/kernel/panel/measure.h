/* Counts and samples of a panel's rows. */
#ifndef GOL_KERNEL_PANEL_MEASURE_H
#define GOL_KERNEL_PANEL_MEASURE_H

#include "kernel/loops/popcount.h"
#include "kernel/loops/states.h"

/* Counters that can take any number of cells. That of state 1 gets all of plane 0. */
typedef struct panel_tally {
    bit_counter counters[LOGIC_STATES];
    vec drained[LOGIC_STATES];
    vec every_bit;
    int pairs; /* since they were drained */
} panel_tally;

SPECIALISED void tally_clear(logic_kind kind, panel_tally *tally) {
    for (int state = 1; state < states_shown(kind); state++) {
        counter_clear(&tally->counters[state]);
        tally->drained[state] = splat(0);
    }
    tally->every_bit = ~splat(0);
    tally->pairs = 0;
}

/* The first rows of a pair, made up to a tile's with dead ones. */
static counted_pair padded_pair(counted_pair pair, ptrdiff_t planes, int rows, pair_room *room) {
    const size_t size = (size_t)rows * sizeof(vec);
    for (int side = 0; side < 2; side++) {
        for (ptrdiff_t plane = 0; plane < planes; plane++) {
            char *const to = (char *)(room->of[side] + plane * COLUMN_WORDS);
            memcpy(to, pair.of[side] + plane * pair.plane_stride, size);
            memset(to + size, 0, TILE_ROWS * sizeof(vec) - size);
        }
    }
    return (counted_pair){{room->of[0], room->of[1]}, COLUMN_WORDS};
}

/* Adds any rows of two word columns. */
SPECIALISED void tally_rows(logic_kind kind, panel_tally *tally, const uint64_t *left, const uint64_t *right,
                            ptrdiff_t plane_stride, row_span rows) {
    if (has_popcount()) {
        popcount_pair(kind, (counted_pair){{left, right}, plane_stride}, rows, tally->drained);
        return;
    }
    for (ptrdiff_t row = rows.first; row < rows.end; row += TILE_ROWS) {
        const counted_pair pair = {{left + row * LANES, right + row * LANES}, plane_stride};
        pair_room room;
        count_pair(kind,
                   row + TILE_ROWS <= rows.end ? pair : padded_pair(pair, planes_of(kind), rows.end - (int)row, &room),
                   (const void *)&tally->every_bit, tally->counters);
        if (++tally->pairs == MAX_TILE_WORDS / 2) {
            for (int state = 1; state < states_shown(kind); state++) {
                tally->drained[state] += counter_drain(&tally->counters[state]);
            }
            tally->pairs = 0;
        }
    }
}

SPECIALISED void tally_add_up(logic_kind kind, const panel_tally *tally, uint64_t *counts) {
    for (int state = 1; state < states_shown(kind); state++) {
        const uint64_t count =
            add_lanes(tally->drained[state] + counter_total(&tally->counters[state], (const void *)&tally->every_bit));
        counts[(ptrdiff_t)(state - 1) * MAX_DEPTH] += count;
        counts[0] -= state > 1 && is_in_first_plane(kind, state) ? count : 0;
    }
}

SPECIALISED void count_panel_rows(logic_kind kind, const panel_shape *shape, panel_cells cells, row_span rows,
                                  uint64_t *counts) {
    panel_tally tally;
    tally_clear(kind, &tally);
    for (int column = 0; column < shape->columns; column += 2) {
        tally_rows(kind, &tally, panel_column(shape, cells, column), panel_column(shape, cells, column + 1),
                   cells.plane_stride, rows);
    }
    tally_add_up(kind, &tally, counts);
}

static void count_panel(const panel_shape *shape, logic_kind kind, panel_cells cells, row_span rows, uint64_t *counts) {
    REQUIRE(kind != LOGIC_COMPILED && shape->tile.planes == planes_of(kind));
#define COUNT_PANEL(ID, name) \
    case LOGIC_##ID: \
        count_panel_rows(LOGIC_##ID, shape, cells, rows, counts); \
        break;
    switch (kind) {
        RULE_LOGICS(COUNT_PANEL)
    case LOGIC_COMPILED:
        break;
    }
}

static uint64_t sample_panel(const panel_shape *shape, panel_cells cells, int row) {
    vec count = splat(0);
    if (has_popcount()) {
        for (int column = 0; column < shape->columns; column += 2) {
            count += popcount(get(panel_column(shape, cells, column) + (ptrdiff_t)row * LANES));
        }
        return add_lanes(count);
    }
    for (int first = 0; first < shape->columns; first += MAX_TILE_WORDS) {
        vec bytes = splat(0);
        for (int column = first; column < first + MAX_TILE_WORDS && column < shape->columns; column += 2) {
            bytes += count_in_bytes(get(panel_column(shape, cells, column) + (ptrdiff_t)row * LANES));
        }
        count += add_bytes(bytes);
    }
    return add_lanes(count);
}

#endif
