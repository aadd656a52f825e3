/* Counts of a batch, taken between generations while it is in the cache. */
#ifndef GOL_KERNEL_BODY_MEASURE_H
#define GOL_KERNEL_BODY_MEASURE_H

#include "kernel/compiled/count.h"
#include "kernel/loops/states.h"

/* Counts all tiles under a logic. It goes back through the word columns, so those that a step left in the cache come
 * first, and those that the next step begins with come last. */
SPECIALISED void count_tiles(logic_kind kind, const tile_batch *batch, int row, int tiles, ptrdiff_t stride,
                             uint64_t *sums) {
    bit_counter counters[MAX_BAND_TILES][LOGIC_STATES];
    for (int tile = 0; tile < tiles; tile++) {
        for (int state = 1; state < states_shown(kind); state++) {
            counter_clear(&counters[tile][state]);
        }
    }
    for (int word = batch->shape.words - 2; word >= 0; word -= 2) {
        for (int tile = 0; tile < tiles; tile++) {
            pair_room room;
            count_pair(kind, own_pair_at(batch, word, row + tile * TILE_ROWS, &room), batch->own, counters[tile]);
        }
    }
    for (int tile = 0; tile < tiles; tile++, sums += LANES) {
        vec rest = counter_total(&counters[tile][1], batch->own);
        for (int state = 2; state < states_shown(kind); state++) {
            const vec count = counter_total(&counters[tile][state], batch->own);
            put(sums + (state - 1) * stride, count);
            rest -= is_in_first_plane(kind, state) ? count : splat(0);
        }
        put(sums, rest);
    }
}

static void count_batch(const tile_batch *batch, const gol_ruleset *rule, int row, int tiles, ptrdiff_t stride,
                        uint64_t *sums) {
    REQUIRE(batch->shape.planes == rule->planes && tiles <= MAX_BAND_TILES && row + tiles * TILE_ROWS <= batch->height);
#define COUNT_TILES(ID, name) \
    case LOGIC_##ID: \
        count_tiles(LOGIC_##ID, batch, row, tiles, stride, sums); \
        break;
    switch (rule->logic.kind) {
        RULE_LOGICS(COUNT_TILES)
    case LOGIC_COMPILED:
        for (ptrdiff_t tile = 0; tile < tiles; tile++, row += TILE_ROWS) {
            count_numbered(batch, rule, row, stride, sums + tile * LANES);
        }
    }
}

#endif
