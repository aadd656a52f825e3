/* One generation of a slice of a panel, in place. The loops are a batch's; this gives them their columns. */
#ifndef GOL_KERNEL_PANEL_SLICE_H
#define GOL_KERNEL_PANEL_SLICE_H

#include "kernel/loops/pair.h"
#include "kernel/panel/edges.h"
#include "kernel/panel/measure.h"

/* Puts the slice's `above` in place of row 0, which waits in the room meanwhile, and takes its `last`. */
SPECIALISED void exchange_rows(logic_kind kind, const slice_work *work, panel_slice slice) {
    for (ptrdiff_t column = 0, at = 0; column < work->shape.columns; column++) {
        for (int plane = 0; plane < planes_of(kind); plane++, at += LANES) {
            uint64_t *const words = plane_in(work, (int)column, plane);
            if (slice.above != NULL) {
                put(slice.room + at, get(words));
                put(words, get(slice.above + at));
            }
            if (slice.last != NULL) {
                put(slice.last + at, get(words + (ptrdiff_t)work->rows * LANES));
            }
        }
    }
}

SPECIALISED void restore_row(logic_kind kind, const slice_work *work, const uint64_t *room) {
    for (int column = 0; column < work->shape.columns; column++) {
        for (int plane = 0; plane < planes_of(kind); plane++, room += LANES) {
            put(plane_in(work, column, plane), get(room));
        }
    }
}

/* Word columns `column` and `column` + 1, which are word `word` and the next of their tiles. */
SPECIALISED column_pair pair_in(logic_kind kind, const slice_work *work, int column, int word) {
    const ptrdiff_t stride = work->cells.plane_stride;
    const bool is_first = word == 0;
    const bool is_last = word + 2 == work->shape.tile.words;
    return (column_pair){.west = is_first ? ghost_in(kind, work, WEST_GHOST, 0) : plane_in(work, column - 1, 0),
                         .left = plane_in(work, column, 0),
                         .right = plane_in(work, column + 1, 0),
                         .east = is_last ? ghost_in(kind, work, EAST_GHOST, 0) : plane_in(work, column + 2, 0),
                         .next_left = plane_in(work, column - 1, 0),
                         .next_right = plane_in(work, column, 0),
                         .facts = ghost_in(kind, work, GHOST_COLUMNS, 0),
                         .plane_stride = stride,
                         .west_stride = is_first ? work->stride : stride,
                         .east_stride = is_last ? work->stride : stride};
}

SPECIALISED void fetch_rows(logic_kind kind, column_pair pair, row_span rows) {
    enum { LINE_WORDS = CACHE_LINE / sizeof(uint64_t), SECOND_LEVEL = 2 };
    for (int plane = 0; plane < planes_of(kind); plane++) {
        for (ptrdiff_t at = (ptrdiff_t)rows.first * LANES; at < (ptrdiff_t)rows.end * LANES; at += LINE_WORDS) {
            __builtin_prefetch(pair.left + plane * pair.plane_stride + at, 0, SECOND_LEVEL);
            __builtin_prefetch(pair.right + plane * pair.plane_stride + at, 0, SECOND_LEVEL);
        }
    }
}

static inline row_span rows_from(row_span rows, int origin) {
    return (row_span){rows.first - origin, rows.end - origin};
}

/* Plays the pair, and counts those of its results. That is cheapest inside the loop, which has a register to spare for
 * one state. Otherwise it is done at once, while they are in the first cache. */
SPECIALISED void play_pair(logic_kind kind, const slice_work *work, working_rule *rule, column_pair pair, int column,
                           row_span counted, panel_tally *tally) {
    const row_span rows = {1, work->rows + 1};
    /* Life can be born next to the last column, and next to a torus's copy of the first. */
    const panel_place *const beyond = work->shape.beyond;
    const bool needs_fence = is_in_pair(beyond[0], column) || is_in_pair(beyond[work->shape.wrap], column);
    if (states_shown(kind) == 2 && counted.end - counted.first == work->rows && !needs_fence && has_popcount()) {
        vec count = tally->drained[1];
        pair.count = &count;
        sweep_pair(kind, PAIR_OF_PANEL, rule, pair, rows, (tile_fetch){0});
        tally->drained[1] = count;
        return;
    }
    sweep_pair(kind, PAIR_OF_PANEL, rule, pair, rows, (tile_fetch){0});
    for (int i = 0; i <= work->shape.wrap; i++) {
        fence_pair(kind, work, pair, column, beyond[i]);
    }
    tally_rows(kind, tally, pair.next_left, pair.next_right, pair.plane_stride, counted);
}

SPECIALISED void sweep_slice(logic_kind kind, const panel_shape *shape, const rule_logic *logic, panel_cells cells,
                             panel_slice slice, uint64_t *counts) {
    const int origin = slice.rows.first - 1;
    const int rows = slice.rows.end - slice.rows.first;
    cells.words += (ptrdiff_t)origin * LANES;
    const slice_work work = {*shape, cells, rows, (ptrdiff_t)(rows + 2) * LANES,
                             slice.room + (ptrdiff_t)shape->columns * planes_of(kind) * LANES};
    working_rule rule = start_rule(logic);
    panel_tally tally;
    tally_clear(kind, &tally);
    exchange_rows(kind, &work, slice);
    for (int plane = 0; plane < planes_of(kind) && work.shape.wrap && work.shape.beyond[0].lane < LANES; plane++) {
        if (is_summed(kind, plane)) {
            wrap_east(&work, plane, work.shape.beyond[0]);
        }
    }
    for (int column = 0, word = 0; column < work.shape.columns; column += 2) {
        for (int plane = 0; plane < planes_of(kind) && word == 0; plane++) {
            if (is_summed(kind, plane)) {
                make_tile_ghosts(kind, &work, column, plane);
            }
        }
        const column_pair pair = pair_in(kind, &work, column, word);
        fetch_rows(kind, pair, rows_from(slice.ahead, origin));
        play_pair(kind, &work, &rule, pair, column, rows_from(slice.counted, origin), &tally);
        word = word + 2 < work.shape.tile.words ? word + 2 : 0;
    }
    if (slice.above != NULL) {
        restore_row(kind, &work, slice.room);
    }
    if (slice.counted.first < slice.counted.end) {
        tally_add_up(kind, &tally, counts);
    }
}

#define SLICE_FUNCTION(ID, name) \
    __attribute__((noinline)) static void slice_##name(const panel_shape *shape, const rule_logic *logic, \
                                                       panel_cells cells, const panel_slice *slice, \
                                                       uint64_t *counts) { \
        sweep_slice(LOGIC_##ID, shape, logic, cells, *slice, counts); \
    }
RULE_LOGICS(SLICE_FUNCTION)

static void step_panel(const panel_shape *shape, const rule_logic *logic, panel_cells cells, const panel_slice *slice,
                       uint64_t *counts) {
    REQUIRE(logic->kind != LOGIC_COMPILED && shape->tile.planes == planes_of(logic->kind));
    REQUIRE(slice->rows.first < slice->rows.end && (slice->rows.end - slice->rows.first) % 2 == 0);
#define STEP_SLICE(ID, name) \
    case LOGIC_##ID: \
        slice_##name(shape, logic, cells, slice, counts); \
        break;
    switch (logic->kind) {
        RULE_LOGICS(STEP_SLICE)
    case LOGIC_COMPILED:
        break;
    }
}

#endif
