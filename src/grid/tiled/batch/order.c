#include "grid/tiled/batch/order.h"

#include "base/contract.h"

enum {
    SHORT = 3,       /* tiles, which is what a lone spaceship wakes */
    ROWS_A_STEP = 4, /* finer steps would not make the batches any shorter */
    STEPS = 2 * TILE_ROWS / ROWS_A_STEP,
    RANKS = MAX_BAND_TILES - SHORT + SHORT * STEPS
};

static int first_live_step(const tiled *self, const uint64_t *tile) {
    const int64_t size = tile_size(self->layout.shape);
    int row = 0;
    for (; row < TILE_ROWS - ROWS_A_STEP; row += ROWS_A_STEP) {
        uint64_t any = 0;
        for (const uint64_t *words = tile + row; words < tile + size; words += TILE_ROWS) {
            any |= words[0] | words[1] | words[2] | words[3];
        }
        if (any != 0) {
            break;
        }
    }
    return row / ROWS_A_STEP;
}

/* A stack without tiles of its own was woken from beside. */
static int step_of(const tiled *self, const tile_stack *stack) {
    static const int columns[3] = {1, 0, 2};
    for (int i = 0; i < 3; i++) {
        const tile_entry *const entries = stack->sector->around[1][columns[i]]->tiles + stack->first;
        for (int index = 0; index < min64(stack->length, 2); index++) {
            if (entries[index].of_slot[SLOT_LIVE] != NULL) {
                return index * TILE_ROWS / ROWS_A_STEP + first_live_step(self, entries[index].of_slot[SLOT_LIVE]);
            }
        }
    }
    return STEPS - 1;
}

/* A counting sort. */
void order_stacks(const tiled *self, tile_stack *stacks, int64_t count, bool by_life, tile_stack **ordered) {
    uint8_t ranks[MOST_GROUP_BATCHES * MAX_LANES];
    REQUIRE(count <= (int64_t)sizeof ranks);
    int16_t before[RANKS + 1] = {0};
    for (int64_t i = 0; i < count; i++) {
        const int length = stacks[i].length;
        ranks[i] = (uint8_t)(length > SHORT ? MAX_BAND_TILES - length
                                            : RANKS - length * STEPS + (by_life ? step_of(self, &stacks[i]) : 0));
        before[ranks[i] + 1]++;
    }
    for (int rank = 1; rank < RANKS; rank++) {
        before[rank] = (int16_t)(before[rank] + before[rank - 1]);
    }
    for (int64_t i = 0; i < count; i++) {
        ordered[before[ranks[i]]++] = &stacks[i];
    }
}
