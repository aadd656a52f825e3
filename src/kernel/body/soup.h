/* Random cells, for a vector of rows at a time. docs/reproducibility.md defines them, and they can never change. */
#ifndef GOL_KERNEL_BODY_SOUP_H
#define GOL_KERNEL_BODY_SOUP_H

#include "kernel/vector.h"

#include <Random123/philox.h>

enum { STREAM_LIFE, STREAM_AGE, NUMBER_BITS = 32, PHILOX_ROUNDS = 10 };

/* The random numbers of 64 cells in each lane. */
typedef struct cell_numbers {
    uint64_t seed, word, stream;
    vec row;
} cell_numbers;

/* Philox4x32-10 with a counter in each lane, which Random123 does not offer. Only the low half of x[i] counts. */
static inline void draw_two_words(cell_numbers numbers, uint64_t block, vec random[2]) {
    vec x[4] = {splat(numbers.word), splat(1 + block), numbers.row, splat(numbers.stream)};
    vec key[2] = {splat(numbers.seed), splat(numbers.seed >> 32)};
    for (int round = 0; round < PHILOX_ROUNDS; round++) {
        const vec first = multiply_low(x[0], splat(PHILOX_M4x32_0));
        const vec second = multiply_low(x[2], splat(PHILOX_M4x32_1));
        x[0] = second >> 32 ^ x[1] ^ key[0];
        x[1] = second;
        x[2] = first >> 32 ^ x[3] ^ key[1];
        x[3] = first;
        key[0] += PHILOX_W32_0;
        key[1] += PHILOX_W32_1;
    }
    random[0] = (x[0] & UINT32_MAX) | x[1] << 32;
    random[1] = (x[2] & UINT32_MAX) | x[3] << 32;
}

/* Finds, as below[i], the cells whose number is less than thresholds[i]. Numbers are compared from the highest bit
 * down, and their low bits are drawn only while some cell is undecided. Pre: count <= 2, and thresholds < 2^32. */
SPECIALISED void compare_numbers(cell_numbers numbers, const uint64_t *thresholds, int count, vec *below) {
    vec equal[2] = {~splat(0), ~splat(0)};
    for (int i = 0; i < count; i++) {
        below[i] = splat(0);
    }
    for (int drawn = 0; drawn < NUMBER_BITS; drawn += 2) {
        vec random[2];
        draw_two_words(numbers, (uint64_t)drawn / 2, random);
        vec undecided = splat(0);
        for (int i = 0; i < count; i++) {
            uint32_t rest = (uint32_t)(thresholds[i] << drawn);
            for (int k = 0; k < 2; k++, rest <<= 1) {
                const vec bit = splat(rest >> 31 ? UINT64_MAX : 0);
                below[i] |= equal[i] & bit & ~random[k];
                equal[i] &= ~(bit ^ random[k]);
            }
            undecided |= rest != 0 ? equal[i] : splat(0);
        }
        if (is_zero(undecided)) {
            return;
        }
    }
}

static void sow(soup_recipe recipe, int planes, int64_t first_row, int64_t first_word, int words, plain_tile *plain) {
    REQUIRE(recipe.threshold <= UINT64_C(1) << NUMBER_BITS && first_row >= 0 && first_word >= 0);
    static const uint64_t thirds[2] = {0x55555555, 0xAAAAAAAB};
    static const uint64_t lane_numbers[MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    for (int word = 0; word < words; word++) {
        for (int row = 0; row < TILE_ROWS; row += LANES) {
            cell_numbers numbers = {recipe.seed, (uint64_t)(first_word + word), STREAM_LIFE,
                                    get(lane_numbers) + (uint64_t)(first_row + row)};
            vec living = ~splat(0);
            if (recipe.threshold <= UINT32_MAX) {
                compare_numbers(numbers, &recipe.threshold, 1, &living);
            }
            vec state[MAX_PLANES] = {living};
            if (recipe.has_ages) {
                vec below[2];
                numbers.stream = STREAM_AGE;
                compare_numbers(numbers, thirds, 2, below);
                state[0] = living & (below[0] | ~below[1]); /* states 1 and 3 */
                state[1] = living & ~below[0];              /* 2 and 3 */
            }
            for (int plane = 0; plane < planes; plane++) {
                put(&plain->word[plane][word][row], state[plane]);
            }
        }
    }
}

#endif
