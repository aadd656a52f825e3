/* One generation of a batch, in place. */
#ifndef GOL_KERNEL_BODY_STEP_H
#define GOL_KERNEL_BODY_STEP_H

#include "kernel/compiled/sweep.h"
#include "kernel/loops/pair.h"

/* The first pair's results go to the spare columns, as the last pair still needs the first column. Every later pair
 * overwrites its west and left columns, which are in the cache and which no other pair reads. */
SPECIALISED void sweep(logic_kind kind, const rule_logic *logic, tile_batch *batch, row_span rows) {
    working_rule rule = start_rule(logic);
    const tile_fetch pace = fetch_pace(batch, loops_of(kind), (rows.end - rows.first) / 2);
    const int words = batch->shape.words;
    uint64_t **const column = batch->column;
    uint64_t *const first = column[0];
    uint64_t *west = column[1];
    const ptrdiff_t stride = offset_of(batch, 1, 0);
    const column_pair first_pair = {.west = column[words - 1],
                                    .left = first,
                                    .right = west,
                                    .east = column[2 % words],
                                    .next_left = batch->spare[0],
                                    .next_right = batch->spare[1],
                                    .facts = batch->facts,
                                    .west_keep = batch->west_keep,
                                    .plane_stride = stride,
                                    .west_stride = stride,
                                    .east_stride = stride};
    if (words == 2) {
        sweep_pair(kind, PAIR_ONLY, &rule, first_pair, rows, (tile_fetch){0});
    } else {
        sweep_pair(kind, PAIR_FIRST, &rule, first_pair, rows, fetch_next(batch, pace));
    }
    column[0] = first_pair.next_left;
    column[1] = first_pair.next_right;
    for (int word = 2; word < words; word += 2) {
        uint64_t *const left = column[word];
        uint64_t *const right = column[word + 1];
        const bool is_last = word + 2 == words;
        const column_pair pair = {.west = west,
                                  .left = left,
                                  .right = right,
                                  .east = is_last ? first : column[word + 2],
                                  .next_left = west,
                                  .next_right = left,
                                  .facts = batch->facts,
                                  .plane_stride = stride,
                                  .west_stride = stride,
                                  .east_stride = stride};
        if (is_last) {
            sweep_pair(kind, PAIR_LAST, &rule, pair, rows, fetch_next(batch, pace));
        } else {
            sweep_pair(kind, PAIR_INNER, &rule, pair, rows, fetch_next(batch, pace));
        }
        column[word] = west;
        column[word + 1] = left;
        west = right;
    }
    batch->spare[0] = first;
    batch->spare[1] = west;
}

/* Each logic has a function of its own, so that its loops can be found in the machine code. */
#define SWEEP_FUNCTION(ID, name) \
    __attribute__((noinline)) static void sweep_##name(const rule_logic *logic, tile_batch *batch, int row, \
                                                       int rows) { \
        sweep(LOGIC_##ID, logic, batch, (row_span){row, row + rows}); \
    }
RULE_LOGICS(SWEEP_FUNCTION)

static void step_batch(tile_batch *batch, const rule_logic *logic, int row, int rows) {
    REQUIRE(rows % 2 == 0 && row >= 1 && row + rows < batch->height);
    REQUIRE(batch->shape.planes == (logic->kind == LOGIC_COMPILED ? batch->circuit->planes : planes_of(logic->kind)));
#define SWEEP(ID, name) \
    case LOGIC_##ID: \
        sweep_##name(logic, batch, row, rows); \
        break;
    switch (logic->kind) {
        RULE_LOGICS(SWEEP)
    case LOGIC_COMPILED:
        sweep_compiled(batch, row, rows);
    }
}

SPECIALISED bool are_dead(const tile_batch *batch, int row, int rows) {
    vec cells = splat(0);
    for (int plane = 0; plane < batch->shape.planes; plane++) {
        for (int word = 0; word < batch->shape.words; word += 2) {
            for (int i = 0; i < rows; i++) {
                const ptrdiff_t at = offset_of(batch, plane, row + i);
                cells |= get(batch->column[word] + at) | get(batch->column[word + 1] + at);
            }
        }
    }
    return is_zero(cells);
}

static int count_dead_rows(const tile_batch *batch, int row, int direction, int most) {
    REQUIRE(most <= 0 || (row >= 0 && row < batch->height && row + direction * (most - 1) >= 0 &&
                          row + direction * (most - 1) < batch->height));
    enum { AT_ONCE = 4 };
    int dead = 0;
    while (dead + AT_ONCE <= most && are_dead(batch, direction > 0 ? row + dead : row - dead - AT_ONCE + 1, AT_ONCE)) {
        dead += AT_ONCE;
    }
    while (dead < most && are_dead(batch, row + direction * dead, 1)) {
        dead++;
    }
    return dead;
}

static void fence_batch(tile_batch *batch, int word, const uint64_t *keep, int row, int rows) {
    REQUIRE(word >= 0 && word < batch->shape.words && row >= 0 && row + rows <= batch->height);
    const vec mask = get(keep);
    uint64_t *const column = batch->column[word];
    for (int plane = 0; plane < batch->shape.planes; plane++) {
        const ptrdiff_t end = offset_of(batch, plane, row + rows);
#pragma GCC unroll 4
        for (ptrdiff_t at = offset_of(batch, plane, row); at < end; at += LANES) {
            put(column + at, get(column + at) & mask);
        }
    }
}

#endif
